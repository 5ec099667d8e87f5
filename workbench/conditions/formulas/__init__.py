"""What is behind `conditions.formula`: reading a formula into a tree, and working that out on a table's rows."""
