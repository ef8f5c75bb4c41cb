"""`gamelib simulate`: bots by name, an optional Dask cluster, and results as CSV."""

import re
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from importlib import import_module
from inspect import signature
from pathlib import Path
from typing import Any

from gamelib.base.errors import quoted, suggestion
from gamelib.base.files import replacing
from gamelib.core.bots import Bot
from gamelib.core.kind import Kind, outcome_label
from gamelib.simulation.simulator import simulate
from gamelib.studio.terminal import named_bot

_ROWS_AT_A_TIME = 100_000


def run_from_the_shell(
    kind: Kind[Any],
    in_file: dict[str, Any] | None,
    names: list[str],
    out: Path | None,
    dask: str | None,
    options: dict[str, Any],
) -> str:
    if in_file is None:
        game = import_module(f"gamelib.{kind.name}")
        play, bots = game.simulate, [_named_bot(game.bots, name) for name in names]
    else:
        made = {name: named_bot(kind, options["rules"], name, in_file) for name in set(names)}
        play, bots = partial(simulate, kind), [made[name] for name in names]
    # The file is opened first, so that a bad path is found before a long run, not after it.
    with replacing(out) if out else nullcontext() as stream, _cluster(dask) as executor:
        runs = play(bots if len(bots) > 1 else bots[0], executor=executor, **options)
        if stream:
            table = runs.table if runs.has_table else runs.summary().rename_axis("result")
            table.to_csv(stream, chunksize=_ROWS_AT_A_TIME, lineterminator="\n")
    # Left to itself, pandas turns a whole column to exponents for one rare outcome.
    summary = runs.summary().rename(index=outcome_label).to_string(float_format="{:,.6f}".format)
    return f"{runs}\nseed {runs.seed}\n{summary}"


def _named_bot(bots: Any, text: str) -> Bot:
    """A bot such as `steward`, or one made from a number, such as `bank_at:300`."""
    found = re.fullmatch(r"(\w+)(?:[:(](\d{1,9})\)?)?", text.strip().lower())
    if not found or found[1] not in bots.__all__:
        raise ValueError(f"There is no bot {quoted(text)}. {suggestion(text, bots.__all__)}")
    bot: Bot = getattr(bots, found[1])
    takes_a_number = next(iter(signature(bot).parameters.values())).annotation in (int, "int")
    if takes_a_number != bool(found[2]):
        advice = f"needs a number, as in {found[1]}:300" if takes_a_number else "takes no number"
        raise ValueError(f"The bot {found[1]} {advice}.")
    return bot(int(found[2])) if takes_a_number else bot


def _cluster(address: str | None) -> AbstractContextManager[Any]:
    if address is None:
        return nullcontext()
    try:
        from distributed import Client
    except ImportError:
        raise ValueError('--dask needs the cluster extra: pip install -e ".[cluster]"') from None
    client: AbstractContextManager[Any] = Client(address, timeout=15)
    return client
