"""The game's widget, pictures, terminal and charts."""
