"""Choosing moves without a table."""
