"""Storing tournaments, and the rooms that they make."""
