"""People: my page and devices, others' pages, challenges and pairing."""
