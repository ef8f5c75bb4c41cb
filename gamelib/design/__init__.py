"""A designer's tools, for any game: compare, sweep, tournament and tune."""
