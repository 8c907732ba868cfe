"""The study pages: rules, lesson, course, analysis, reviews and puzzles."""
