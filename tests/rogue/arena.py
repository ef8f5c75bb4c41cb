"""Small worlds for tests, and rules without the luck that would hide what is being tested."""

from gamelib import rogue

FIXED = {
    "hero_health": 100,
    "arrows": 5,
    "dagger_damage": (2, 2),
    "bow_damage": (3, 3),
    "sword_damage": (7, 7),
    "fireball_damage": (6, 6),
    "drop_percent": 0,
    "wrath_every": None,
    "brawler.health": 10,
    "archer.health": 10,
    "tank.health": 20,
    "brawler.damage": (1, 1),
    "archer.damage": (2, 2),
    "tank.damage": (5, 5),
}
# Monsters that act once in a hundred turns stand still for as long as a test lasts.
FROZEN = {f"{kind}.acts_every": 100 for kind in ("brawler", "archer", "tank")}


def arena(text, changes=None, *, seed=1, heroes=1, **more):
    """A game on a map whose rows are separated by spaces. Its edge is a wall."""
    rules = rogue.Rules().but(FIXED | (changes or {}) | more)
    return rogue.new(seed, rules, world="\n".join(text.split()) + "\n", heroes=heroes)


def play(game, moves):
    """Moves with spaces between them, and a dash within one. Returns what the last one said."""
    for move in moves.split():
        events = game.play(move.replace("-", " "))
    return " ".join(map(str, events))


def played(bot, turns, **options):
    game = rogue.new(**options)
    while not game.over and game.state.turn < turns:
        game.play(bot(rogue.Scene.of(game.state)))
    return game


def cells(things):
    return [thing.cell for thing in things]


def healths(beings):
    return [being.health for being in beings]


def steps_from(rows, start, passable):
    """A plain breadth-first search, to check the engine's own against."""
    steps, queue = {start: 0}, [start]
    for row, column in queue:
        for r, c in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            inside = 0 <= r < len(rows) and 0 <= c < len(rows[0])
            if inside and (r, c) not in steps and passable(rows[r][c]):
                steps[r, c] = steps[row, column] + 1
                queue.append((r, c))
    return steps
