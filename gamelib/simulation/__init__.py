"""Many games, played by bots, in any process."""
