"""A student's own game: the short form, its board, the playtest report, and examples."""
