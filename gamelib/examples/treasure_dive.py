import gamelib


@gamelib.game
class TreasureDive:
    """Turn cards for gold, and surface to keep it. A second shark in one dive takes that dive's
    gold. No card goes back. Keep enough gold in two dives to win."""

    seats = 1
    target = gamelib.rule(12, "gold that wins", 1, 19)
    deck = [1, 1, 2, 2, 3, 5, 5, "shark", "shark", "shark", "shark"]
    dives_left = 2
    sharks = 0
    in_hand = 0
    kept = 0

    def moves(self):
        return ["turn a card", "surface"] if self.deck else ["surface"]

    def play(self, move, luck):
        if move == "turn a card":
            card = luck.choice(self.deck)  # drawn when it is turned, so nothing is hidden
            self.deck.remove(card)
            self.say("A shark!" if card == "shark" else f"{card} gold.")
            if card == "shark":
                self.sharks += 1
            else:
                self.in_hand += card
        else:
            self.kept += self.in_hand
        if move == "surface" or self.sharks == 2:
            self.dives_left -= 1
            self.in_hand = self.sharks = 0
        if self.kept >= self.target:
            self.win()
        elif self.dives_left == 0:
            self.lose()
