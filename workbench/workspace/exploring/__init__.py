"""Asking the next question of a table: one selection of rows, and the counts, charts and cells that follow it."""
