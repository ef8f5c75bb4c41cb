"""The kinds of thing in a dungeon, and the character that stands for each."""

from typing import Literal, TypeAlias

Cell: TypeAlias = tuple[int, int]
Rows: TypeAlias = tuple[str, ...]
Direction: TypeAlias = Literal["north", "south", "east", "west"]
MonsterKind: TypeAlias = Literal["brawler", "archer", "tank"]
ItemKind: TypeAlias = Literal["bomb", "sword", "scroll", "potion", "quiver"]
Look: TypeAlias = Literal["meadow", "stone", "cave", "marsh", "ember"]

STEPS: dict[Direction, Cell] = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}
_DIRECTIONS = {step: direction for direction, step in STEPS.items()}

WALL, CRACKED, GRASS, UNSEEN = "#", "%", ".", " "
START, PARTNER = HEROES = ("@", "&")
DOORS = "1234567890"
MONSTERS: dict[str, MonsterKind] = {"b": "brawler", "a": "archer", "t": "tank"}
SPAWNERS: dict[str, MonsterKind] = {"B": "brawler", "A": "archer", "T": "tank"}
ITEMS: dict[str, ItemKind] = {
    "*": "bomb",
    "/": "sword",
    "?": "scroll",
    "!": "potion",
    ")": "quiver",
}

TERRAIN = WALL + CRACKED + GRASS + DOORS + "".join(SPAWNERS)
ON_GRASS = START + "".join([*MONSTERS, *ITEMS])
SYMBOLS: dict[str, str] = {kind: symbol for symbol, kind in [*MONSTERS.items(), *ITEMS.items()]}

LEGEND: dict[str, str] = {
    START: "hero",
    PARTNER: "second hero",
    **MONSTERS,
    **{symbol: f"{kind} spawner" for symbol, kind in SPAWNERS.items()},
    **ITEMS,
    "?": "fireball scroll",
    DOORS[0]: "door",
    WALL: "wall",
    CRACKED: "cracked wall",
    GRASS: "grass",
}

MAX_SIDE = 100


def beside(cell: Cell, direction: Direction) -> Cell:
    down, across = STEPS[direction]
    return cell[0] + down, cell[1] + across


def direction_to(cell: Cell, neighbour: Cell) -> Direction:
    return _DIRECTIONS[neighbour[0] - cell[0], neighbour[1] - cell[1]]


def apart(a: Cell, b: Cell) -> int:
    """The square of the straight-line distance, which is a whole number."""
    down, across = a[0] - b[0], a[1] - b[1]
    return down * down + across * across


def within(radius: int, a: Cell, b: Cell) -> bool:
    down, across = a[0] - b[0], a[1] - b[1]
    return down * down + across * across <= radius * radius


def disc(centre: Cell, radius: int) -> list[Cell]:
    """Every cell within the radius, row by row."""
    span = range(-radius, radius + 1)
    row, column = centre
    return [(row + r, column + c) for r in span for c in span if r * r + c * c <= radius * radius]


def written(rows: Rows, row: int, column: int, symbol: str) -> Rows:
    """A copy of the rows with one character changed."""
    line, lines = rows[row], list(rows)
    lines[row] = line[:column] + symbol + line[column + 1 :]
    return tuple(lines)
