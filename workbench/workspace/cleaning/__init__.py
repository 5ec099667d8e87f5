"""The cleaned copy: a table's rows with the accepted fixes, in a file of their own."""
