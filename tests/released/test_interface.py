from importlib import import_module

import pytest

from tests.released.interface import broken_promises, interface, public_modules, released


@pytest.fixture(scope="module")
def current():
    return interface()


def test_no_released_name_argument_or_flag_has_gone(current):
    assert broken_promises(released(), current) == []


def test_what_is_public_is_on_record(current):
    assert sorted(current - released()) == [], "run: python -m tests.released.interface"


@pytest.mark.parametrize("name", public_modules())
def test_a_public_module_has_all_that_it_exports(name):
    module = import_module(name)
    assert [export for export in module.__all__ if not hasattr(module, export)] == []


@pytest.mark.parametrize(
    "line",
    [
        "gamelib.dice.charts.games",
        "gamelib.simulate(workers=)",
        "gamelib.dice.new(seed) has place 0",
        "gamelib.compare -> difference",
        "$ gamelib grade(--roster)",
    ],
)
def test_the_check_notices_a_loss(current, line):
    assert broken_promises(released(), current - {line}) == [line]


def test_the_check_notices_a_new_argument_without_a_default(current):
    line = "gamelib.dice.new(colour) is needed"
    assert broken_promises(released(), current | {line}) == [line]
