"""What the games' front ends share: the board widget, the shell round it, and the chart style."""
