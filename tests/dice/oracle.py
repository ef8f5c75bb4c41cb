"""The rules written out a second time, plainly and slowly, sharing no code with the package."""

from collections import Counter
from functools import cache
from itertools import combinations, product

from hypothesis import strategies as st

from gamelib import dice

house_rules = st.builds(
    dice.Rules,
    goal=st.sampled_from([300, 1000, 2000]),
    lucky_win=st.booleans(),
    three_pairs=st.sampled_from([0, 50, 750, 1500]),
    straight=st.sampled_from([0, 100, 1500]),
    four_and_pair=st.booleans(),
    extra_alike=st.sampled_from(["nothing", "add", "double"]),
    nothing_bonus=st.sampled_from([0, 500]),
    min_bank=st.sampled_from([0, 350]),
    opening=st.sampled_from([0, 500]),
    final_round=st.booleans(),
    head_start=st.sampled_from([0, 200]),
)


def table_game(*moves, players=2, **rules):
    game = dice.new(rules=dice.Rules(table_dice=True, **rules), players=players)
    for move in moves:
        game.play(move)
    return game


def combination(faces, rules):
    """The points of dice that are exactly one line of the scoring table."""
    shape, face = sorted(Counter(faces).values()), faces[0]
    triple = 1000 if face == 1 else 100 * face
    if shape == [1]:
        return {1: 100, 5: 50}.get(face, 0)
    if shape == [3]:
        return triple
    if shape in ([4], [5], [6]):
        extra = len(faces) - 3
        return triple * {"nothing": 0, "add": extra + 1, "double": 2**extra}[rules.extra_alike]
    if shape == [2, 2, 2] or (shape == [2, 4] and rules.four_and_pair):
        return rules.three_pairs
    return rules.straight if shape == [1] * 6 else 0


@cache
def best_sum(faces, rules):
    """The best way to split sorted dice into combinations; 0 if there is none."""
    sums = [combination(faces, rules)]
    for part in selections(faces) - {faces}:
        if first := combination(part, rules):
            rest = best_sum(tuple(sorted((Counter(faces) - Counter(part)).elements())), rules)
            sums.append(first + rest if rest else 0)
    return max(sums)


def selections(faces):
    return {part for size in range(1, len(faces) + 1) for part in combinations(faces, size)}


@cache
def sorted_throws(count):
    return Counter(tuple(sorted(throw)) for throw in product(range(1, 7), repeat=count))


@cache
def offers(count, rules):
    """{"lucky" or a set of (points, dice left): its chance}; the empty set is a bust."""
    chances = Counter()
    for throw, ways in sorted_throws(count).items():
        found = {(best_sum(part, rules), count - len(part) or 6) for part in selections(throw)}
        found = frozenset(option for option in found if option[0])
        if count == 6 and not found and rules.nothing_bonus:
            found = frozenset({(rules.nothing_bonus, 6)})
        is_lucky = rules.lucky_win and count == 6 and len(set(throw)) == 1
        chances["lucky" if is_lucky else found] += ways / 6**count
    return chances


def turn_worth(rules, banked, bust, stop):
    """The worth of a turn's first throw. `banked(points)` is None where banking is not allowed."""

    @cache
    def best(held, count):
        if held >= stop:
            return banked(held)
        return max(rolled(held, count), banked(held) or 0)

    def rolled(held, count):
        return sum(
            chance
            * (1 if found == "lucky" else max((best(held + p, n) for p, n in found), default=bust))
            for found, chance in offers(count, rules).items()
        )

    for held in range(stop, 0, -50):  # from the top, to keep the recursion shallow
        best(held, 6)
    return rolled(0, 6)
