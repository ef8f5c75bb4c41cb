"""What all bots share. A bot is a plain function from what a player can see to a move."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from gamelib.base.errors import BotError, IllegalMove, quoted

Bot: TypeAlias = Callable[[Any], Any]
B = TypeVar("B", bound=Bot)


def vectorized(bot: B) -> B:
    """Mark a bot as able to decide for many games at once: its view then holds NumPy arrays."""
    bot.vectorized = bot  # type: ignore[attr-defined]
    return bot


def is_vectorized(bot: Bot) -> bool:
    # The mark names its owner, as `functools.wraps` copies it to wrappers that know no arrays.
    return getattr(bot, "vectorized", None) is bot


def bot_name(bot: Bot) -> str:
    return str(getattr(bot, "__name__", type(bot).__name__))


def checked_bot(bot: object) -> Bot:
    if not callable(bot):
        raise ValueError(f"A bot is a function from a position to a move, not {quoted(bot)}.")
    return bot


def bot_error(bot: Bot, game: str, position: object, error: Exception) -> BotError:
    """The report of a bot's failure: which bot, in which game, at which position, and why."""
    if isinstance(error, IllegalMove):
        reason = f"Its move was refused: {error}"
    else:
        reason = f"It raised {type(error).__name__}: {error}"
    report = BotError(f"The bot {bot_name(bot)} failed in {game}. {reason}\nIt saw:\n{position}")
    report.bot_id = id(bot)
    return report
