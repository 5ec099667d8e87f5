"""Reconciling two sources: pairing their tables, reading them, and saving the differences."""
