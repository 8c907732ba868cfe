"""Choosing and judging moves. Only worker processes and `pylos solve` import the compiled modules."""
