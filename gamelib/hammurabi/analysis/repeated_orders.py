"""A ruler who gives a player's orders again, adapted to other luck."""

import numpy as np

from gamelib.core.bots import Bot, vectorized
from gamelib.core.luck import Count
from gamelib.hammurabi.engine import seed
from gamelib.hammurabi.orders import LARGEST_ORDER, Orders
from gamelib.hammurabi.state import City, State


def in_the_manner_of(reign: State) -> Bot:
    """Each year: the same food a head, share of the land traded, and share of the fields planted.

    Where grain runs short, this ruler buys less, then sells land for food, then plants less. After
    the reign's last year it repeats that year. With the reign's own luck it gives the same orders.
    """

    @vectorized
    def your_manner(city: City) -> Orders:
        rules, then = city.rules, reign.history[min(city.year, len(reign.history)) - 1]
        traded = then.orders.buy - then.orders.sell
        workable_then = min(then.acres, rules.acres_per_person * then.people_at_start)

        def planting(trade: Count) -> Count:
            workable = np.minimum(city.acres + trade, rules.acres_per_person * city.people)
            return np.minimum(_scaled(then.orders.plant, workable, workable_then), workable)

        feed = _scaled(then.orders.feed, city.people, then.people_at_start)
        trade = _scaled(traded, city.acres, then.acres - traded)
        spare = city.grain - feed
        affordable = np.maximum((spare - seed(planting(trade), rules)) // city.price, 0)
        trade = np.minimum(trade, np.minimum(affordable, spare // city.price))
        trade = np.maximum(trade, -np.minimum(city.acres, LARGEST_ORDER))

        grain = city.grain - trade * city.price
        feed = np.minimum(feed, grain)
        plant = np.minimum(planting(trade), rules.acres_per_bushel * (grain - feed))
        return Orders(np.maximum(trade, 0), np.maximum(-trade, 0), feed, plant)

    return your_manner


def _scaled(amount: int, now: Count, then: int) -> Count:
    """`amount` times `now / then`, rounded up so that a full ration stays full."""
    scaled = np.ceil(float(amount) * now / then - 1e-6) if then else np.full_like(now, amount)
    return np.clip(scaled, -LARGEST_ORDER, LARGEST_ORDER).astype(np.int64)
