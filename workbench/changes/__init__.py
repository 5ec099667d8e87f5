"""What changed? Comparing profiles, and a data set's record over time."""
