"""A tournament's pages, its projector screen and its JSON."""
