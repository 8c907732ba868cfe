"""The one path for every change, and those who are told of it."""
