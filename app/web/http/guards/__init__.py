"""Middleware that checks each request before its route. docs/hosting.md states the limits."""
