"""What the keys mean, in the widget and in the terminal. Keys go by the browser's names."""

from gamelib.rogue.things import Direction

_WAYS: dict[str, Direction] = {
    "arrowup": "north",
    "arrowdown": "south",
    "arrowleft": "west",
    "arrowright": "east",
    "w": "north",
    "s": "south",
    "a": "west",
    "d": "east",
}
_OTHERS = {" ": "wait", ".": "wait", "f": "shoot"}
_PUT = "b"


def way_of(key: str) -> Direction | None:
    return _WAYS.get(key.lower())


class Keys:
    """Turns keys into moves. B, for a block, waits for the direction that follows it."""

    def __init__(self) -> None:
        self.putting = False

    def move(self, key: str, shift: bool, blocks: bool) -> str | None:
        putting, self.putting = self.putting, blocks and key.lower() == _PUT
        if way := way_of(key):
            return f"put {way}" if putting else f"shoot {way}" if shift else way
        return None if putting else _OTHERS.get(key.lower())
