"""The search of everything, and asking a source which columns hold a value."""
