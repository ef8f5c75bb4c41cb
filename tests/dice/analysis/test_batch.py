import pickle
import subprocess
import sys
from itertools import pairwise

import cloudpickle
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamelib import BotError, dice, vectorized
from gamelib.dice import Rules, bots
from tests.dice.oracle import house_rules, table_game

SHORT = Rules(goal=2000)


def plain(position):
    if position.throw:
        return f"keep {min(position.keeps, key=len)}"
    return "bank" if position.turn_points >= 300 else "roll"


@vectorized
def in_words(position):
    if position.must_keep:
        return "keep all"
    return np.where(position.turn_points + position.score > position.rival, "bank", "roll")


@vectorized
def by_faces(position):
    if position.must_keep:
        return np.where(sum(face == 1 for face in position.throw) > 0, "keep 1", "keep all")
    return position.dice_left < 4


@bots.banker
def tosses_coins(position):
    return position.luck.chance(50)


@bots.banker
@vectorized
def tosses_many_coins(position):
    return position.luck.chance(50)


ALL = [
    bots.timid,
    bots.bold,
    bots.most_points,
    plain,
    in_words,
    by_faces,
    tosses_coins,
    tosses_many_coins,
]


def assert_rows_are_single_games(runs):
    for name, column in runs.job.play_one_by_one(range(runs.n)).items():
        assert np.array_equal(runs._columns[name], column), name


@settings(max_examples=40)
@given(house_rules, st.lists(st.sampled_from(ALL), min_size=2, max_size=6), st.integers(1, 120))
def test_a_row_is_the_game_that_its_bots_play_move_by_move(rules, seats, max_moves):
    assert_rows_are_single_games(dice.simulate(seats, 12, seed=1, rules=rules, max_moves=max_moves))


@pytest.mark.parametrize("rules", [SHORT, Rules(goal=1000, opening=500, nothing_bonus=100)])
def test_the_perfect_bots_rows_are_single_games(rules):
    assert_rows_are_single_games(dice.simulate([bots.perfect] * 2, 40, seed=1, rules=rules))


def test_a_lucky_win_replays():
    runs = dice.simulate([bots.timid] * 2, 5000, seed=1)
    row = runs.table["lucky_win"].idxmax()
    game = runs.replay(row)
    assert len(set(game.state.final_throw)) == 1
    assert game.outcome == runs.table["outcome"][row]
    assert max(game.state.scores) < 10_000


def test_a_row_holds_the_numbers_of_its_game():
    game = table_game(
        "roll 223346", "roll 123456", "keep all", "bank", "roll 111234", "keep 111", "bank"
    )
    assert game.kind.measure(game.state) == {
        "turns": 3,
        "margin": -500,
        "lucky_win": 0,
        "score_0": 1000,
        "per_turn_0": 500,
        "busts_0": 1,
        "score_1": 1500,
        "per_turn_1": 1500,
        "busts_1": 0,
    }


def test_rows_do_not_depend_on_n_the_chunks_or_the_workers():
    seats = [bots.most_points, bots.banker(lambda position: position.turn_points > 300)]
    whole = dice.simulate(seats, 90, seed=5, rules=SHORT).table
    parts = dice.simulate(seats, 60, seed=5, rules=SHORT, chunk_size=7, workers=2).table
    assert parts.equals(whole[:60])


def test_perfect_players_win_as_often_as_the_duel_says():
    runs = dice.simulate([bots.perfect] * 2, 100_000, seed=1, rules=Rules(goal=3000))
    assert runs.share(0).estimate == pytest.approx(0.5645213776, abs=4 * 0.5 / 100_000**0.5)


def test_the_bots_rank_from_timid_to_perfect():
    ladder = [bots.timid, bots.bank_at(300), bots.most_points, bots.perfect]
    for weaker, stronger in pairwise(ladder):
        as_first = dice.simulate([stronger, weaker], 20_000, seed=1, rules=SHORT).share(0)
        as_second = dice.simulate([stronger, weaker][::-1], 20_000, seed=1, rules=SHORT).share(0)
        assert as_first.low > as_second.high


def test_the_perfect_bot_never_makes_a_move_that_the_duel_rates_lower():
    duel = dice.solve_duel()
    for step in dice.new(4, players=[bots.perfect] * 2).steps():
        rated = duel.rate(step.before)
        assert rated[str(step.move)] == pytest.approx(max(rated.values()), abs=1e-7)


