"""What a tool has measured, and how its numbers are written."""

from typing import NamedTuple


class Scale(NamedTuple):
    """The share of an outcome, or the mean of a number."""

    label: str
    is_share: bool

    @property
    def axis_label(self) -> str:
        return f"{self.label if self.is_share else f'mean {self.label}'}, with 95% interval"

    def tick(self, value: float, place: object = None) -> str:
        return f"{100 * value:.4g}%" if self.is_share else number(value)


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
