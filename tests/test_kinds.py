"""What each built-in game's `Kind` says of itself: its seats, its winner and its legal moves."""

from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gamelib
from gamelib import battle, dice, hammurabi, rogue, tiles

UNITS = ("peasant", "footman", "archer", "griffon", "hero")
SPELLS = ("bolt", "heal", "haste", "sling", "shield", "volley", "screech")
WAYS = ("north", "east", "south", "west")
SMALL_BOARD = tiles.Rules(rows=4, columns=4, kinds=3)


def dice_attempts(state):
    subsets = (kept for size in range(1, 7) for kept in combinations(sorted(state.throw), size))
    return ["roll", "bank", *(f"keep {' '.join(map(str, kept))}" for kept in subsets)]


def tiles_attempts(state):
    cells = product(range(4), range(4))
    return [f"match {a[0]} {a[1]} {b[0]} {b[1]}" for a, b in combinations(cells, 2)]


def battle_attempts(state):
    return [
        "start",
        "end",
        *(f"buy {unit} 1" for unit in UNITS),
        *(f"move {unit} {r} {c}" for unit in UNITS for r in range(10) for c in range(10)),
        *(f"attack {unit} {target}" for unit, target in product(UNITS, UNITS)),
        *(f"cast {unit} {spell} {aim}" for unit, spell, aim in product(UNITS, SPELLS, UNITS)),
    ]


def rogue_attempts(state):
    return ["wait", "shoot", *WAYS, *(f"{verb} {way}" for verb in ("shoot", "put") for way in WAYS)]


GAMES = {
    "dice": (lambda seed: dice.new(seed, dice.Rules(goal=1000, opening=300)), dice_attempts),
    "tiles": (
        lambda seed: tiles.new(seed, SMALL_BOARD),
        tiles_attempts,
    ),
    "campaign": (battle.new, battle_attempts),
    "skirmish": (lambda seed: battle.skirmish("1P 2A", "1F", seed=seed), battle_attempts),
    "rogue": (lambda seed: rogue.new(seed, rogue.Rules(blocks=True), heroes=2), rogue_attempts),
}


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=8)
@given(seed=st.integers(0, 10**6), length=st.integers(0, 60))
def test_a_move_is_listed_if_and_only_if_it_is_accepted(name, seed, length):
    new, attempts = GAMES[name]
    game, luck = new(seed), gamelib.Luck.from_seed(seed)
    kind, state = game.kind, game.state
    for count in range(length):
        if state.outcome is None:
            state, _ = kind.step(state, luck.choice(kind.legal_moves(state), "pick", count), luck)

    def accepted(text):
        try:
            return state.outcome is None and kind.step(state, kind.read_move(text), luck)
        except gamelib.IllegalMove:
            return False

    listed = [str(move) for move in kind.legal_moves(state)]
    assert len(set(listed)) == len(listed)
    assert set(filter(accepted, [*attempts(state), *listed])) == set(listed)


def test_real_dice_are_never_listed():
    game = dice.new(1, dice.Rules(table_dice=True))
    assert game.kind.legal_moves(game.state) == []


@pytest.mark.parametrize(
    ("game", "bots", "needed"),
    [
        (hammurabi, [hammurabi.bots.steward] * 2, "one bot"),
        (tiles, [tiles.bots.nearest] * 2, "one bot"),
        (battle, battle.bots.greedy, "2 bots"),
        (battle, [battle.bots.greedy] * 3, "2 bots"),
    ],
)
def test_a_wrong_number_of_bots_is_told_how_many_are_needed(game, bots, needed):
    with pytest.raises(ValueError, match=needed):
        game.simulate(bots, 1)


@pytest.mark.parametrize(
    ("game", "seats", "winners"),
    [
        (dice.new(players=3), 3, {0: 0, 1: 1, 2: 2}),
        (battle.skirmish(), 2, {"won": 0, "lost": 1}),
        (tiles.new(), 1, {"cleared": 0}),
        (rogue.new(heroes=2), 2, {}),
        (hammurabi.new(), 1, {"excellent": 0, "good": 0, "satisfactory": 0}),
    ],
)
def test_every_game_says_how_many_play_and_who_has_won(game, seats, winners):
    assert game.kind.seat_count(game.setup) == seats
    for outcome in game.kind.outcomes(game.setup):
        assert game.kind.winner_of(outcome) == winners.get(outcome)
