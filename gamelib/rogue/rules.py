"""Every number in the roguelike. A radius is a straight-line distance, in cells."""

import dataclasses
from typing import TypeVar

from gamelib.core.rules import BaseRules, rule

T = TypeVar("T")
MOST = 10**9


class Brawler(BaseRules):
    """Fights hand to hand. The other monsters have the same rules, with other values."""

    health: int = rule(5, "health at birth", 1, MOST, slider=(1, 30))
    damage: tuple[int, int] = rule((1, 3), "damage of an attack", 0, MOST, slider=(0, 10))
    reach: int = rule(1, "attacks a hero within this radius", 1, 8)
    notice_radius: int = rule(7, "chases a hero within this radius", 0, 150, slider=(0, 15))
    acts_every: int = rule(1, "acts once in this many turns", 1, 100, slider=(1, 4))
    points: int = rule(10, "points for slaying one", 0, MOST, slider=(0, 100))
    spawn_every: int = rule(15, "turns between two from one spawner", 1, MOST, slider=(1, 60))
    spawn_radius: int = rule(2, "appears within this radius of its spawner", 1, 15)
    spawn_limit: int = rule(
        3, "spawners rest while the location has more than this many", 0, 200, slider=(0, 10)
    )


def _instead(name: str, default: T) -> T:
    return dataclasses.field(default=default, metadata=Brawler.__dataclass_fields__[name].metadata)


class Archer(Brawler):
    """Shoots from afar."""

    health: int = _instead("health", 3)
    damage: tuple[int, int] = _instead("damage", (0, 2))
    reach: int = _instead("reach", 4)
    notice_radius: int = _instead("notice_radius", 8)
    points: int = _instead("points", 15)
    spawn_every: int = _instead("spawn_every", 26)
    spawn_limit: int = _instead("spawn_limit", 1)


class Tank(Brawler):
    """Slow, hard to kill, and hard-hitting."""

    health: int = _instead("health", 16)
    damage: tuple[int, int] = _instead("damage", (4, 7))
    notice_radius: int = _instead("notice_radius", 9)
    acts_every: int = _instead("acts_every", 2)
    points: int = _instead("points", 40)
    spawn_every: int = _instead("spawn_every", 48)
    spawn_limit: int = _instead("spawn_limit", 1)


class Rules(BaseRules):
    """The hero, the monsters and the items. A damage is drawn evenly from its (least, most)."""

    hero_health: int = rule(
        30, "a hero's health at the start, and at most", 1, MOST, slider=(5, 80)
    )
    arrows: int = rule(8, "a hero's arrows at the start", 0, MOST, slider=(0, 40))
    dagger_damage: tuple[int, int] = rule((2, 4), "damage of the dagger", 0, MOST, slider=(0, 12))
    bow_damage: tuple[int, int] = rule((2, 4), "damage of an arrow", 0, MOST, slider=(0, 12))
    bow_range: int = rule(6, "the bow reaches within this radius", 1, 100, slider=(1, 12))

    brawler: Brawler = rule(Brawler(), "the brawler")
    archer: Archer = rule(Archer(), "the archer")
    tank: Tank = rule(Tank(), "the tank")
    wrath_every: int | None = rule(
        100, "the monsters' wrath rises once in this many turns", 1, MOST, slider=(25, 400)
    )
    wrath_damage: int = rule(1, "damage that each level of wrath adds", 0, MOST, slider=(0, 5))
    wrath_health: int = rule(
        2, "health that each level adds to new monsters", 0, MOST, slider=(0, 6)
    )

    bomb_damage: int = rule(8, "damage of a bomb", 0, MOST, slider=(0, 30))
    bomb_radius: int = rule(2, "a bomb hurts everyone within this radius", 0, 15)
    sword_damage: tuple[int, int] = rule((5, 8), "damage of the sword", 0, MOST, slider=(0, 20))
    sword_turns: int = rule(30, "turns that a sword lasts", 0, MOST, slider=(0, 100))
    fireball_damage: tuple[int, int] = rule((5, 8), "damage of a fireball", 0, MOST, slider=(0, 20))
    fireball_turns: int = rule(25, "turns that a fireball scroll lasts", 0, MOST, slider=(0, 100))
    fireball_radius: int = rule(2, "a fireball hits everything within this radius", 0, 15)
    fireball_burns_heroes: bool = rule(True, "whether 'everything' includes the heroes")
    potion_health: int = rule(7, "health that a potion gives back", 0, MOST, slider=(0, 30))
    quiver_arrows: int = rule(6, "arrows in a quiver", 0, MOST, slider=(0, 20))
    drop_percent: int = rule(10, "chance that a slain monster leaves a potion", 0, 100)
    pity_after: int | None = rule(
        None, "this kill since the last drop always leaves one", 1, 10_000, slider=(1, 30)
    )

    field_of_view: bool = rule(False, "heroes and monsters know only what they can see")
    sight_radius: int = rule(7, "with field of view: how far anyone sees", 1, 15)
    blocks: bool = rule(False, "cracked walls can be broken, carried and put down")
    blocks_carried: int = rule(
        3, "with blocks: the most that a hero can carry", 1, 1000, slider=(1, 9)
    )
    tether: int = rule(8, "on the endless map: two heroes stay within this radius", 1, 15)
    random_spawns: bool = rule(
        False, "spawners keep no clock: each turn, they have one chance in spawn_every"
    )

    def wrath(self, turn: int) -> int:
        """How many times the monsters have grown angrier by this turn."""
        return turn // self.wrath_every if self.wrath_every else 0

    def in_sight(self, radius: int) -> int:
        """A radius, cut down to what can be seen."""
        return min(radius, self.sight_radius) if self.field_of_view else radius

    def of(self, kind: str) -> Brawler:
        """The rules of one kind of monster."""
        breed: Brawler = getattr(self, kind)
        return breed
