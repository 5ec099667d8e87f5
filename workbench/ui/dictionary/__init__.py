"""The Dictionary page, and the editing of descriptions."""
