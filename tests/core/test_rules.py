import pickle
from dataclasses import FrozenInstanceError, replace

import numpy as np
import pytest
from IPython.lib.pretty import pretty

from gamelib import BaseRules, hammurabi, rule
from gamelib.hammurabi import Rules


class Beast(BaseRules):
    health: int = rule(5, "hit points", 1, 99)
    venom: int = rule(77, "a secret", 0, 99, hidden=True)


class Zoo(BaseRules):
    snake: Beast = rule(Beast(), "the snake")
    prize: int = rule(100, "points", 0, 1000, step=50)
    pity: int | None = rule(None, "kills until a sure drop", 1, 20)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("years", 0),
        ("years", "ten"),
        ("years", 2.5),
        ("years", True),
        ("years", None),
        ("people", 10**400),
        ("plague_percent", 101),
        ("plague_percent", float("nan")),
        ("price", (26, 17)),
        ("price", 20),
        ("price", (1, 2, 3)),
        ("grading", "neither"),
        ("plague", 3),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_value_or_an_unknown_field_is_named(field, value):
    with pytest.raises(ValueError, match=field):
        Rules(**{field: value})
    with pytest.raises(ValueError, match=field):
        replace(Rules(), **{field: value})


def test_a_misspelt_field_gets_the_nearest():
    with pytest.raises(ValueError, match="Did you mean plague_percent"):
        Rules(plage_percent=3)


def test_values_are_stored_in_their_declared_types():
    rules = Rules(years=np.int64(3), grain=1e6, price=[1, 2])
    assert [type(v) for v in (rules.years, rules.grain, rules.price)] == [int, int, tuple]
    assert pickle.loads(pickle.dumps(rules)) == rules


def test_rules_are_frozen():
    with pytest.raises(FrozenInstanceError):
        Rules().years = 3


def test_hidden_values_are_masked_everywhere_but_can_be_read():
    rules = Rules(max_arrivals=4321)
    game = hammurabi.new(1, rules)
    city = hammurabi.City(1, 1, 1, 1, 1, rules)
    shown = [
        rules,
        rules.table(),
        game,
        game.state,
        city,
        hammurabi.simulate(lambda c: "feed 0", 1),
    ]
    for show in (repr, str, pretty):
        assert not any("4321" in show(thing) for thing in shown)
    assert rules.table(reveal=True).loc["max_arrivals", "value"] == rules.max_arrivals == 4321


def test_groups_steps_and_optional_rules():
    assert Zoo().but({"snake.health": 9}, pity=3) == Zoo(snake=Beast(health=9), pity=3)
    assert Zoo().table().loc["snake.venom", "value"] == "?"
    assert "77" not in repr(Zoo())
    with pytest.raises(ValueError, match=r"prize.*steps of 50"):
        Zoo(prize=75)
    with pytest.raises(ValueError, match="snake: health"):
        Zoo(snake={"health": 0})
