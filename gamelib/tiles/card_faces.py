"""The 46 pictures. All are in DejaVu Sans, the font that comes with matplotlib."""

import re
from typing import NamedTuple


class Picture(NamedTuple):
    character: str
    name: str
    colour: str


# Kind 1 comes first. Colours only help the eye: every shape is different.
PICTURES = (
    Picture("♠", "spade", "black"),
    Picture("♥", "heart", "red"),
    Picture("♦", "diamond", "blue"),
    Picture("♣", "club", "green"),
    Picture("♚", "king", "purple"),
    Picture("♛", "queen", "orange"),
    Picture("♜", "rook", "red"),
    Picture("♞", "knight", "brown"),
    Picture("☀", "sun", "orange"),
    Picture("☁", "cloud", "blue"),
    Picture("☂", "umbrella", "pink"),
    Picture("♆", "trident", "teal"),
    Picture("▲", "mountain", "green"),
    Picture("★", "star", "purple"),
    Picture("☾", "moon", "blue"),
    Picture("⚡", "lightning", "orange"),
    Picture("❄", "snowflake", "teal"),
    Picture("✿", "flower", "pink"),
    Picture("◉", "target", "red"),
    Picture("☕", "cup", "brown"),
    Picture("☎", "telephone", "green"),
    Picture("✂", "scissors", "purple"),
    Picture("✈", "plane", "teal"),
    Picture("✉", "letter", "blue"),
    Picture("✎", "pencil", "brown"),
    Picture("⚓", "anchor", "blue"),
    Picture("⚔", "swords", "black"),
    Picture("⚖", "scales", "brown"),
    Picture("⚄", "die", "black"),
    Picture("⚛", "atom", "purple"),
    Picture("⚑", "flag", "red"),
    Picture("☠", "skull", "black"),
    Picture("☢", "hazard sign", "orange"),
    Picture("☯", "yin-yang", "black"),
    Picture("☮", "peace sign", "pink"),
    Picture("☺", "smile", "orange"),
    Picture("♫", "notes", "pink"),
    Picture("♻", "recycling sign", "green"),
    Picture("⌘", "knot", "teal"),
    Picture("✔", "tick", "green"),
    Picture("✚", "cross", "teal"),
    Picture("☛", "hand", "brown"),
    Picture("∞", "infinity", "purple"),
    Picture("♀", "mirror", "pink"),
    Picture("☰", "trigram", "blue"),
    Picture("♨", "steam", "red"),
)


def unnumbered(text: str) -> str:
    """The text without the numbers that `name_of` adds, for those who see the pictures."""
    return re.sub(r" \(\d+\)", "", text)


def name_of(kind: int) -> str:
    """As in "the anchor (26)": the widget shows the picture, and the terminal its number."""
    return f"the {PICTURES[kind - 1].name} ({kind})"
