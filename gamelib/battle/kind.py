"""Battle, as the core sees it."""

from gamelib.battle import batch, bots, engine, moves, report
from gamelib.battle.position import Position
from gamelib.battle.rules import Rules
from gamelib.battle.state import OUTCOMES, RED, Setup, State, invariants
from gamelib.bots import Bot
from gamelib.jobs import Batch
from gamelib.kind import Kind


def _seat_bots(setup: Setup | None) -> dict[int, Bot]:
    opponent = (setup or Setup()).opponent
    return {RED: getattr(bots, opponent)} if opponent else {}


BATTLE = Kind(
    name="battle",
    title="Battle",
    how_to_play=report.HOW_TO_PLAY,
    rules_type=Rules,
    state_type=State,
    setup_type=Setup,
    start=engine.start,
    step=engine.step,
    parse=moves.parse,
    screen=report.screen,
    outcomes=lambda setup: OUTCOMES,
    measure=batch.measure,
    invariants=invariants,
    seat_to_move=lambda state: state.side,
    seat_bots=_seat_bots,
    ask=lambda bot, state, luck: bot(Position(state, luck)),
    batch=Batch(batch.play, chunk=256),
    view="gamelib.battle.view:BattleView",
    terminal="gamelib.battle.terminal:BattleTerminal",
    plot="gamelib.battle.charts:results",
)
