from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelib.course import Mistake, Number, Student

STUDENT = Student("A student")


def verdict(answer, truth, **options):
    exercise = Number(name="x", question="", hint="", answer=lambda: truth, **options)
    return exercise.judge(exercise.record(answer, STUDENT), STUDENT)


@pytest.mark.parametrize(
    "answer",
    [
        *(Fraction(4, 9), 4 / 9, 0.44, 0.444, 0.4444, 44.4, Decimal("0.444")),
        *(np.float32(4 / 9), np.array([4 / 9]), pd.Series([4 / 9])),
        *("4/9", " 16 / 36 ", "4 in 9", "44.4%", "44,4 %", "44 percent", "0,444", ".444", "≈0.44"),
        *("4.44e-1", "0.444.", "44%.", "４/９"),
    ],
    ids=str,
)
def test_every_fair_form_of_four_ninths_is_right(answer):
    assert verdict(answer, Fraction(4, 9), chance=True).right


@pytest.mark.parametrize(
    "answer", [0.45, 0.43, 0.446, "5/9", "445/999", "4.44%", -4 / 9, True, "4/0", "", 444], ids=str
)
def test_what_is_not_four_ninths_is_wrong(answer):
    assert not verdict(answer, Fraction(4, 9), chance=True).right


@pytest.mark.parametrize(
    "answer", [2401, 2401.0, np.int64(2401), "2,401", "2 401", "2.401", "2'401"]
)
def test_every_fair_form_of_a_count_is_right(answer):
    assert verdict(answer, 2401, exact=True).right


def test_a_count_allows_no_rounding():
    assert not verdict(2400, 2401, exact=True).right
    assert "whole number" in verdict(28.43, 29, exact=True).message


def test_a_rounded_count_is_asked_for_in_full():
    for answer, truth in [(2220, 2223), ("1.26e6", 1_261_260), ("1,260,000", 1_261_260)]:
        right, message = verdict(answer, truth, exact=True)
        assert not right
        assert "counts in full" in message
    assert "in full" not in verdict(2222, 2223, exact=True).message


def test_percentage_points_may_carry_a_percent_sign():
    for answer in ("1.84%", 1.84):
        assert verdict(answer, 1.8412, percentage_points=True).right
    for answer in ("184%", 0.0184):
        assert not verdict(answer, 1.8412, percentage_points=True).right


def test_one_digit_is_asked_for_more():
    assert verdict(0.4, Fraction(4, 9)) == (False, "Close. Give at least two significant digits.")


def test_a_tiny_chance_is_not_rounded_to_nothing():
    assert verdict("0.013%", Fraction(1, 7776), chance=True).right
    assert not verdict(0, Fraction(1, 7776), chance=True).right
    assert not verdict("1/7775", Fraction(1, 7776), chance=True).right


def test_a_simulated_estimate_is_right_only_where_it_is_allowed():
    assert verdict(0.4391, Fraction(4, 9), within=0.01).right
    assert not verdict(0.4391, Fraction(4, 9)).right


@given(st.floats(1e-6, 1e9), st.integers(2, 8))
def test_any_number_rounded_to_two_or_more_digits_is_right(truth, digits):
    assert verdict(float(f"{truth:.{digits}g}"), truth).right


@given(st.text("0123456789.,/%e-+ _'in½", max_size=30) | st.text())
def test_any_text_gets_a_verdict(text):
    assert verdict(text, Fraction(4, 9), chance=True).message


@pytest.mark.parametrize("answer", [1.708, np.float64(1.708), Decimal("1.708")], ids=repr)
def test_a_number_that_is_not_text_has_one_reading(answer):
    mistakes = [Mistake(lambda: 1.7078, "That is for one acre.")]
    assert verdict(answer, 1707.8, mistakes=mistakes) == (False, "That is for one acre.")
    assert verdict(answer, 1.7078).right
    assert not verdict(answer, 1708, exact=True).right


@pytest.mark.parametrize(
    "answer",
    ["0.4400", "0.440", "44.0%", Decimal("0.4400"), "11/25", Fraction(11, 25), "111/250"],
    ids=repr,
)
def test_every_digit_that_is_written_counts_and_a_fraction_is_exact(answer):
    right, message = verdict(answer, Fraction(4, 9), chance=True)
    assert (right, "must be exact" in message) == (False, True)


@pytest.mark.parametrize(
    ("answer", "truth"),
    [("0.20", 0.197), ("0.500", Fraction(1, 2)), ("1700", 1708), ("2/8", Fraction(1, 4))],
)
def test_zeros_and_fractions_that_are_true_are_right(answer, truth):
    assert verdict(answer, truth).right


@pytest.mark.parametrize(
    ("kept", "truth"), [("0.4400", 4 / 9), ("11/25", Fraction(4, 9)), ("1.708", 1708)]
)
def test_what_the_first_release_kept_as_right_stays_right(kept, truth):
    assert Number(name="x", question="", hint="", answer=lambda: truth).judge(kept, STUDENT).right


@pytest.mark.parametrize(
    "answer",
    [
        *("1.29 × 10^-4", "1.29x10^-4", "1.29 * 10**-4", "1,29·10⁻⁴", "1.29 X 10^(−4)"),
        *(r"1.29 \times 10^{-4}", "1.29 × 10^-2 %", "1.29E-04"),
    ],
)
def test_scientific_notation_is_read_as_it_is_written_on_paper(answer):
    assert verdict(answer, Fraction(1, 7776), chance=True).right
    assert not verdict(answer, Fraction(10, 7776), chance=True).right


@pytest.mark.parametrize(
    ("answer", "truth"), [("3½", 3.5), ("3 1/2", 3.5), ("½", 0.5), ("10^-3", 0.001)]
)
def test_mixed_numbers_and_bare_powers_are_read(answer, truth):
    assert verdict(answer, truth).right
