"""What can happen in a turn, and how it is told."""

from typing import NamedTuple, TypeAlias

from gamelib.dice.scoring import Faces, spaced


class Threw(NamedTuple):
    name: str
    faces: Faces

    def __str__(self) -> str:
        return f"{self.name} throws {spaced(self.faces)}."


class Kept(NamedTuple):
    name: str
    faces: Faces
    points: int
    turn_points: int
    hot_dice: bool

    def __str__(self) -> str:
        told = f"{self.name} keeps {spaced(self.faces)} for {self.points:,}"
        total = f", making {self.turn_points:,}" if self.turn_points > self.points else ""
        return f"{told}{total}.{' Hot dice!' * self.hot_dice}"


class Busted(NamedTuple):
    name: str
    lost: int

    def __str__(self) -> str:
        return f"Bust! {self.name} {f'loses {self.lost:,}' if self.lost else 'scores nothing'}."


class Banked(NamedTuple):
    name: str
    points: int
    score: int

    def __str__(self) -> str:
        return f"{self.name} banks {self.points:,}, and has {self.score:,}."


class FinalRound(NamedTuple):
    name: str

    def __str__(self) -> str:
        return f"{self.name} has reached the goal. Everybody else gets one more turn."


class Won(NamedTuple):
    name: str
    lucky: bool = False

    def __str__(self) -> str:
        return f"{'Six alike! ' * self.lucky}{self.name} wins."


Event: TypeAlias = Threw | Kept | Busted | Banked | FinalRound | Won
