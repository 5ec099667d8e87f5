"""The charts that the user composes: what can be chosen, and the counting."""
