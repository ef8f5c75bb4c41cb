from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelib import IllegalMove, hammurabi
from gamelib.hammurabi import Orders

read = hammurabi.HAMMURABI.read_move


@pytest.mark.parametrize(
    "move",
    [
        "feed 2000 plant 10",
        "  PLANT  10\tFeed 2000 ",
        "feed 2,000, plant 10",
        "feed=2000; plant: 10",
        "feed ２０００ plant 10",
        Orders(feed=2000.0, plant=np.int64(10)),
        Orders(feed=np.array(2000), plant=10),
    ],
)
def test_orders_are_read_however_they_are_written(move):
    assert read(move) == Orders(buy=0, sell=0, feed=2000, plant=10)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("", "No orders"),
        ("feed lots", "whole number, in digits, not 'lots'"),
        ("feed 12.5", "whole number"),
        ("feed 2.000", "whole number"),
        ("feed 20,00", "whole number"),
        ("sell -3", "negative"),
        ("fed 20", "Did you mean feed"),
        ("feed plant 3", "feed needs a number"),
        ("feed 1 feed 2", "twice"),
        (Orders(feed=0.5), "whole number"),
        (Orders(feed=float("nan")), "whole number"),
        (None, "return"),
    ],
)
def test_bad_orders_are_refused_with_the_cause(move, cause):
    with pytest.raises(IllegalMove, match=cause):
        read(move)


@given(st.builds(Orders, *[st.integers(0, 10**12)] * 4))
def test_orders_read_back_from_their_text(orders):
    assert read(str(orders)) == orders


@given(st.lists(st.sampled_from([*Orders._fields, "1", "-2", "9" * 25]) | st.text(max_size=5)))
def test_any_text_is_played_or_refused(words):
    game = hammurabi.new(seed=1)
    with suppress(IllegalMove):
        game.play(" ".join(words))
    assert len(game.moves) == game.state.year - 1
