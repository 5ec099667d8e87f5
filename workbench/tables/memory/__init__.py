"""Counting in memory, on distinct values weighted by their counts and on one integer code per row."""
