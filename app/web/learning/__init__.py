"""What the rules page and the lesson teach. Every position is reached by legal moves."""
