"""The sage's orders, as advice."""

from gamelib.hammurabi.bots import sage
from gamelib.hammurabi.orders import Orders
from gamelib.hammurabi.state import State


def advice(state: State, revealed: bool) -> str:
    """What the sage would do. Its numbers would give the coefficients away, so they wait."""
    orders = Orders(*map(int, sage(state)))  # type: ignore[arg-type]
    hungry = orders.feed < state.rules.bushels_per_person * state.people
    counsel = [
        "Buy land: rats do not eat it." if orders.buy else "",
        "Sell some land: it can be bought back." if orders.sell else "",
        "Let a few go hungry: I serve your grade, not them." if hungry else "Feed everybody.",
        "Sow the fields." if orders.plant else "Sow nothing: a harvest would only draw a crowd.",
    ]
    numbers = f"I would order: {orders}." if revealed else "Reveal the rules, and I give numbers."
    return " ".join(["The sage says:", *filter(None, counsel), numbers])
