"""The list of files, connections and the library at the left of the window."""
