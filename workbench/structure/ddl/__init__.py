"""Help with a migration: a table that the rows would fit."""
