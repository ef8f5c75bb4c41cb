"""Battle in a terminal: the same moves, and the shop and the printer as commands."""

import re
from pathlib import Path
from typing import Any

from gamelib.base.errors import quoted, suggestion
from gamelib.battle import new, screen, skirmish
from gamelib.battle.events import named
from gamelib.battle.position import in_range
from gamelib.battle.state import LEVELS, State
from gamelib.battle.ui import heatmap_layers
from gamelib.core.kind import Kind
from gamelib.play.game import Events, Game
from gamelib.play.terminal import Terminal


class BattleTerminal(Terminal[State]):
    commands_help = (
        "Moves: buy griffon 2, start, deploy archer 4 0, move footman 2 3, end, retreat,\n"
        "attack footman peasant, cast hero bolt archer. A letter will do for a name: attack f p.\n"
        "Also: shop, list, gold, odds, danger, print FILE, skirmish 10F v 5P 2A.\n"
        + Terminal.commands_help
    )

    @classmethod
    def new_game(
        cls, kind: Kind[State], seed: int | None, rules: Any, players: list[str], file: Path | None
    ) -> Game[State]:
        """`--players` names the opponent, as in `greedy` or `Ann,greedy`; or two people."""
        if file:
            raise ValueError("Battle takes no --file.")
        *first, last = [name.lower() for name in players] or ["tactician"]
        if len(first) > 1 or (first and first[0] in LEVELS):
            raise ValueError("--players takes a level, such as greedy, or two people's names.")
        if last in LEVELS:
            return new(seed, rules, opponent=last)
        if not first:
            raise ValueError(f"There is no opponent {quoted(last)}. {suggestion(last, LEVELS)}")
        return skirmish(seed=seed, rules=rules, opponent=None)

    def command(self, word: str, rest: str) -> bool:
        state = self.game.state
        match word:
            case "shop":
                self.say(screen.price_list(state.rules))
                if state.in_camp:
                    self.say(f"\nYou have {state.gold:,} gold. The enemy: {state.armies[1]}.")
                    self.say("To buy, say for example: buy archer 2")
            case "list":
                self.say(screen.price_list(state.rules))
                self.say(f"\nYour army: {state.armies[0]}.\nThe enemy: {state.armies[1]}.")
            case "gold":
                self.say(f"You have {state.gold:,} gold.")
            case "print":
                if not rest:
                    raise ValueError("Name the file too, as in: print field.txt")
                self.say(f"Printed to {screen.write_field(self.game, self.new_file(rest))}.")
            case "odds" | "danger":
                self.say(_odds(state) if word == "odds" else _danger(state))
            case "skirmish":
                self._skirmish(rest)
            case _:
                return super().command(word, rest)
        return True

    def _skirmish(self, typed: str) -> None:
        armies = re.split(r"\s+(?:v|vs|against)\.?\s+", typed.lower())
        if len(armies) != 2:
            raise ValueError("Give two armies, as in: skirmish 10 footmen v 5 peasants, 2 archers")
        opponent = self.game.setup.opponent if self.game.setup else "tactician"
        self.session.start(skirmish(*armies, rules=self.game.rules, opponent=opponent))
        self.show(Events())


def _odds(state: State) -> str:
    if not state.battle or state.in_camp:
        raise ValueError("There are no odds yet. Start a battle first.")
    lines = []
    for stack in state.battle.ready:
        for target in in_range(state.battle, stack, state.rules):
            forecast = heatmap_layers.attack_forecast(stack, target, state.rules)
            lines.append(
                f"{named(stack)} on {named(target)}: expect {forecast.expected_damage:,.1f} damage "
                f"and {forecast.expected_kills:,.2f} kills."
            )
    return "\n".join(lines) or "Nobody who can still act has a target in range."


def _danger(state: State) -> str:
    if not state.battle or state.in_camp:
        raise ValueError("There is no danger yet. Start a battle first.")
    danger = heatmap_layers.danger(state.battle, state.rules)
    width = len(str(danger.max())) + 2
    rows = [("", range(len(danger))), *enumerate(danger.tolist())]
    grid = (f"{name:>2} |" + "".join(f"{n:>{width}}" for n in row) for name, row in rows)
    return "\n".join(["The most damage that the enemy can deal to each cell next turn:", *grid])
