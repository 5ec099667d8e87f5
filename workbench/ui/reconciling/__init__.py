"""The tab in which two tables are compared row by row."""
