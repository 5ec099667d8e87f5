"""The pages that follow the selection: Overview, Data and Checks."""
