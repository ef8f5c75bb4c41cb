import os

import pandas as pd
import pytest
from typer.testing import CliRunner

from gamelib import dice, hammurabi, sweep, tournament, vectorized
from gamelib.cli import app
from gamelib.hammurabi import bots
from tests.simulation.test_simulation import as_in_a_notebook

# Dask warns of a busy dashboard port, and of nothing that concerns the results.
pytestmark = pytest.mark.filterwarnings("ignore:Port .* is already in use")


@pytest.fixture(scope="module")
def client():
    if os.environ.get("CI"):
        import distributed
    else:
        distributed = pytest.importorskip("distributed", reason="needs the cluster extra")
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        distributed.LocalCluster(n_workers=2, processes=True, **options) as cluster,
        distributed.Client(cluster) as connected,
    ):
        yield connected


def everything(**where):
    bot = as_in_a_notebook()
    pair = [dice.bots.timid, dice.bots.bank_at(400)]
    return [
        hammurabi.simulate(bot, 400, seed=1, chunk_size=50, **where).table,
        hammurabi.simulate(bots.hoarder, 40_000, seed=1, keep="summary", **where).summary(),
        sweep(hammurabi, bot, "deposed", {"years": [2, 3, 4]}, n=100, seed=1, **where).table,
        tournament(dice, pair, n=50, seed=1, **where).table,
    ]


def test_dask_and_all_cores_give_what_one_process_does(client):
    alone = everything()
    for where in ({"executor": client}, {"executor": client.get_executor()}, {"workers": 2}):
        assert all(map(pd.DataFrame.equals, everything(**where), alone))


def test_a_lost_worker_does_not_change_the_result(client, tmp_path):
    @vectorized
    def dies_once(city):
        try:
            (tmp_path / "died").mkdir()
        except FileExistsError:
            return bots.hoarder(city)
        os._exit(1)

    runs = hammurabi.simulate(dies_once, 2000, seed=1, chunk_size=100, executor=client)
    assert (tmp_path / "died").exists()
    assert runs.table.equals(hammurabi.simulate(bots.hoarder, 2000, seed=1).table)


def shell(*arguments):
    return CliRunner().invoke(app, ["simulate", *map(str, arguments)])


def test_the_command_writes_the_same_rows_from_a_cluster(client, tmp_path):
    common = ("hammurabi", "hoarder", "-n", "1e3", "--seed", 1, "--rule", "years=5", "--out")
    assert shell(*common, tmp_path / "a.csv").exit_code == 0
    assert shell(*common, tmp_path / "b.csv", "--dask", client.scheduler.address).exit_code == 0
    assert (tmp_path / "a.csv").read_bytes() == (tmp_path / "b.csv").read_bytes()
    table = hammurabi.simulate(bots.hoarder, 1000, seed=1, rules=hammurabi.Rules(years=5)).table
    assert pd.read_csv(tmp_path / "a.csv")["grain"].tolist() == table["grain"].tolist()


def test_the_command_prints_rare_shares_and_large_means_without_exponents():
    rich_city = ("--seed", 1, "--rule", "grain=5000000")
    output = shell("hammurabi", "steward", "-n", 10_000, *rich_city).output
    deposed = next(line for line in output.splitlines() if line.startswith("deposed"))
    # Wilson's bound for no event in n games is z² / (n + z²).
    assert deposed.split()[2:] == ["0.000000", "0.000000", f"{3.8415 / 10_003.8415:.6f}"]


def test_the_command_takes_a_bot_made_from_a_number():
    assert "bank_at" in shell("dice", "bank_at:300", "timid", "-n", 20).output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["hammurabi", "stewart"], "Did you mean steward"),
        (["dice", "bank_at", "timid"], "needs a number"),
        (["dice", "banker", "timid"], "banker"),
        (["hammurabi", "idler", "-n", "1e10", "--out", "x.csv"], "--summary"),
        (["hammurabi", "idler", "--out", "x.ipynb"], "end in .csv"),
    ],
)
def test_the_command_refuses_with_the_cause(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = shell(*arguments)
    assert (result.exit_code, cause in result.output, list(tmp_path.iterdir())) == (1, True, [])
