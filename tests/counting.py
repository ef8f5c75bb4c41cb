"""A tiny game for two, which can run for as long as a test of the core needs."""

from dataclasses import dataclass, replace

from gamelib import BaseRules, IllegalMove, Kind, rule


class Rules(BaseRules):
    goal: int = rule(10**6, "the total that wins", 1, 10**9)


@dataclass(frozen=True)
class State:
    rules: Rules
    total: int = 0
    turn: int = 0
    outcome: int | None = None


def step(state, move, luck):
    if move == "hint":
        return state, ["Add."]
    total = state.total + luck.integer(1, 6, "die", state.turn)
    winner = state.turn % 2 if total >= state.rules.goal else None
    return replace(state, total=total, turn=state.turn + 1, outcome=winner), [f"Now {total}."]


def parse(text):
    if text not in ("add", "hint"):
        raise IllegalMove("Say add or hint.")
    return text


def adder(state):
    return "add"


PARTS = {
    "title": "Counting",
    "how_to_play": "Add.",
    "rules_type": Rules,
    "state_type": State,
    "start": lambda rules, setup, luck: State(rules),
    "step": step,
    "parse": parse,
    "screen": lambda state: f"<b>Total</b> {state.total}",
    "outcomes": lambda setup: (0, 1),
    "measure": lambda state: {"turns": state.turn},
    "seat_to_move": lambda state: state.turn % 2,
    "help_given": lambda move: "hints" if move == "hint" else None,
}
COUNTING = Kind(name="counting", **PARTS)
