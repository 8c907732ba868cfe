"""The lessons: a few small tasks on the real board. Nothing is stored; the URL holds the state."""
