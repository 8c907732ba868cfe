"""Games as text, in the format of docs/records.md."""
