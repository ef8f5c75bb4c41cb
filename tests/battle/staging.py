"""Positions for the tests, on numbers of their own, so that a new balance changes no test."""

from dataclasses import replace

from gamelib import Luck, battle
from gamelib.core.timeline import Timeline

PLAIN = battle.Rules().but(
    {f"{unit}.crit_percent": 0 for unit in ("peasant", "footman", "archer", "griffon", "hero")}
    | {"peasant.health": 5, "peasant.defence": 1, "footman.health": 20, "footman.defence": 0}
    | {"archer.health": 4, "archer.defence": 0, "griffon.health": 30, "griffon.defence": 2}
)


def staged(blue, red, rules=PLAIN, seed=1, opponent=None):
    """Blue to move. Each side is `{"footman": (count, (row, column))}`."""
    armies = ({unit: count for unit, (count, _) in side.items()} for side in (blue, red))
    game = battle.skirmish(*armies, rules=rules, seed=seed, opponent=opponent)
    if opponent is None:
        game.play("end")
    field = game.state.battle
    for stack in field.stacks:
        field = field.with_stack(stack._replace(cell=(blue, red)[stack.side][stack.unit][1]))
    game.timeline = Timeline(game.timeline.opening, replace(game.state, battle=field))
    return game


def stack(game, side, unit):
    return game.state.battle.find(side, unit)


def play(game, moves):
    for move in moves.split(";"):
        events = game.play(move)
    return events


def seen(game, seed=0):
    return battle.Position(game.state, Luck.from_seed(seed))


def fight(game, bot=battle.bots.tactician):
    """Let a bot play the person's side to the end of the battle."""
    while game.state.stacks and not game.over:
        game.play(bot(seen(game, len(game.moves))))
