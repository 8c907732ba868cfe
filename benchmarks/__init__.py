"""Benchmarks of the server and of the computer player. docs/performance.md has the results."""
