"""A tournament as its pages show it."""
