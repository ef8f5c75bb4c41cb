import gamelib


@gamelib.game
class Pig:
    """Roll as often as you dare, and hold to bank the sum. A 1 loses the turn's points."""

    goal = gamelib.rule(40, "points that win", 1, 200)
    scores = [0, 0]
    at_stake = 0

    def moves(self):
        return ["roll", "hold"] if self.at_stake else ["roll"]

    def play(self, move, luck):
        if move == "roll":
            die = luck.integer(1, 6)
            self.say(f"A {die}.")
            self.at_stake = 0 if die == 1 else self.at_stake + die
        wins = self.scores[self.player] + self.at_stake >= self.goal
        if move == "hold" or wins:
            self.scores[self.player] += self.at_stake
            self.at_stake = 0
        if wins:
            self.win()
        elif self.at_stake == 0:
            self.end_turn()
