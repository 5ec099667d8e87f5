"""The parts of "Will it fit?". `ddl.fitting` puts them together, and each database has a module here."""
