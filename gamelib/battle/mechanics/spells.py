"""The spells: three of the hero's, and one for each creature. None is ever critical."""

from gamelib.battle.events import Enchanted, Event, Hit, named
from gamelib.battle.mechanics.blows import blow_of, share, struck
from gamelib.battle.mechanics.grid import distance
from gamelib.battle.moves import CASTERS
from gamelib.battle.rules import Rules
from gamelib.battle.state import Battle, Stack

FRIENDLY = ("heal", "haste", "shield")
SPELLS_OF = {
    unit: tuple(spell for spell in CASTERS if CASTERS[spell] == unit) for unit in CASTERS.values()
}


def cost(spell: str, rules: Rules) -> int:
    costs = {"bolt": rules.bolt_mana, "heal": rules.heal_mana, "haste": rules.haste_mana}
    return costs.get(spell, rules.creature_spell_mana)


def describe(spell: str, rules: Rules) -> str:
    return {
        "bolt": f"a blow of {rules.bolt_damage:,} on any stack",
        "heal": f"restores up to {rules.heal_health:,} health, but does not raise the dead",
        "haste": "a stack may move and still act in this turn",
        "sling": f"{rules.sling_percent}% of their blow, at any distance",
        "shield": f"they take {rules.shield_percent}% of each blow until their next turn",
        "volley": f"{rules.volley_percent}% of their blow on a stack and its allies beside it",
        "screech": f"a stack within {rules.griffon.stamina} cells loses its next turn",
    }[spell]


def objection(battle: Battle, caster: Stack, spell: str, target: Stack, rules: Rules) -> str:
    """Why this spell cannot be cast on this target; or nothing, if it can."""
    if caster.mana < (needed := cost(spell, rules)):
        return f"A {spell} costs {needed} mana, and that is more than the {caster.mana} left."
    if spell == "heal" and not target.wound:
        return f"Nobody among {named(target)} is wounded, and a heal does not raise the dead."
    if spell == "haste" and target.unit in battle.acted:
        return f"Haste comes too late for {named(target)}: cast it before a stack acts."
    if spell == "shield" and target.unit != caster.unit:
        return "Footmen can shield only themselves."
    if spell == "screech" and (away := distance(caster.cell, target.cell)) > rules.griffon.stamina:
        return f"A screech carries {rules.griffon.stamina} cells, and that stack is {away} away."
    return ""


def targets(battle: Battle, caster: Stack, spell: str, rules: Rules) -> list[Stack]:
    stacks = battle.sides[caster.side if spell in FRIENDLY else 1 - caster.side]
    return [stack for stack in stacks if not objection(battle, caster, spell, stack, rules)]


def hits(battle: Battle, caster: Stack, spell: str, target: Stack, rules: Rules) -> list[Hit]:
    """The blows that a spell lands; none, for one that does no damage."""
    victims = [target]
    if spell == "bolt":
        blow = rules.bolt_damage
    elif spell == "sling":
        blow = share(blow_of(caster, rules), rules.sling_percent)
    elif spell == "volley":
        blow = share(blow_of(caster, rules), rules.volley_percent)
        victims += [s for s in battle.sides[target.side] if distance(s.cell, target.cell) == 1]
    else:
        return []
    return [Hit(caster, each, struck(each, blow, rules), blow, spell=spell) for each in victims]


def enchant(
    battle: Battle, caster: Stack, spell: str, target: Stack, rules: Rules
) -> tuple[Battle, Event]:
    """Work a spell that does no damage."""
    if spell == "heal":
        restored = min(target.wound, rules.heal_health)
        battle = battle.with_stack(target._replace(wound=target.wound - restored))
        effect = f"regained {restored:,} health"
    elif spell == "haste":
        battle, effect = battle._replace(hasted=target.unit), "may move and still act"
    elif spell == "shield":
        battle = battle.with_stack(target._replace(shielded=True))
        effect = f"will take {rules.shield_percent}% of each blow"
    else:
        battle, effect = battle._replace(stunned=(target.unit,)), "will lose a turn"
    return battle, Enchanted(caster, spell, target, effect)
