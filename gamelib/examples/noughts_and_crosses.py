import gamelib


@gamelib.game
class NoughtsAndCrosses:
    """Take turns to mark a square. Three in a row, a column or a diagonal wins."""

    grid = [["", "", ""], ["", "", ""], ["", "", ""]]

    def moves(self):
        return [(row, col) for row in range(3) for col in range(3) if not self.grid[row][col]]

    def play(self, move, luck):
        row, col = move
        mark = "XO"[self.player]
        self.grid[row][col] = mark
        lines = [
            self.grid[row],
            [self.grid[n][col] for n in range(3)],
            [self.grid[n][n] for n in range(3)],
            [self.grid[n][2 - n] for n in range(3)],
        ]
        if [mark, mark, mark] in lines:
            self.win()
        elif not self.moves():
            self.end()
        self.end_turn()
