"""Tournaments as values and pure policies: entries, pairing, rounds and standings."""
