"""Data sets over time: recording runs, and what their history says."""
