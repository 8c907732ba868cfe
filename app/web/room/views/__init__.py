"""What a page shows, worked out so that templates need only loops and conditions."""
