"""The study pages: rules, lesson, strategy, analysis, reviews and puzzles."""
