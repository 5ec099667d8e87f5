"""The pages that are about all the tables of a profile."""
