"""What can be worked out about the game. Nothing here draws."""
