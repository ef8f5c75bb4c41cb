"""The roguelike, as the core sees it."""

import numpy as np
from numpy.typing import NDArray

from gamelib.jobs import HISTORY, Batch, Columns, Job
from gamelib.kind import Kind
from gamelib.rogue import engine, moves, screen
from gamelib.rogue.invariants import invariants
from gamelib.rogue.rules import Rules
from gamelib.rogue.scene import Scene
from gamelib.rogue.setups import Setup
from gamelib.rogue.state import DEAD, State


def measure(state: State) -> dict[str, float]:
    return {"turns": state.turn, "score": state.score, "kills": state.kills}


def _play(job: Job, rows: NDArray[np.int64]) -> Columns:
    """One game after another, as the core would, but noting where on a drawn map each ended."""
    drawn = job.setup.drawn
    names = [location.name for location in drawn.locations] if drawn else []
    results, ends = [], []
    for row in rows.tolist():
        game = job.game(row)
        results.append(job.row(game))
        if names:
            ends.append((names.index(game.state.here.name), *game.state.hero.cell))
    columns = {name: np.array([result[name] for result in results]) for name in results[0]}
    return columns | ({HISTORY + "end": np.array(ends)} if ends else {})


ROGUE = Kind(
    name="rogue",
    title=screen.TITLE,
    how_to_play=screen.HOW_TO_PLAY,
    rules_type=Rules,
    state_type=State,
    setup_type=Setup,
    start=engine.start,
    step=engine.step,
    parse=moves.parse,
    screen=screen.screen,
    outcomes=lambda setup: (DEAD,),
    measure=measure,
    invariants=invariants,
    seat_to_move=lambda state: state.seat,
    ask=lambda bot, state, luck: bot(Scene.of(state, luck)),
    batch=Batch(_play, chunk=64),
    view="gamelib.rogue.view:RogueView",
    terminal="gamelib.rogue.terminal:RogueTerminal",
    plot="gamelib.rogue.charts:survival",
)
