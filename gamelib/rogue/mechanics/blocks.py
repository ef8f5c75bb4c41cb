"""Blocks: cracked walls that can be broken, carried and put down again."""

from gamelib.base.errors import IllegalMove
from gamelib.rogue.mechanics.turn import Turn
from gamelib.rogue.state import Event
from gamelib.rogue.things import CRACKED, GRASS, Cell, Direction, beside, disc


def take(turn: Turn, cell: Cell) -> None:
    hero, most = turn.hero, turn.rules.blocks_carried
    if hero.blocks >= most:
        raise IllegalMove(f"You cannot carry more blocks than {most:,}. Put one down first.")
    turn.build(cell, GRASS)
    turn.hero = hero._replace(blocks=hero.blocks + 1)
    text = f"{turn.does('break')} a block out of the wall ({hero.blocks + 1} of {most})."
    turn.events.append(Event("found", text, cell))


def put(turn: Turn, direction: Direction) -> None:
    hero = turn.hero
    cell = beside(hero.cell, direction)
    if not turn.rules.blocks:
        raise IllegalMove("This game is played without blocks. Rules(blocks=True) has them.")
    if not hero.blocks:
        raise IllegalMove("You carry no block. Walk into a cracked wall to take one.")
    if not turn.free_grass() & turn.ground.set_of([cell]):
        raise IllegalMove(f"A block needs empty grass, and there is none to the {direction}.")
    turn.build(cell, CRACKED)
    turn.hero = hero._replace(blocks=hero.blocks - 1)
    text = f"{turn.does('put')} a block down ({hero.blocks - 1} left)."
    turn.events.append(Event("news", text, cell))


def shatter(turn: Turn, centre: Cell, radius: int) -> None:
    cracked = [cell for cell in disc(centre, radius) if turn.ground.at(cell) == CRACKED]
    for cell in cracked:
        turn.build(cell, GRASS)
    if cracked:
        walls = "cracked wall" if len(cracked) == 1 else "cracked walls"
        turn.events.append(Event("news", f"It breaks {len(cracked)} {walls}.", centre))
