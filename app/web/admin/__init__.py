"""The page of the site's host. It is in English only."""
