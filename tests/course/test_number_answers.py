from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelib.course import Number, Student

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
