"""The written parts of the automatic board. Everything that an author wrote is escaped."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any

from gamelib.core.timeline import Step

_LONGEST_NUMERAL = 12


def is_by_seat(value: Any, seats: int) -> bool:
    """A list with an item for each seat is shown on the players' cards."""
    return seats > 1 and isinstance(value, list) and len(value) == seats


def cards(names: Sequence[str], notes: Sequence[str], lit: object, own: Mapping[str, Any]) -> str:
    made = (
        f'<div class="studio-card studio-seat-{seat}{" studio-lit" * (seat == lit)}">'
        f'<div class="studio-name">{escape(name)}<span>{escape(note)}</span></div>'
        + "".join(_tile(label, values[seat]) for label, values in own.items())
        + "</div>"
        for seat, (name, note) in enumerate(zip(names, notes, strict=True))
    )
    return f'<div class="studio-cards">{"".join(made)}</div>'


def tiles(values: Mapping[str, Any], roomy: bool) -> str:
    made = "".join(_tile(label, value) for label, value in values.items())
    return f'<div class="studio-tiles{" studio-roomy" * roomy}">{made}</div>'


def _tile(label: object, value: Any) -> str:
    if isinstance(value, dict):
        value = [f"{key}: {_text(part)}" for key, part in value.items()]
    if isinstance(value, list | tuple) and value:
        body, long = "".join(f'<span class="studio-chip">{_html(v)}</span>' for v in value), True
    else:
        body, long = _html(value), len(_text(value)) > _LONGEST_NUMERAL
    return (
        f'<div class="studio-tile"><div class="studio-value{" studio-long" * long}">{body}</div>'
        f'<span class="studio-label">{escape(str(label).replace("_", " "))}</span></div>'
    )


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return " ".join(map(_text, value)) or "–"
    return "–" if value in (None, "") else f"{value:.4g}" if type(value) is float else str(value)


def _html(value: Any) -> str:
    return escape(_text(value))


def told(step: Step[Any], names: Sequence[str]) -> str:
    who = f"{names[step.before.player]}: " * (len(names) > 1)
    return escape(" ".join([f"{who}{step.move}.", *map(str, step.events)]))


def log(steps: Iterable[Step[Any]], names: Sequence[str]) -> str:
    lines = (f'<div class="studio-seat-{s.before.player}">{told(s, names)}</div>' for s in steps)
    role = 'role="log" aria-live="off" aria-label="Moves so far" tabindex="0"'
    return f'<div class="studio-log" {role}>{"".join(lines)}</div>'


def advice(values: Mapping[str, float], best: Iterable[str], heading: str) -> str:
    bars = (
        f'<div class="studio-bar{" studio-top" * (move in best)}" style="--share: {value:.1%}">'
        f"<span>{escape(move)}</span><span>{value:.1%}</span></div>"
        for move, value in sorted(values.items(), key=lambda pair: -pair[1])
    )
    return f'<div class="studio-advice" tabindex="0">{escape(heading)}{"".join(bars)}</div>'
