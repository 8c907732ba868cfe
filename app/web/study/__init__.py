"""Learning the game: the rules page, the lesson, reviews and analysis."""
