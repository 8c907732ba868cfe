"""Chooses and evaluates moves. Only worker processes and `pylos solve` import the compiled modules."""
