"""What a bot sees."""

from gamelib.core.luck import Luck
from gamelib.dice.rules import Rules
from gamelib.dice.scoring import Faces, keeps
from gamelib.dice.state import BasePosition


class Position(BasePosition):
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
