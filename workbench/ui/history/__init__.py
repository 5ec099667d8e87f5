"""A data set over time: its history, what changed, who uses it, and handing that to DataHub."""
