"""Upgrade steps, in a module for each version. They work on plain values, and know nothing of today's model."""