@pytest.mark.parametrize("bot", [bots.bold, bots.most_points, bots.perfect])
def test_a_bot_takes_a_win_that_is_on_the_table(bot):
    game = table_game("roll 1 5 2 2 3 4", goal=150)
    game.play(bot(game.state))
    game.play(bot(game.state))
    assert game.outcome == 0


def test_a_bot_does_not_bank_short_of_the_leader_in_a_final_round():
    moves = ("roll 123456", "keep all", "bank", "roll 111234", "keep 111")
    assert str(bots.timid(table_game(*moves, goal=1000, final_round=True).state)) == "roll"


def test_games_that_never_end_are_unfinished():
    def never_banks(position):
        return "keep all" if position.must_keep else "roll"

    runs = dice.simulate(
        [vectorized(never_banks)] * 2, 50, seed=1, rules=Rules(lucky_win=False), max_moves=500
    )
    assert set(runs.table["outcome"]) == {"unfinished"}


def greedy(position):
    position.turn_points += 10_000
    return "keep all"


@pytest.mark.parametrize(
    ("bot", "reason"),
    [
        (lambda position: "bank", "Keep at least one die"),
        (lambda position: "keep all", "no throw to keep dice from"),
        (lambda position: "keep 2", "cannot keep 2|2 would not"),
        (lambda position: "keep all" if position.must_keep else "roll 1", "program throws"),
        (lambda position: 6, "no way to keep 6 dice"),
        (lambda position: 0, "no way to keep 0 dice"),
        (lambda position: None, "`return` missing"),
        (lambda position: position.turn_points > 300, "banker"),
        (lambda position: 1 / 0, "ZeroDivisionError"),
        (bots.banker(lambda position: "bank"), "True or False, not 'bank'"),
    ],
)
@pytest.mark.parametrize("arrays", [False, True])
def test_a_bots_failure_is_reported_with_the_game_and_the_position(bot, reason, arrays):
    def student(position):
        return bot(position)

    with pytest.raises(BotError, match=reason) as failure:
        dice.simulate([vectorized(student) if arrays else student, bots.timid], 20, seed=1)
    assert "The bot student failed in game" in str(failure.value)
    assert "Position(scores=(0, 0), player=0" in str(failure.value)


@pytest.mark.parametrize("arrays", [False, True])
def test_a_bot_cannot_change_its_points(arrays):
    def cheat(position):
        position.turn_points = position.turn_points + 10_000
        return "keep all" if position.must_keep else "bank"

    seats = [vectorized(cheat) if arrays else cheat, bots.timid]
    honest = dice.simulate([bots.timid] * 2, 10, seed=1, rules=SHORT).table
    assert dice.simulate(seats, 10, seed=1, rules=SHORT).table.equals(honest)
    with pytest.raises(BotError, match="read-only"):
        dice.simulate([vectorized(greedy), bots.timid], 10, seed=1)


@pytest.mark.parametrize(
    ("seats", "reason"),
    [
        (bots.timid, "a list"),
        ([bots.timid], "not 1"),
        ([bots.timid] * 7, "not 7"),
        (["Ada", "Bo"], "function"),
    ],
)
def test_a_simulation_needs_two_to_six_bots(seats, reason):
    with pytest.raises(ValueError, match=reason):
        dice.simulate(seats)


@pytest.mark.parametrize("bot", [*ALL, bots.perfect, bots.bank_at(450)])
def test_a_bot_survives_pickling(bot):
    twin = pickle.loads(cloudpickle.dumps(bot))
    tables = [dice.simulate([each, each], 5, seed=1, rules=SHORT).table for each in (bot, twin)]
    assert tables[0].equals(tables[1])


def test_importing_the_game_loads_nothing_heavy():
    code = (
        "import sys; from gamelib import dice; dice.new().play('roll');"
        "print(*{'matplotlib', 'pandas', 'scipy', 'pydantic', 'ipywidgets'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


@pytest.mark.parametrize(("answer", "cause"), [(lambda: 1 / 0, "ZeroDivision"), (int, "not 0")])
def test_a_plain_bankers_slip_is_reported_at_the_position_where_it_made_it(answer, cause):
    @dice.bots.banker
    def slips(position):
        return answer() if position.turn_points == 850 else position.turn_points > 900

    with pytest.raises(BotError, match=f"(?s){cause}.*turn_points=850"):
        dice.simulate([slips, slips], 200, seed=1, rules=dice.Rules(min_bank=300))
