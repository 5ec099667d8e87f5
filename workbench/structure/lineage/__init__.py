"""What does a column come from, and what depends on it?"""
