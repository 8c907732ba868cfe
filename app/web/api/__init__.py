"""The JSON routes, which docs/api.md promises to keep."""
