import gamelib


@gamelib.game
class Duel:
    """A jab takes 1 to 3 hit points. A swing takes 5, but may miss. Your one potion gives back 4.
    The second player begins with a little more, for moving later."""

    swing_percent = gamelib.rule(40, "the chance that a swing lands", 0, 100)
    head_start = gamelib.rule(1, "the second player's extra hit points", 0, 10)
    hit_points = [10, 10]
    potions = [1, 1]

    def start(self, luck):
        self.hit_points[1] += self.head_start

    def moves(self):
        return ["jab", "swing", "drink"] if self.potions[self.player] else ["jab", "swing"]

    def play(self, move, luck):
        me, rival = self.player, 1 - self.player
        if move == "drink":
            self.potions[me] -= 1
            self.hit_points[me] = min(self.hit_points[me] + 4, 10 + me * self.head_start)
        else:
            harm = luck.integer(1, 3) if move == "jab" else 5 * luck.chance(self.swing_percent)
            self.hit_points[rival] = max(self.hit_points[rival] - harm, 0)
            self.say(f"A hit for {harm}." if harm else "A miss.")
        if self.hit_points[rival] == 0:
            self.win()
        self.end_turn()
