"""Checks on the numbers and names that people pass and type."""

import re
import unicodedata
from numbers import Integral

from gamelib.base.errors import IllegalMove, quoted

_TYPED_NUMBER = re.compile(r"[+-]?(?:[0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]+(?:_[0-9]+)+)")


def whole_number(name: str, value: object, low: int, high: int) -> int:
    """An argument as an int (`1e6` will do), or a ValueError that names it."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise ValueError(
            f"{name} must be a whole number from {low:,} to {high:,}, not {quoted(value)}."
        )
    return int(value)


def typed_number(word: str, what: str) -> int:
    """A word of a text move as an int (`2,000` will do), or an IllegalMove that says `what`."""
    if not _TYPED_NUMBER.fullmatch(word):
        raise IllegalMove(f"{what} must be a whole number, in digits, not {quoted(word)}.")
    if len(word) > 30:
        raise IllegalMove(f"{what} is far too large: {quoted(word)}.")
    return int(word.replace(",", ""))


def checked_name(name: object, longest: int) -> str:
    """A name or a title with single spaces, or a ValueError. Any script will do, joiners too."""
    if not isinstance(name, str):
        raise ValueError(f"A name is text, not {quoted(name)}.")
    name = " ".join(name.split())
    if not 0 < len(name) <= longest:
        raise ValueError(f"A name has 1 to {longest} characters, unlike {quoted(name)}.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise ValueError(f"A name cannot hold control characters, as {quoted(name)} does.")
    return name
