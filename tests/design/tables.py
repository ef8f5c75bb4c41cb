"""Games given as tables, and their answers by brute force in fractions."""

from fractions import Fraction
from itertools import product
from typing import NamedTuple

from gamelib import BaseRules, Kind


class Rules(BaseRules):
    pass


class At(NamedTuple):
    place: object
    outcome: object = None


def game(step, *, start=lambda luck: At(0), moves=("go",), outcomes=("won", "lost"), **fields):
    usual = {
        "fresh_luck": True,
        "legal_moves": moves if callable(moves) else lambda state: moves,
        "measure": lambda state: {"place": state.place},
    }
    return Kind(
        name="trial",
        title="Trial",
        how_to_play="",
        rules_type=Rules,
        state_type=At,
        start=lambda rules, setup, luck: start(luck),
        step=lambda state, move, luck: (step(state, move, luck), []),
        parse=str,
        screen=str,
        outcomes=lambda setup: outcomes,
        **usual | fields,
    )


ENDS = {"red": 1, "blue": 0, "draw": Fraction(1, 2)}


def table_game(table, seats):
    """table[place] = (seat, moves); a move is (percent, where to if it comes up, where else)."""

    def step(state, move, luck):
        percent, lucky, unlucky = table[state.place][1][int(move)]
        to = lucky if luck.chance(percent) else unlucky
        return At(float(ENDS[to]), to) if to in ENDS else At(to)

    return game(
        step,
        moves=lambda state: range(len(table[state.place][1])),
        outcomes=tuple(ENDS),
        seats=seats,
        winner={"red": 0, "blue": 1}.get,
        seat_to_move=lambda state: table[state.place][0] % seats,
    )


def chances_of_ends(table, policy):
    """From place 0, by taking the places out one at a time."""
    rows = {"start": {0: Fraction(1)}}
    for place, move in enumerate(policy):
        percent, lucky, unlucky = table[place][1][move]
        rows[place] = {lucky: Fraction(str(percent)) / 100}
        rows[place][unlucky] = rows[place].get(unlucky, 0) + 1 - rows[place][lucky]
    for place in range(len(table)):
        row = rows.pop(place)
        again = row.pop(place, 0)
        row = {"unfinished": 1} if again == 1 else {to: p / (1 - again) for to, p in row.items()}
        for other in rows.values():
            via = other.pop(place, 0)
            for to, p in row.items():
                other[to] = other.get(to, 0) + via * p
    return {end: rows["start"].get(end, Fraction(0)) for end in (*ENDS, "unfinished")}


def policies(table):
    return list(product(*(range(len(moves)) for _, moves in table)))


def worth(table, policy):
    chances = chances_of_ends(table, policy)
    return chances["red"] + (chances["draw"] + chances["unfinished"]) / 2
