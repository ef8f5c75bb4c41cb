"""A designer's tools, for any game: compare, sweep, tournament, tune, exact and solve."""
