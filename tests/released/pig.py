"""Pig as the manual of release 0.1 gave it: no seats, no legal moves, and a counter for luck."""

from dataclasses import dataclass, replace

from gamelib import BaseRules, IllegalMove, Kind, rule


class Rules(BaseRules):
    goal: int = rule(100, "points that win", 1, 1000)
    sides: int = rule(6, "sides of the die", 2, 20)


@dataclass(frozen=True)
class State:
    rules: Rules
    scores: tuple[int, int] = (0, 0)
    player: int = 0
    at_stake: int = 0
    rolls: int = 0
    outcome: int | None = None


def parse(text):
    if text not in ("roll", "hold"):
        raise IllegalMove("Say roll or hold.")
    return text


def step(state, move, luck):
    if move == "hold":
        return hold(state)
    die = luck.integer(1, state.rules.sides, "die", state.rolls)
    state = replace(state, rolls=state.rolls + 1)
    if die == 1:
        return replace(state, player=1 - state.player, at_stake=0), ["A 1: the points are lost."]
    return replace(state, at_stake=state.at_stake + die), [f"A {die}."]


def hold(state):
    if not state.at_stake:
        raise IllegalMove("There is nothing to hold yet: roll first.")
    scores = list(state.scores)
    scores[state.player] += state.at_stake
    winner = state.player if max(scores) >= state.rules.goal else None
    after = replace(state, scores=tuple(scores), player=1 - state.player, at_stake=0)
    return replace(after, outcome=winner), [f"Player {state.player + 1} banks {state.at_stake}."]


def screen(state):
    scores = f"{state.scores[0]} : {state.scores[1]}"
    if state.outcome is not None:
        return f"{scores}. Player {state.outcome + 1} wins."
    return f"{scores}. Player {state.player + 1} has {state.at_stake} at stake. Roll or hold?"


PIG = Kind(
    name="pig",
    title="Pig",
    how_to_play="Type roll to add a die to your turn, or hold to bank. A 1 loses the turn.",
    rules_type=Rules,
    state_type=State,
    start=lambda rules, setup, luck: State(rules),
    step=step,
    parse=parse,
    screen=screen,
    outcomes=lambda setup: (0, 1),
    measure=lambda state: {"rolls": state.rolls},
    seat_to_move=lambda state: state.player,
)


def hold_at(points):
    return lambda state: "hold" if state.at_stake >= points else "roll"
