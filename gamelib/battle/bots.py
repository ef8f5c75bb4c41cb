"""The three computer players. A bot is a function from a `Position` to one move."""

from gamelib.battle.analysis import army_buying, tactics
from gamelib.battle.army import Army
from gamelib.battle.engine import cheapest
from gamelib.battle.mechanics.blows import blow_of, health_of, struck
from gamelib.battle.mechanics.grid import distance, facing
from gamelib.battle.moves import END, Attack, Buy, March, Move
from gamelib.battle.position import Position
from gamelib.battle.rules import CREATURES, Rules
from gamelib.battle.state import Stack

__all__ = ["greedy", "random", "tactician"]


def random(position: Position) -> Move:
    """Any legal move but retreat, each as likely as any other. In the shop, any mix."""
    if position.shopping:
        shares = army_buying.random_shares(position.luck)
        army = army_buying.spend(position.gold, shares, position.rules, position.army)
        return _buy_towards(army, position)
    return position.luck.choice(position.legal_moves())


def greedy(position: Position) -> Move:
    """The blow that removes the most enemy damage, or else close in. It casts no spells."""
    rules = position.rules
    if position.shopping:
        best = max(CREATURES, key=lambda name: rules.units[name].damage / rules.units[name].price)
        army = army_buying.spend(position.gold, army_buying.only(best), rules, position.army)
        return _buy_towards(army, position)
    ready = position.ready
    if blows := [(stack, target) for stack in ready for target in position.targets(stack)]:
        stack, target = max(blows, key=lambda pair: _damage_removed(pair[0], pair[1], rules))
        return Attack(stack.unit, target.unit)
    for stack in ready:
        if cells := position.destinations(stack):
            prey = min(position.theirs, key=lambda enemy: distance(stack.cell, enemy.cell))
            cell = min(cells, key=lambda c: (distance(c, prey.cell), facing(c, stack.side)))
            return March(stack.unit, cell)
    return END


def tactician(position: Position) -> Move:
    """Buys and deploys against your army, focuses fire, guards its archers, and casts spells."""
    if not position.shopping:
        return tactics.next_move(position.battle, position.rules)
    if position.gold < cheapest(position.rules):
        return position.leave_shop
    return _buy_towards(army_buying.best_answer(position), position)


def _damage_removed(stack: Stack, target: Stack, rules: Rules) -> tuple[int, float]:
    """What the dead would have dealt; and, to settle ties, the same for the wounds."""
    after, creature = struck(target, blow_of(stack, rules), rules), rules.units[target.unit]
    lost = health_of(target, rules) - health_of(after, rules)
    return blow_of(target, rules) - blow_of(after, rules), lost * creature.damage / creature.health


def _buy_towards(wanted: Army, position: Position) -> Move:
    """The dearest purchase that is missing from the wanted army."""
    missing = {name: n - getattr(position.army, name) for name, n in wanted.counts.items()}
    if not any(missing.values()):
        return position.leave_shop
    name = max(missing, key=lambda name: missing[name] * position.rules.units[name].price)
    return Buy(name, missing[name])
