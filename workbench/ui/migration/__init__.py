"""The Migration pages: the script that creates tables elsewhere, and whether the rows fit those that exist."""
