"""What a bot sees: one position, or those of many games as arrays."""

from functools import cached_property
from typing import Any

from gamelib.core.luck import Count, Luck, bot_luck
from gamelib.dice.analysis.throw_patterns import Array, patterns
from gamelib.dice.engine import draw, faces_of
from gamelib.dice.rules import DICE, Rules
from gamelib.dice.scoring import Faces, keeps
from gamelib.dice.state import Standing


class Position(Standing):
    """The table as the player who is up sees it.

    Besides these fields it has `must_keep`, `score`, `rival`, `can_bank`, `least_bank`, `to_win`
    and `last_chance`.
    """

    __slots__ = ("_luck_key", "dice_left", "player", "rules", "scores", "throw", "turn_points")

    def __init__(
        self,
        rules: Rules,
        scores: tuple[int, ...],
        player: int,
        turn_points: int,
        dice_left: int,
        throw: Faces,
        luck_key: int = 0,
    ) -> None:
        self.rules, self.scores, self.player, self.throw = rules, scores, player, throw
        self.turn_points, self.dice_left, self._luck_key = turn_points, dice_left, luck_key

    @property
    def keeps(self) -> dict[Faces, int]:
        """Every selection that may be kept from the throw, with its points, the highest first."""
        return dict(keeps(self.throw, self.rules))

    @property
    def luck(self) -> Luck:
        """Chance for the bot's own use, which tells nothing of the dice to come."""
        return Luck(self._luck_key)

    def __repr__(self) -> str:
        names = ("scores", "player", "turn_points", "dice_left", "throw")
        return f"Position({', '.join(f'{name}={getattr(self, name)}' for name in names)})"


class Games:
    """Games in which the same turn is about to be played."""

    def __init__(self, rules: Rules, scores: list[Array], keys: Array, moves: Array) -> None:
        self.rules, self.scores, self.keys, self.moves = rules, scores, keys, moves
        self.turn = 0

    @property
    def player(self) -> int:
        return self.turn % len(self.scores)

    def draw(self, places: Array, throw: int) -> Count:
        return draw(Luck(self.keys.take(places)), self.turn, throw)


class Positions(Standing):
    """A `Position` whose numbers are arrays: the games at `places`, `throws` throws into the turn.

    All are to keep, or none is. Whatever a bot does not look at is never worked out.
    """

    def __init__(
        self,
        games: Games,
        places: Array,
        throws: int,
        turn_points: Array,
        dice_left: Array,
        pattern: Array | None = None,
    ) -> None:
        self.rules, self.player = games.rules, games.player
        self.turn_points, self.dice_left = turn_points, dice_left
        self._games, self._places, self._throws, self._pattern = games, places, throws, pattern
        # A bot's `+=` must not reach into the games.
        turn_points.flags.writeable = dice_left.flags.writeable = False

    @property
    def must_keep(self) -> bool:
        return self._pattern is not None

    @property
    def score(self) -> Count:
        return self._games.scores[self.player].take(self._places)

    @cached_property
    def scores(self) -> tuple[Count, ...]:  # type: ignore[override]
        return tuple(scores.take(self._places) for scores in self._games.scores)

    @cached_property
    def throw(self) -> tuple[Count, ...]:  # type: ignore[override]
        """An array for each of six dice, with 0 where that die was not thrown."""
        faces = (
            faces_of(self._games.draw(self._places, self._throws - 1), DICE)
            if self.must_keep
            else ()
        )
        return tuple(face * (place < self.dice_left) for place, face in enumerate(faces))

    @property
    def luck(self) -> Luck:
        games, places = self._games, self._places
        return bot_luck(
            Luck(games.keys[places]), games.moves[places] + 2 * self._throws - self.must_keep
        )

    def __len__(self) -> int:
        return len(self._places)


def pattern_of(position: Any) -> Count:
    if isinstance(position, Positions):
        return position._pattern
    return patterns(position.rules).of_throw[tuple(sorted(position.throw))]


def one_by_one(many: Positions) -> list[Position]:
    dice = many.dice_left.tolist()
    thrown = zip(*(faces.tolist() for faces in many.throw), strict=True)
    throws = [faces[:n] for faces, n in zip(thrown, dice, strict=True)] if many.throw else None
    columns = (
        zip(*(scores.tolist() for scores in many.scores), strict=True),
        many.turn_points.tolist(),
        dice,
        throws or [()] * len(many),
        many.luck.key.tolist(),
    )
    rules, player = many.rules, many.player
    return [
        Position(rules, scores, player, points, left, throw, key)
        for scores, points, left, throw, key in zip(*columns, strict=True)
    ]
