"""Accepting fixes, and saving the cleaned copy."""
