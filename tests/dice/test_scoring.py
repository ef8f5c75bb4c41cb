from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings

from gamelib import dice
from gamelib.dice import Rules
from tests.dice import oracle


@pytest.mark.parametrize(
    ("faces", "rules", "points"),
    [
        ("1", {}, 100),
        ("5", {}, 50),
        ("115", {}, 250),
        ("111", {}, 1000),
        ("666", {}, 600),
        ("1111", {}, 1100),
        ("222333", {}, 500),
        ("2222", {}, 0),
        ("12", {}, 0),
        ("", {}, 0),
        ("223344", {}, 750),
        ("115544", {}, 750),
        ("654321", {}, 1500),
        ("222233", {}, 0),
        ("222222", {}, 400),
        ("222233", {"four_and_pair": True}, 750),
        ("111155", {"four_and_pair": True}, 1200),
        ("223344", {"three_pairs": 0}, 0),
        ("123456", {"straight": 0}, 0),
        ("2222", {"extra_alike": "add"}, 400),
        ("22222", {"extra_alike": "add"}, 600),
        ("222222", {"extra_alike": "add"}, 800),
        ("22222", {"extra_alike": "double"}, 800),
        ("111111", {"extra_alike": "double"}, 8000),
        ("223346", {"nothing_bonus": 500}, 500),
        ("22346", {"nothing_bonus": 500}, 0),
        ("223341", {"nothing_bonus": 500}, 0),
    ],
)
def test_a_selection_scores_the_best_sum_that_uses_every_die(faces, rules, points):
    assert dice.score(map(int, faces), Rules(**rules)) == points


@settings(max_examples=8)
@given(oracle.house_rules)
def test_every_selection_scores_as_a_search_through_all_splits_says(rules):
    rules = rules.but(nothing_bonus=0)
    for count in range(1, 7):
        for faces in oracle.sorted_throws(count):
            assert dice.score(faces, rules) == oracle.best_sum(faces, rules), faces


def test_the_best_score_leaves_out_the_dice_that_do_not_score():
    assert dice.best_score(np.array([2, 2, 2, 2, 5, 6])) == 250
    assert dice.best_score([2, 2, 3, 3, 4, 6]) == 0
    assert dice.best_score([2, 2, 3, 3, 4, 6], Rules(nothing_bonus=500)) == 500


def test_the_busts_among_all_throws():
    busts = [dice.bust_chance(n) * 6**n for n in range(1, 7)]
    assert busts == [4, 16, 60, 204, 600, 1080]
    assert dice.bust_chance(6, Rules(three_pairs=0)) == Fraction(1440, 6**6)
    assert dice.bust_chance(6, Rules(nothing_bonus=50)) == 0
    assert isinstance(dice.bust_chance(6, Rules(nothing_bonus=50)), Fraction)


def test_the_combinations_among_the_throws_of_six():
    marked = Rules(straight=9000, three_pairs=9500)
    kinds = Counter()
    for throw, ways in oracle.sorted_throws(6).items():
        game_ends = oracle.table_game(f"roll {throw}").over
        no_singles = all(throw.count(face) == 3 for face in throw)
        kinds["alike" if game_ends else "triples" if no_singles else dice.score(throw, marked)] += (
            ways
        )
    assert [kinds[kind] for kind in (9000, 9500, "triples", "alike")] == [720, 1800, 300, 6]


@pytest.mark.parametrize("count", range(1, 5))
def test_a_score_distribution_counts_every_throw(count):
    throws = [tuple(sorted(throw)) for throw in product(range(1, 7), repeat=count)]
    best = Counter(max(oracle.best_sum(s, Rules()) for s in oracle.selections(t)) for t in throws)
    assert dice.score_distribution(count) == {p: Fraction(n, 6**count) for p, n in best.items()}


def test_six_alike_count_by_their_points_in_a_distribution():
    chances = dice.score_distribution(6)
    assert sum(chances.values()) == 1
    assert chances[2000] == Fraction(1, 6**6)


def test_every_face_of_every_die_comes_up_equally_often():
    throws = np.array(dice.sample_throws(6, 60_000, seed=1))
    error = (60_000 * 1 / 6 * 5 / 6) ** 0.5
    for die in throws.T:
        assert abs(np.bincount(die, minlength=7)[1:] - 10_000).max() < 4 * error
    assert abs(np.corrcoef(throws.T) - np.eye(6)).max() < 4 / 60_000**0.5


def test_a_longer_sample_begins_with_the_shorter():
    assert dice.sample_throws(3, 50, seed=2)[:5] == dice.sample_throws(3, 5, seed=2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: dice.score([1, 7]), "from 1 to 6, not 7"),
        (lambda: dice.score([1] * 7), "at most 6 dice, not 7"),
        (lambda: dice.score("115"), "as a list"),
        (lambda: dice.score(1), "as a list"),
        (lambda: dice.score([1], {"goal": 5}), "dice.Rules"),
        (lambda: dice.bust_chance(0), "from 1 to 6, not 0"),
        (lambda: dice.bust_chance(7), "from 1 to 6, not 7"),
        (lambda: dice.sample_throws(6, 10**9), "2,000,000"),
        (lambda: Rules(goal=0), "goal"),
        (lambda: Rules(goal=10**9), "100,000"),
        (lambda: Rules(three_pairs=725), "three_pairs.*steps of 50"),
        (lambda: Rules(min_bank=-50), "min_bank"),
        (lambda: Rules(extra_alike="triple"), "extra_alike"),
        (lambda: Rules(goal=500, head_start=500), "less than the goal of 500"),
        (lambda: Rules(strait=0), "Did you mean straight"),
    ],
)
def test_nonsense_is_refused_with_the_reason(call, message):
    with pytest.raises(ValueError, match=message):
        call()
