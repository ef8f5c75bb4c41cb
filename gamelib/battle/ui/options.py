"""The Options panel: another opponent, a harder campaign, or a skirmish with any armies."""

from typing import Any

import ipywidgets as widgets

from gamelib.battle import new, skirmish
from gamelib.battle.army import MIXED
from gamelib.battle.state import LEVELS, Setup, State
from gamelib.ui import parts
from gamelib.ui.form import Field, Form, Values
from gamelib.ui.sliders import control_for
from gamelib.ui.view import View


def build(view: View[State]) -> widgets.Widget:
    game = view.game
    opponent = widgets.Dropdown(
        description="Opponent",
        options=[*((level, level) for level in LEVELS), ("a second person", "")],
        value=(game.setup or Setup()).opponent or "",
    )
    difficulty = control_for(game.rules.entry("difficulty_percent"))
    difficulty.description = "Enemy's budget (%)"

    def begin_campaign() -> None:
        chosen: Any = opponent.value or None
        rules = game.rules.but(difficulty_percent=difficulty.value)
        view.start(new(rules=rules, opponent=chosen))
        view.shell.panels.toggle(None)

    def begin_skirmish(typed: Values) -> bool:
        blue, red = (typed[name].strip() or MIXED for name in ("blue", "red"))
        view.start(skirmish(blue, red, rules=game.rules, opponent=opponent.value or None))
        view.shell.panels.toggle(None)
        view.shell.focus_board()
        return True

    armies = [Field("blue", "Blue's army", MIXED.letters), Field("red", "Red's army", str(MIXED))]
    return parts.column(
        parts.row(opponent, difficulty, view.button("New campaign", begin_campaign)),
        Form(armies, "New skirmish", view.guard(begin_skirmish), clear=False),
    )
