"""A `Game` in progress, and a person's session at it."""
