"""Where a finished reign falls among 10,000 that were ruled the same way, with other luck."""

from dataclasses import dataclass

import numpy as np
from matplotlib.collections import PolyCollection

from gamelib.hammurabi.analysis.repeated_orders import in_the_manner_of
from gamelib.hammurabi.kind import HAMMURABI
from gamelib.hammurabi.state import OUTCOMES, State
from gamelib.simulation.simulator import simulate
from gamelib.ui import palette
from gamelib.ui.canvas import Canvas, label
from gamelib.ui.charts import percent
from gamelib.ui.numbers import short

REIGNS = 10_000
_BINS = 24


@dataclass(frozen=True)
class Standing:
    """`wealth` is grain plus land, in bushels, with all land at this reign's first price."""

    reign: State
    shares: dict[str, float]
    own_wealth: int
    wealths: np.ndarray

    @classmethod
    def of(cls, reign: State) -> "Standing":
        bot = in_the_manner_of(reign)
        runs = simulate(HAMMURABI, bot, REIGNS, seed=0, rules=reign.rules, progress=False)
        price, table = reign.history[0].price, runs.table
        shares = {str(outcome): runs.share(outcome).estimate for outcome in OUTCOMES}
        wealths = table["grain"].to_numpy() + float(price) * table["acres"].to_numpy()
        return cls(reign, shares, reign.grain + price * reign.acres, wealths)

    def __str__(self) -> str:
        alike = percent(self.shares[str(self.reign.outcome)])
        poorer = percent(float((self.wealths < self.own_wealth).mean()))
        return (
            f"Bad ruler or bad luck? Of {REIGNS:,} reigns ruled your way with other luck, {alike} "
            f"end as yours did, and {poorer} leave the city poorer."
        )


class StandingPicture:
    def __init__(self) -> None:
        self.canvas = Canvas(430, 168)
        self._axes = axes = self.canvas.area(0, 0, 430, 168)
        title = f"Your reign among {REIGNS:,} with other luck"
        label(axes, 10, 14, title, 12.5, ha="left", weight="bold")
        label(axes, 325, 157, "final grain and land, in bushels", 10.5, color=palette.DIM_CHALK)
        ys = [41 + 21 * place for place in range(len(OUTCOMES))][::-1]
        self._names = [
            label(axes, 88, y, name, 11, ha="right") for y, name in zip(ys, OUTCOMES, strict=True)
        ]
        self._shares = [label(axes, 0, y, size=11, ha="left") for y in ys]
        self._ticks = [
            label(axes, x, 141, size=10.5, color=palette.DIM_CHALK) for x in (240, 325, 410)
        ]
        self._you = label(axes, 0, 35, "you", 11, color=palette.GOLD, weight="bold")
        self._bars = PolyCollection([], linewidths=0)
        axes.add_collection(self._bars, autolim=False)

    def draw(self, standing: Standing) -> None:
        boxes: list[tuple[tuple[float, ...], str]] = []
        for outcome, name, text in zip(OUTCOMES, self._names, self._shares, strict=True):
            own, share = outcome == standing.reign.outcome, standing.shares[outcome]
            y, right = name.get_position()[1], 94 + max(70 * share, 1)
            boxes.append(((94, right, y - 6, y + 6), palette.GOLD if own else palette.SKY))
            text.set(x=right + 4, text=percent(share))
            for each in (name, text):
                each.set(
                    color=palette.GOLD if own else palette.CHALK, weight="bold" if own else "normal"
                )

        most = max(float(np.quantile(standing.wealths, 0.995)), standing.own_wealth, 1) * 1.04
        counts, _ = np.histogram(standing.wealths.clip(max=most), _BINS, (0, most))
        pitch = 170 / _BINS
        for place, height in enumerate(82 * counts / counts.max()):
            left = 240 + place * pitch
            boxes.append(((left, left + pitch - 1, 132 - height, 133), palette.SKY))
        you = 240 + 170 * standing.own_wealth / most
        boxes.append(((you - 1.2, you + 1.2, 43, 133), palette.GOLD))
        self._you.set_x(you)
        for tick, part in zip(self._ticks, (0, 0.5, 1), strict=True):
            tick.set_text(short(most * part, room=4))

        self._bars.set_verts([[(a, c), (b, c), (b, d), (a, d)] for (a, b, c, d), _ in boxes])
        self._bars.set_facecolor([colour for _, colour in boxes])
