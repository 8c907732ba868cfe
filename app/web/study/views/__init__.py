"""The view models of the study pages."""
