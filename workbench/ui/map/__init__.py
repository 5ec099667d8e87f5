"""The Map of how tables relate, and the small picture of one table's neighbours."""
