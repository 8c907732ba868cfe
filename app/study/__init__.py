"""Learning from the solved game: lines to try out, mistakes and their reasons, and puzzles."""
