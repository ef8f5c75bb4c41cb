"""Two ways to play. A bot is a function from a `Scene` to a move."""

from gamelib.rogue.mechanics.several_heroes import strays
from gamelib.rogue.mechanics.sight_lines import is_clear
from gamelib.rogue.scene import Scene
from gamelib.rogue.things import GRASS, STEPS, UNSEEN, Cell, apart, beside, direction_to, within

__all__ = ["careful", "careless"]

_MONSTERS = ("brawler", "archer", "tank")


def careless(scene: Scene) -> str:
    """Runs at the nearest monster, over any bomb, and never draws the bow or looks for a potion."""
    move = scene.toward(scene.cells_of(*_MONSTERS)) or _explore(scene, []) or _stroll(scene)
    return _keeping_together(scene, move)


def careful(scene: Scene) -> str:
    """Heals in time, shoots first, keeps stocked, and steps round bombs and away from tanks."""
    return _keeping_together(scene, _careful_move(scene))


def _careful_move(scene: Scene) -> str:
    hero, rules = scene.hero, scene.rules
    bombs, monsters = scene.cells_of("bomb"), [monster.cell for monster in scene.monsters]
    wounds = rules.hero_health - hero.health

    def fetch(*kinds: str, steps: int | None = None) -> str | None:
        return scene.toward(scene.cells_of(*kinds), bombs + monsters, steps)

    if 2 * wounds > rules.hero_health and (step := fetch("potion", steps=8)):
        return step
    if attack := _attack(scene):
        return attack
    wants = {
        "quiver": True,
        "sword": not hero.sword_turns,
        "scroll": hero.arrows and not hero.fireball_turns,
    }
    return (
        (wounds >= rules.potion_health and fetch("potion"))
        or scene.toward(_archers_in_range(scene), bombs)
        or (hero.arrows < rules.quiver_arrows and fetch("quiver"))
        or fetch(*(kind for kind, wanted in wants.items() if wanted))
        or _explore(scene, bombs)
        or "wait"
    )


def _attack(scene: Scene) -> str | None:
    hero, rules, target = scene.hero, scene.rules, scene.target
    if target is None:
        return None
    if apart(hero.cell, target.cell) == 1:
        outmatched = target.kind == "tank" and target.health > rules.dagger_damage[1]
        if outmatched and not hero.sword_turns and (step := _back_away(scene)):
            return step
        return direction_to(hero.cell, target.cell)
    in_the_blast = any(
        each.health and within(rules.fireball_radius, each.cell, target.cell)
        for each in scene.heroes
    )
    return "shoot" if hero.arrows and not (hero.fireball_turns and in_the_blast) else None


def _back_away(scene: Scene) -> str | None:
    bombs = scene.cells_of("bomb")
    for direction in STEPS:
        cell = beside(scene.hero.cell, direction)
        safe = all(apart(cell, monster.cell) > 1 for monster in scene.monsters)
        if safe and cell not in bombs and scene.ground.at(cell) == GRASS:
            return direction
    return None


def _archers_in_range(scene: Scene) -> list[Cell]:
    here, reach = scene.hero.cell, scene.rules.archer.reach
    archers = (cell for cell in scene.cells_of("archer") if within(reach, here, cell))
    return [cell for cell in archers if is_clear(scene.ground, here, cell)]


def _explore(scene: Scene, avoid: list[Cell]) -> str | None:
    if not scene.rules.field_of_view:
        return None
    ground = scene.ground
    steps, _ = ground.way(scene.hero.cell, ground.where(UNSEEN), ground.set_of(avoid))
    return direction_to(scene.hero.cell, steps[0]) if steps else None


def _keeping_together(scene: Scene, move: str) -> str:
    """Where heroes are tethered, the second turns back and the first waits for them."""
    way = next((direction for direction in STEPS if direction == move), None)
    if not (
        scene.tether and way and strays(scene.heroes, beside(scene.hero.cell, way), scene.tether)
    ):
        return move
    back = scene.toward([scene.heroes[0].cell])
    return (
        back
        if back and not strays(scene.heroes, beside(scene.hero.cell, back), scene.tether)
        else "wait"
    )


def _stroll(scene: Scene) -> str:
    steps = [cell for cell in scene.ground.around(scene.hero.cell) if cell]
    return direction_to(scene.hero.cell, scene.luck.choice(steps)) if steps else "wait"
