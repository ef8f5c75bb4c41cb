"""Each game in the thick of play: a cell, and the keys to press afterward."""

SCENES = {
    "hammurabi": (
        """
from gamelib import hammurabi
game = hammurabi.new(seed=7)
for _ in range(7):
    game.play(hammurabi.bots.steward(game.state))
game""",
        "",
    ),
    "dice": (
        """
from gamelib import dice
game = dice.new(7, players=["Ada", dice.bots.perfect, dice.bots.bold])
while (now := game.state).score < 5000 or len(now.kept) < 2 or dice.best_score(now.throw) < 150:
    game.play(dice.bots.most_points(now))
game""",
        "a",
    ),
    "battle": (
        """
from gamelib import battle
game = battle.skirmish(seed=4)
for move in ["attack archer archer", "cast hero bolt archer", "end"]:
    game.play(move)
game""",
        "g",
    ),
    "rogue": (
        """
from gamelib import rogue
game = rogue.new(seed=1)
while game.state.turn < 196:
    game.play(rogue.bots.careful(rogue.Scene.of(game.state)))
game""",
        "v",
    ),
    "tiles": (
        """
from gamelib import tiles
game = tiles.new(seed=7)
for move in tiles.solution(game)[:22]:
    game.play(move)
game""",
        "h",
    ),
}


def show(notebook, keys, index=0):
    widget = notebook.game(index)
    for key in keys:
        widget.locator("canvas").first.press(key)
        notebook.settle()
    return widget
