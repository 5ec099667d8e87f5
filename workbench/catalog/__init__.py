"""The one store of what outlives a run: sources, data sets, runs and the library."""
