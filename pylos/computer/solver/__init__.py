"""Solving sizes 3 and 4 outright. docs/computer.md explains the method."""
