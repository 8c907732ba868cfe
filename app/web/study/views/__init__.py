"""What the pages for studying show."""
