"""Exact odds and best play. Read `draws`, `walk`, then `odds` or `solution`."""
