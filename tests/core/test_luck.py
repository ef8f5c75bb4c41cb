import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from gamelib import Luck
from gamelib.core.luck import game_seeds

MANY = Luck.from_seed(np.arange(120_000))


def test_the_mixer_is_splitmix64():
    # The first output of the reference generator for these two seeds.
    assert Luck.from_seed(0).key == 0xE220A8397B1DCDAF
    assert Luck.from_seed(1234567).key == 6457827717110365317


@given(st.integers(0, 2**64 - 1), st.integers(-(10**6), 10**6), st.integers(0, 2**50))
def test_arrays_draw_what_integers_draw(seed, index, span):
    one, many = Luck.from_seed(seed), Luck.from_seed(np.array([seed], np.uint64))
    drawn = one.integer(-3, span, "x", index, 2)
    assert -3 <= drawn <= span
    assert many.integer(-3, np.array([span]), "x", index, 2).tolist() == [drawn]
    assert one.integer(-3, span, "x", np.array([index]), np.array([2])).tolist() == [drawn]


def _is_even(cells, count):
    return stats.chisquare(np.bincount(cells, minlength=count)).pvalue > 1e-4


def test_every_face_is_equally_likely_across_seeds_and_across_indices():
    assert _is_even(MANY.integer(0, 5, "die"), 6)
    assert _is_even(Luck.from_seed(1).integer(0, 5, "die", np.arange(120_000)), 6)


@pytest.mark.parametrize(
    "other",
    [
        lambda: MANY.integer(0, 5, "other", 1, 2),
        lambda: MANY.integer(0, 5, "die", 2, 1),
        lambda: MANY.integer(0, 5, "die", 1, 3),
        lambda: MANY.split("bot").integer(0, 5, "die", 1, 2),
        lambda: np.roll(MANY.integer(0, 5, "die", 1, 2), 1),
    ],
)
def test_draws_are_independent(other):
    assert _is_even(6 * MANY.integer(0, 5, "die", 1, 2) + other(), 36)


def test_chances_of_0_and_100_are_never_and_always():
    assert not MANY.chance(0).any()
    assert MANY.chance(100).all()
    assert MANY.chance(15).mean() == pytest.approx(0.15, abs=4 * (0.15 * 0.85 / 120_000) ** 0.5)


def test_every_order_of_a_shuffle_is_equally_likely():
    orders = ["".join(Luck.from_seed(1).shuffled("abc", "deal", deal)) for deal in range(3000)]
    assert _is_even(np.unique(orders, return_inverse=True)[1], 6)


def test_simulations_on_neighbouring_seeds_share_no_games():
    rows = np.arange(50_000)
    assert len({*game_seeds(1, rows).tolist(), *game_seeds(2, rows).tolist()}) == 100_000
