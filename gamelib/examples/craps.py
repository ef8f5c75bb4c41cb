import gamelib


@gamelib.game
class Craps:
    """The pass line. A first roll of 7 or 11 wins, and 2, 3 or 12 loses. Any other sum is your
    point: roll it again before a 7."""

    seats = 1
    point = None

    def moves(self):
        return ["roll"]

    def play(self, move, luck):
        first, second = luck.integer(1, 6), luck.integer(1, 6)
        total = first + second
        self.say(f"{first} and {second} make {total}.")
        if self.point is None:
            if total in (7, 11):
                self.win()
            elif total in (2, 3, 12):
                self.lose()
            else:
                self.point = total
        elif total == self.point:
            self.win()
        elif total == 7:
            self.lose()
