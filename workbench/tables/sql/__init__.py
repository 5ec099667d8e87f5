"""Counting by SQL queries that return small results, on the source or on a private DuckDB."""
