"""Judging moves: mistakes, their reasons, and hints."""
