"""The open table, and the engines that count its rows."""
