"""Hypothesis strategies that damage a good file."""

import json

from hypothesis import strategies as st

_JUNK = st.sampled_from(
    [None, True, -1, 0, 1, 7, 10**6, 10**30, 1.5, float("inf"), "", "x", "李", [], [[]], [0], {}]
)


@st.composite
def damaged_json(draw, text):
    """The document with one value, at any depth, replaced or removed."""
    document = parent = json.loads(text)
    while True:
        key = draw(
            st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent)))
        )
        if not (isinstance(parent[key], dict | list) and parent[key] and draw(st.integers(0, 5))):
            break
        parent = parent[key]
    if draw(st.integers(0, 4)):
        parent[key] = draw(_JUNK)
    else:
        del parent[key]
    return json.dumps(document)
