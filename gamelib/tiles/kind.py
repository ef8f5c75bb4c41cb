"""Chinese Cards, as the core sees it."""

from gamelib.jobs import Batch
from gamelib.kind import Kind
from gamelib.tiles import engine, moves, playouts, screen
from gamelib.tiles.rules import Rules
from gamelib.tiles.state import OUTCOMES, Setup, State, invariants, measure

TILES = Kind(
    name="tiles",
    title="Chinese Cards",
    how_to_play=screen.HOW_TO_PLAY,
    rules_type=Rules,
    state_type=State,
    setup_type=Setup | None,
    start=engine.start,
    step=engine.step,
    parse=moves.parse,
    screen=screen.screen,
    outcomes=lambda setup: OUTCOMES,
    measure=measure,
    invariants=invariants,
    when_over=screen.when_over,
    help_given=moves.help_given,
    ask=playouts.ask,
    batch=Batch(playouts.play, chunk=64),
    view="gamelib.tiles.view:TilesView",
    terminal="gamelib.tiles.terminal:TilesTerminal",
    plot="gamelib.tiles.charts:distribution",
)
