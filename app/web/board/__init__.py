"""Draws a board and handles taps on it. This package knows nothing of rooms."""
