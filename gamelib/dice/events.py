"""What can happen in a turn, and how it is told."""

from typing import NamedTuple, TypeAlias

from gamelib.dice.scoring import Faces, spaced


def is_you(name: str) -> bool:
    return name.casefold() == "you"


def verb(name: str, plain: str) -> str:
    """The verb as it follows this name: Ada "banks", but a player called You "bank"."""
    if is_you(name):
        return plain
    return "has" if plain == "have" else f"{plain}s"


def does(name: str, plain: str) -> str:
    return f"{name} {verb(name, plain)}"


class Threw(NamedTuple):
    name: str
    faces: Faces

    def __str__(self) -> str:
        return f"{does(self.name, 'throw')} {spaced(self.faces)}."


class Kept(NamedTuple):
    name: str
    faces: Faces
    points: int
    turn_points: int
    hot_dice: bool

    def __str__(self) -> str:
        told = f"{does(self.name, 'keep')} {spaced(self.faces)} for {self.points:,}"
        total = f", making {self.turn_points:,}" if self.turn_points > self.points else ""
        return f"{told}{total}.{' Hot dice!' * self.hot_dice}"


class Busted(NamedTuple):
    name: str
    lost: int

    def __str__(self) -> str:
        return f"Bust! {self.loss}."

    @property
    def loss(self) -> str:
        if self.lost:
            return f"{does(self.name, 'lose')} {self.lost:,}"
        return f"{does(self.name, 'score')} nothing"


class Banked(NamedTuple):
    name: str
    points: int
    score: int

    def __str__(self) -> str:
        banks, has = does(self.name, "bank"), verb(self.name, "have")
        return f"{banks} {self.points:,}, and {has} {self.score:,}."


class FinalRound(NamedTuple):
    name: str

    def __str__(self) -> str:
        return f"{does(self.name, 'have')} reached the goal. Everybody else gets one more turn."


class Won(NamedTuple):
    name: str
    lucky: bool = False

    def __str__(self) -> str:
        return f"{'Six alike! ' * self.lucky}{does(self.name, 'win')}."


Event: TypeAlias = Threw | Kept | Busted | Banked | FinalRound | Won
