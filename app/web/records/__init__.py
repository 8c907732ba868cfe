"""Records, in and out."""
