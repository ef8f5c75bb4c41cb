import pytest

from gamelib import dice, rogue

JOINED = ["می\u200cخواهم", "👩\u200d🚀"]


@pytest.mark.parametrize("name", JOINED)
def test_a_name_may_hold_a_zero_width_joiner(name):
    assert rogue.World.parse(f"title: {name}\n[{name}]\n.@.").title == name
    assert dice.new(players=[name, "Ada"]).state.name == name


@pytest.mark.parametrize(("name", "cause"), [("a\0b", "control"), ("x" * 31, "1 to 30")])
def test_a_title_that_cannot_be_shown_is_refused(name, cause):
    with pytest.raises(ValueError, match=cause):
        rogue.World.parse(f"title: {name}\n.@.")
