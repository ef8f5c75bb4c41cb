"""What a bot sees."""

from typing import NamedTuple

from gamelib.battle.army import Army
from gamelib.battle.mechanics import spells
from gamelib.battle.mechanics.blows import reaches
from gamelib.battle.mechanics.grid import Cell, around, home_cells
from gamelib.battle.moves import END, START, Attack, Buy, Cast, Deploy, March, Move
from gamelib.battle.rules import CREATURES, HERO, Rules
from gamelib.battle.state import BLUE, Battle, Stack, State
from gamelib.core.luck import Luck


def destinations(battle: Battle, stack: Stack, rules: Rules) -> frozenset[Cell]:
    """The free cells within a stack's stamina."""
    if stack.unit == HERO:
        return frozenset()
    taken = [other.cell for other in battle.stacks]
    return around(stack.cell, rules.units[stack.unit].stamina).difference(taken)


def in_range(battle: Battle, stack: Stack, rules: Rules) -> list[Stack]:
    """The enemy stacks that a stack can hit from where it stands."""
    return [enemy for enemy in battle.sides[1 - stack.side] if reaches(stack, enemy.cell, rules)]


class Position(NamedTuple):
    """The game from the side that is to move, with luck of the bot's own. A bot makes one move."""

    state: State
    luck: Luck

    @property
    def rules(self) -> Rules:
        return self.state.rules

    @property
    def battle(self) -> Battle:
        if not self.state.battle or self.state.in_camp:
            raise ValueError("No battle is on: look at `shopping` first.")
        return self.state.battle

    @property
    def shopping(self) -> bool:
        """True between the battles of a campaign, and never in a skirmish."""
        return self.state.in_camp

    @property
    def gold(self) -> int:
        campaign = self.state.campaign
        return (campaign.enemy_gold or 0) if campaign and self.state.side else self.state.gold

    @property
    def army(self) -> Army:
        return self.state.armies[self.state.side]

    @property
    def enemy_army(self) -> Army:
        return self.state.armies[1 - self.state.side]

    @property
    def mine(self) -> tuple[Stack, ...]:
        return self.battle.sides[self.battle.side]

    @property
    def theirs(self) -> tuple[Stack, ...]:
        return self.battle.sides[1 - self.battle.side]

    @property
    def ready(self) -> list[Stack]:
        """My stacks, and my hero, that may still act. With none, say `end`."""
        return self.battle.ready

    @property
    def leave_shop(self) -> Move:
        return START if self.state.side == BLUE else END

    def targets(self, stack: Stack) -> list[Stack]:
        return in_range(self.battle, stack, self.rules)

    def destinations(self, stack: Stack) -> list[Cell]:
        return sorted(destinations(self.battle, stack, self.rules))

    def legal_moves(self) -> list[Move]:
        """Every legal move but `retreat`. In the shop, creatures are listed one at a time."""
        rules = self.rules
        moves: list[Move] = []
        if self.shopping:
            moves += [Buy(name, 1) for name in CREATURES if rules.units[name].price <= self.gold]
            return moves + [self.leave_shop] * any(self.army)
        battle = self.battle
        if battle.deploying:
            free = [cell for cell in home_cells(battle.side) if not battle.at(cell)]
            moves += [Deploy(stack.unit, cell) for stack in self.mine for cell in free]
        for stack in battle.ready:
            moves += [March(stack.unit, cell) for cell in self.destinations(stack)]
            moves += [Attack(stack.unit, target.unit) for target in self.targets(stack)]
            for spell in spells.SPELLS_OF[stack.unit]:
                aims = spells.targets(battle, stack, spell, rules)
                moves += [Cast(stack.unit, spell, target.unit) for target in aims]
        return [*moves, END]
