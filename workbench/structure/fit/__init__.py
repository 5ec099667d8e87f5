"""The parts of "Will it fit?". `fitting` puts them together, and each database has a module here."""
