import gamelib

# Tables that never change go here, above the class.
CARDS = [1, 2, 3, 4, 5, 6]


@gamelib.game
class MyGame:  # Give it a name of your own.
    """Take 2 coins, or draw a card for as many as it shows. The first to the goal wins."""

    # Rules: the numbers that you may want to change. Each has a default, a meaning and a range.
    goal = gamelib.rule(12, "coins that win", 1, 40)

    # The state: all that you would write down to go on tomorrow, with its first values.
    seats = 2
    coins = [0, 0]

    def moves(self):
        """What may the player do now?"""
        return ["take", "draw"]

    def play(self, move, luck):
        """Carry one move out. All chance comes from `luck`."""
        gain = 2 if move == "take" else luck.choice(CARDS)
        self.coins[self.player] += gain
        self.say(f"Coins gained: {gain}.")
        if self.coins[self.player] >= self.goal:
            self.win()
        self.end_turn()
