"""Rooms in a database, which is the truth: every cache above it can be dropped."""
