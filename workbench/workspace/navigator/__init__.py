"""What the navigator lists. `entries` loads at once; `listing` needs the catalog, and so the heavy libraries."""
