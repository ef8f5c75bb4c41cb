"""Ten Thousand, as the core sees it."""

from gamelib.dice import asking, batch, engine, moves, players, screen
from gamelib.dice.rules import Rules
from gamelib.dice.state import Setup, State, invariants
from gamelib.jobs import Batch
from gamelib.kind import Kind

TEN_THOUSAND = Kind(
    name="dice",
    title="Ten Thousand",
    how_to_play=screen.HOW_TO_PLAY,
    rules_type=Rules,
    state_type=State,
    setup_type=Setup,
    start=engine.start,
    step=engine.step,
    parse=moves.parse,
    screen=screen.screen,
    outcomes=lambda setup: range(len(setup.seats)),
    measure=batch.measure,
    invariants=invariants,
    seat_to_move=lambda state: state.player,
    seat_bots=players.seat_bots,
    ask=asking.ask,
    batch=Batch(batch.play, chunk=65_536),
    view="gamelib.dice.view:DiceView",
    terminal="gamelib.dice.terminal:DiceTerminal",
    plot="gamelib.dice.charts:games",
)
