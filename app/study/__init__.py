"""The logic of the study pages: variations, mistakes and their reasons, and puzzles."""
