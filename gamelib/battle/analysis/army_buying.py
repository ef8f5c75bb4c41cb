"""How the computer spends its gold."""

from collections.abc import Sequence

from gamelib.battle.analysis import tactics
from gamelib.battle.army import Army
from gamelib.battle.mechanics import combat
from gamelib.battle.position import Position
from gamelib.battle.rules import CREATURES, Rules
from gamelib.battle.state import BLUE, RED
from gamelib.core.luck import Luck

MIXES_TRIED = 4
ROUNDS_REHEARSED = 20


def spend(gold: int, shares: Sequence[float], rules: Rules, army: Army | None = None) -> Army:
    """Add to an army: each creature gets its share of the gold, and the change is spent too."""
    army, left = army or Army(), gold
    prices = {name: rules.units[name].price for name in CREATURES}
    wanted = sorted(zip(shares, CREATURES, strict=True), reverse=True)
    for share, name in wanted:
        count = min(round(gold * share / sum(shares) / prices[name]), left // prices[name])
        army, left = army.plus(count, name), left - count * prices[name]
    for _, name in wanted:
        army, left = army.plus(left // prices[name], name), left % prices[name]
    return army


def random_shares(luck: Luck, draw: int = 0) -> list[float]:
    # Squared, so that an army has a character rather than a little of everything.
    return [0.001 + luck.uniform("share", draw, place) ** 2 for place in range(len(CREATURES))]


def only(name: str) -> list[float]:
    return [float(name == each) for each in CREATURES]


def best_answer(position: Position) -> Army:
    """Rehearse a battle with each of a few armies, and pick the one that comes out best.

    Red cannot know what Blue's gold will buy, so it adds a guess to Blue's survivors.
    """
    rules, luck, side = position.rules, position.luck, position.state.side
    foe = position.enemy_army
    if side == RED:
        foe = spend(position.state.gold, random_shares(luck, MIXES_TRIED), rules, foe)
    plans = [random_shares(luck, draw) for draw in range(MIXES_TRIED)]
    # An army of one kind is a sharp answer to a known foe, and a gamble against a guess.
    if any(position.enemy_army):
        plans += map(only, CREATURES)
    armies = dict.fromkeys(spend(position.gold, plan, rules, position.army) for plan in plans)

    def margin(army: Army) -> int:
        battle = combat.begin(*((army, foe) if side == BLUE else (foe, army)), rules)
        while not battle.outcome and battle.round <= ROUNDS_REHEARSED:
            battle, _ = combat.step(battle, tactics.next_move(battle, rules), rules, luck)
        return battle.army(side).price(rules) - battle.army(1 - side).price(rules)

    return max(armies, key=margin) if len(armies) > 1 else next(iter(armies))
