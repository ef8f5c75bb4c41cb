"""A new game's first trial, so that a slip shows when its cell is run and not in mid-game."""

import warnings
from types import FunctionType
from typing import Any

from gamelib.base.errors import quoted
from gamelib.core.kind import Kind
from gamelib.core.luck import Luck
from gamelib.studio.script import Script
from gamelib.studio.slips import is_outside_chance, names_used

_GAMES, _MOVES_IN_ALL, _MOVES_TO_FIND_AN_END = 20, 600, 4000
_HOW_TO_END = "Call self.win(), self.lose() or self.end() in `play`, when the game is over."


def check_the_code(script: Script, methods: list[FunctionType]) -> None:
    used = list(names_used(method for method in methods if method.__name__ != "picture"))
    for _, value, line in used:
        if is_outside_chance(value):
            raise line.slip(
                script.title,
                "`random` would break undo, saves and exact odds. Use `luck`: luck.integer(1, 6), "
                "luck.chance(30), luck.choice(cards) or luck.shuffled(cards).",
            )
    if not {"win", "lose", "end", "outcome"} & {name for name, _, _ in used}:
        raise script.slip(script.author.play, f"the game has no way to end. {_HOW_TO_END}")
    is_shuffled = "shuffled" in {name for name, _, _ in used}
    if is_shuffled and script.has("show") and not hasattr(script.author, "hidden"):
        doubt = (
            "if this keeps a shuffled deck out of sight, best play and the coach still know its "
            'order. Say hidden = ["deck"], or draw each card with luck.choice when it is turned. '
            "If nothing is secret, say hidden = []."
        )
        warnings.warn(str(script.slip(script.author.show, doubt)), stacklevel=3)


class _Watched:
    """Luck that notes the percentages that it is given."""

    def __init__(self, luck: Luck, percents: set[float]) -> None:
        self._luck, self._percents = luck, percents

    def chance(self, percent: Any, *label: Any) -> Any:
        self._percents.add(float(percent))
        return self._luck.chance(percent, *label)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._luck, name)


def play_a_little(kind: Kind[Any], script: Script) -> None:
    made, ended, percents = 0, False, set[float]()
    for seed in range(_GAMES):
        luck = Luck.from_seed(seed)
        state, coin = kind.start(kind.rules_type(), None, luck.fresh()), luck.split("bot").fresh()
        while state.outcome is None and made < (_MOVES_IN_ALL if ended else _MOVES_TO_FIND_AN_END):
            move, made = coin.choice(kind.moves_from(state)), made + 1
            watched: Any = _Watched(kind.move_luck(luck, made), percents)
            after = kind.step(state, move, watched)[0]
            if (
                made < _MOVES_IN_ALL
                and after != kind.step(state, move, kind.move_luck(luck, made))[0]
            ):
                raise script.slip(
                    script.author.play,
                    f"the move {quoted(move)}, made twice with the same luck, had two results. Is "
                    "something outside the class changed? Keep all that changes in `self`.",
                )
            state = after
        kind.screen(state)
        kind.measure(state)
        ended = ended or state.outcome is not None
    if percents and max(percents) <= 1 and (shares := percents - {0, 1}):
        doubt = (
            f"luck.chance takes a percentage, so {max(shares):g} is {max(shares):g} times in a "
            f"hundred. Did you mean {100 * max(shares):g}?"
        )
        warnings.warn(str(script.slip(script.author.play, doubt)), stacklevel=3)
    if not ended:
        doubt = f"{made:,} random moves did not end the game. Has it a way to end? {_HOW_TO_END}"
        warnings.warn(str(script.slip(script.author.play, doubt)), stacklevel=3)
