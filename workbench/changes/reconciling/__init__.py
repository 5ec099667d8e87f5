"""Whether two tables hold the same rows, and where they do not."""
