"""Hammurabi, as the core sees it."""

from gamelib.hammurabi import asking, batch, engine, orders, report
from gamelib.hammurabi.rules import Rules
from gamelib.hammurabi.state import OUTCOMES, State, invariants
from gamelib.jobs import Batch
from gamelib.kind import Kind

HAMMURABI = Kind(
    name="hammurabi",
    title="Hammurabi",
    how_to_play=report.HOW_TO_PLAY,
    rules_type=Rules,
    state_type=State,
    start=engine.start,
    step=engine.step,
    parse=orders.parse,
    screen=report.screen,
    outcomes=lambda setup: OUTCOMES,
    measure=batch.measure,
    invariants=invariants,
    ask=asking.ask,
    batch=Batch(batch.play),
    view="gamelib.hammurabi.view:HammurabiView",
    terminal="gamelib.hammurabi.terminal:HammurabiTerminal",
    plot="gamelib.hammurabi.charts:distribution",
)
