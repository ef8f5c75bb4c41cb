import gamelib

TOP = 10


@gamelib.game
class Summit:
    """Race to ledge 10. Climb for 1 or 2 ledges, or dash for 4. A dash that fails drops you
    by one."""

    dash_percent = gamelib.rule(50, "the chance that a dash succeeds", 0, 100)
    head_start = gamelib.rule(0, "the second player's first ledge", 0, 5)
    ledges = [0, 0]

    def start(self, luck):
        self.ledges[1] = self.head_start

    def moves(self):
        return ["climb", "dash"]

    def play(self, move, luck):
        if move == "climb":
            gain = luck.integer(1, 2)
        else:
            gain = 4 if luck.chance(self.dash_percent) else -1
        self.say(f"Up by {gain}." if gain > 0 else "A slip!")
        self.ledges[self.player] = min(max(self.ledges[self.player] + gain, 0), TOP)
        if self.ledges[self.player] == TOP:
            self.win()
        self.end_turn()

    def picture(self, axes):
        for ledge in range(TOP + 1):
            axes.bar(ledge, ledge + 1, 0.94, color="gold" if ledge == TOP else "slategray")
            axes.text(ledge, 0.1, ledge, color="black", ha="center", va="bottom")
        for seat, colour in enumerate(["skyblue", "orange"]):
            x, y = self.ledges[seat] + 0.44 * seat - 0.22, self.ledges[seat] + 1.8
            axes.plot(x, y, "o", color=colour, markersize=17)
            axes.text(x, y, seat + 1, color="black", ha="center", va="center")
        spots = {"climb": (0.7, 11), "dash": (3.3, 11)}
        for move, spot in spots.items():
            box = {"facecolor": "none", "edgecolor": "gold", "boxstyle": "round,pad=0.5"}
            axes.text(*spot, move, color="white", ha="center", va="center", size=14, bbox=box)
        axes.set(xlim=(-0.6, TOP + 0.6), ylim=(0, 13))
        return spots
