import gamelib

JUMPS = {3: 14, 8: 17, 13: 26, 19: 6, 22: 10, 27: 16, 29: 20}


def centre(square):
    row, col = divmod(square, 8)
    return (7 - col if row % 2 else col), row


@gamelib.game
class SnakesAndLadders:
    """Race to square 31. Walk one or two squares, or run one to six. Ladders (green) lead up, and
    snakes (red) lead down."""

    squares = [0, 0]

    def moves(self):
        return ["walk", "run"]

    def play(self, move, luck):
        steps = luck.integer(1, 2 if move == "walk" else 6)
        square = min(self.squares[self.player] + steps, 31)
        self.squares[self.player] = JUMPS.get(square, square)
        self.say(f"A {steps}, to {square}.", f"Then to {JUMPS[square]}!" if square in JUMPS else "")
        if square == 31:
            self.win()
        self.end_turn()

    def picture(self, axes):
        for square in range(32):
            x, y = centre(square)
            axes.bar(x, 0.94, 0.94, y - 0.47, color="#2a344d")
            axes.text(x - 0.42, y + 0.26, square, size=11)
        for foot, head in JUMPS.items():
            colour = "#62c7a0" if head > foot else "#f2784b"
            axes.annotate("", centre(head), centre(foot), arrowprops={"color": colour, "width": 2})
        for seat, square in enumerate(self.squares):
            x, y = centre(square)
            axes.plot(x - 0.18 + 0.36 * seat, y - 0.15, "o", markersize=20, zorder=5)
