import math
import random
from dataclasses import dataclass, field, replace
from fractions import Fraction

import icepool
import pytest

import gamelib
from gamelib import asks_for, dice, exact, hammurabi, random_bot, search_bot, solve
from tests.design.tables import ENDS, At, chances_of_ends, game, policies, table_game, worth
from tests.released import pig


def go(state):
    return "go"


def close(number):
    return pytest.approx(float(number), rel=1e-10, abs=1e-300)


def random_table(seed):
    rng = random.Random(seed)
    size = rng.randint(1, 5)
    percents = [100, 100, 100, 50, 50, 30] + [1e-14, 1e-7, 99.9999999] * (seed % 2)
    places = [*range(size)] * rng.randint(1, 3) + [*ENDS]

    def move():
        return rng.choice(percents), rng.choice(places), rng.choice(places)

    return [(rng.randint(0, 1), [move() for _ in range(rng.randint(1, 3))]) for _ in range(size)]


def policy_of(best, table):
    return tuple(int(best.bot(At(place))) for place in range(len(table)))


def agrees_with_brute_force(seed):
    table = random_table(seed)
    ends = {policy: chances_of_ends(table, policy) for policy in policies(table)}
    worths = {policy: worth(table, policy) for policy in ends}

    def against(policy, seat):
        own = [place for place, (mover, _) in enumerate(table) if mover == seat]
        return [w for other, w in worths.items() if all(other[n] == policy[n] for n in own)]

    value, duel = max(min(against(policy, 0)) for policy in ends), table_game(table, 2)
    assert solve(duel, fractions=True).value == value
    best = solve(duel)
    assert best.value == close(value)
    played = policy_of(best, table)
    assert float(min(against(played, 0))) == close(value)
    assert float(max(against(played, 1))) == close(value)

    solo = table_game(table, 1)
    for minimize, pick in ((False, max), (True, min)):
        best = solve(solo, "red", minimize=minimize)
        assert best.value == close(pick(chances["red"] for chances in ends.values()))
        assert best.value == close(ends[policy_of(best, table)]["red"])
        try:
            best = solve(solo, "place", minimize=minimize)
        except ValueError as refusal:
            assert "never end" in str(refusal)  # noqa: PT017
        else:
            ending = [policy for policy in ends if not ends[policy]["unfinished"]]
            assert best.value == close(pick(worths[policy] for policy in ending))
            assert exact(solo, best.bot).mean("place") == close(best.value)

    policy = random.Random(seed).choice(list(ends))
    for fractions in (True, False):
        odds = exact(solo, lambda state: policy[state.place], fractions=fractions)
        for end, chance in ends[policy].items():
            assert odds.share(end) == (chance if fractions else close(chance))


@pytest.mark.parametrize("seed", range(120))
def test_small_random_games_agree_with_brute_force(seed):
    agrees_with_brute_force(seed)


@pytest.mark.parametrize("seed", range(0, 16, 2))
def test_random_bots_agree_with_simulate(seed):
    duel, bots = table_game(random_table(seed), 2), [random_bot] * 2
    odds, runs = (
        exact(duel, bots, max_moves=6),
        gamelib.simulate(duel, bots, 600, seed=1, max_moves=6),
    )
    for end in (*ENDS, "unfinished"):
        p = odds.share(end)
        assert abs(runs.share(end).estimate - p) <= 4 * math.sqrt(p * (1 - p) / 600) + 1e-12


def test_a_dice_sum_agrees_with_icepool():
    def step(state, move, luck):
        return At(sum(sorted(luck.integer(1, 6) for _ in range(4))[1:]), "won")

    odds, die = exact(game(step), go, fractions=True), icepool.d6.highest(4, 3)
    assert odds.distribution("place").to_dict() == {n: die.probability(n) for n in die.outcomes()}
    assert odds.mean("place") == die.mean()
    assert "exact mean 12.24" in repr(odds.plot("place"))


def test_an_endless_tail_is_cut_and_its_mean_is_whole():
    waiting = game(lambda s, move, luck: At(0, "won" if luck.chance(100 / 6) else None))
    assert exact(waiting, go, fractions=True).mean("moves") == 6
    lengths = exact(waiting, go).distribution("moves")
    assert lengths[3] == close(Fraction(25, 216))
    assert 1e-13 < 1 - lengths.sum() < 1.01e-12
    assert solve(waiting, "moves", minimize=True, fractions=True).value == 6


def test_a_run_of_eighty_heads_comes_at_last():
    def step(state, move, luck):
        if move == "quit":
            return At(0, "won" if luck.chance(50) else "lost")
        run = state.place + 1 if luck.chance(50) else 0
        return At(run, "won" if run == 80 else None)

    heads = game(step, moves=("quit", "go"))
    odds = exact(heads, go)
    assert (odds.share("won"), odds.mean("moves")) == (close(1), close(2**81 - 2))
    assert solve(heads, "won").value == close(1)
    with pytest.raises(ValueError, match="too many to follow"):
        odds.distribution("moves")


def test_a_large_knot_of_states_is_solved():
    def step(state, move, luck):
        if luck.chance(10):
            return At(0, "won" if luck.chance(30) else "lost")
        return At((state.place * 7 + luck.integer(0, 2)) % 4001)

    odds = exact(game(step), go)
    assert (odds.share("won"), odds.mean("moves")) == (close(0.3), close(10))
    assert solve(game(step), "won").value == close(0.3)


def test_endless_play_is_unfinished_and_has_no_final_measure():
    stuck = game(lambda s, m, luck: s if s.place else At(1, "won" if luck.chance(25) else None))
    odds = exact(stuck, go)
    assert (odds.share("unfinished"), odds.mean("moves")) == (0.75, math.inf)
    with pytest.raises(ValueError, match="never end"):
        odds.mean("place")
    assert exact(game(lambda s, m, luck: s), go).share("unfinished") == 1


def test_with_a_pass_the_fewest_moves_exist_and_the_most_do_not():
    def step(state, move, luck):
        return state if move == "pass" else At(0, "won" if luck.chance(25) else None)

    passing = game(step, moves=("pass", "go"))
    assert solve(passing, "moves", minimize=True).values(At(0)) == {"pass": 5, "go": 4}
    with pytest.raises(ValueError, match="as long as they like"):
        solve(passing, "moves")


def one_move(draw, **fields):
    return game(lambda state, move, luck: At(draw(luck), "won"), **{"fresh_luck": False} | fields)


@pytest.mark.parametrize(
    ("draw", "values"),
    [
        (lambda luck: luck.integer(1, 2, "a") - luck.integer(1, 2, "a", 0), 1),
        (lambda luck: luck.integer(1, 2, "a") - luck.integer(1, 2, "a", 0, 1), 3),
        (lambda luck: luck.split("s").integer(1, 2) - luck.split("s", 0).integer(1, 2), 1),
        (lambda luck: luck.split("s").integer(1, 2) - luck.integer(1, 2), 3),
        (lambda luck: luck.shuffled([1, 2, 3], "a")[0] - luck.shuffled([1, 2, 3], "a")[0], 1),
        (lambda luck: int("".join(luck.shuffled("1234"))), 24),
    ],
)
def test_the_same_label_and_indices_are_the_same_draw(draw, values):
    chances = exact(one_move(draw), go).distribution("place")
    runs = gamelib.simulate(one_move(draw), go, 300, seed=1)
    assert len(chances) == values
    assert set(chances.index) == set(runs.table["place"])


@dataclass(frozen=True)
class Forgetful:
    turns: int = field(default=0, compare=False)
    outcome: object = None


def explode(luck):
    return 6 + explode(luck) if luck.chance(10) else 1


def twice(state, move, luck):
    return At(state.place + luck.integer(1, 2, "die"), "won" if state.place else None)


private_random = random.Random(1)


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        (one_move(lambda luck: luck.uniform() < 0.5), "continuous"),
        (one_move(lambda luck: luck.bits("a") % 2), "raw"),
        (one_move(lambda luck: luck.integer(1, 6) + luck.integer(1, 8)), "two ranges"),
        (one_move(lambda luck: luck.chance(10) + luck.chance(20)), "two ranges"),
        (one_move(lambda luck: luck.shuffled([1, 2])[0] + luck.integer(1, 2, "", 1)), "two ranges"),
        (
            one_move(lambda luck: luck.integer(1, 2), start=lambda k: At(k.integer(1, 2))),
            "two moves",
        ),
        (game(twice, fresh_luck=False), "two moves"),
        (one_move(lambda luck: luck.shuffled(range(52))[0]), "when it is turned"),
        (one_move(lambda luck: luck.integer(1, 10**9)), "too many ways"),
        (one_move(explode, fresh_luck=True), "for ever"),
        (one_move(lambda luck: [1]), "hashed, because `place`"),
        (one_move(lambda luck: random.random() < 1e-9), "`random`"),
        (one_move(lambda luck: private_random.randint(1, 2)), "`random`"),
        (one_move(lambda luck: 1, start=lambda luck: Forgetful()), "compare=False"),
        (game(lambda s, m, luck: At(s.place + 1)), "growing is `place`.*simulate"),
    ],
)
def test_what_cannot_be_exact_is_refused(kind, cause):
    with pytest.raises(ValueError, match=cause):
        exact(kind, go, max_states=500)
    with pytest.raises(ValueError, match=cause):
        solve(kind, "won", max_states=500)


def test_the_released_pig_is_refused_for_its_counter_unless_it_is_cut_short():
    bots, rules = [pig.hold_at(6)] * 2, pig.Rules(goal=6)
    with pytest.raises(ValueError, match="growing is `rolls`"):
        exact(pig.PIG, bots, rules=rules, max_states=3000)
    assert exact(pig.PIG, bots, rules=rules, max_moves=2).share(0) == close(1 / 6)
    with pytest.raises(ValueError, match="2 bots"):
        exact(pig.PIG, bots[0], rules=rules)


def test_solve_and_search_refuse_to_cheat_and_solve_takes_two_seats_at_most():
    kind = one_move(lambda luck: 1)
    with pytest.raises(ValueError, match="3 seats"):
        solve(replace(kind, seats=3))
    with pytest.raises(ValueError, match="when it is turned"):
        solve(replace(kind, hidden=True))
    with pytest.raises(ValueError, match="when it is turned"):
        gamelib.simulate(replace(kind, hidden=True), search_bot(5), 1)


def test_a_bots_coins_are_counted():
    kind = game(lambda state, move, luck: At(0, move), moves=("won", "lost"))
    bot = asks_for("luck")(lambda s, luck: "won" if luck.chance(50) and luck.chance(50) else "lost")
    assert exact(kind, bot, fractions=True).share("won") == Fraction(1, 4)


def test_search_takes_the_better_odds_and_never_sees_the_games_luck():
    def step(state, move, luck):
        side = "heads" if luck.chance(30, "coin") else "tails"
        return At(0, "won" if move == side else "lost")

    guess = game(step, moves=("heads", "tails"), fresh_luck=False)
    won = gamelib.simulate(guess, search_bot(60), 200, seed=1).share("won").estimate
    assert abs(won - 0.7) < 4 * math.sqrt(0.21 / 200)


def test_one_year_of_hammurabi_agrees_with_simulate():
    rules, bot = hammurabi.Rules(years=1, price=(20, 21), rats_percent=1), hammurabi.bots.steward
    odds, runs = (
        exact(hammurabi, bot, rules=rules),
        hammurabi.simulate(bot, 40_000, seed=1, rules=rules),
    )
    for name in ("people", "grain", "plagues"):
        estimate, low, high = runs.mean(name)
        assert abs(odds.mean(name) - estimate) < high - low
    assert "exact mean" in repr(runs.plot(odds, "grain"))


def test_ten_thousand_is_refused_in_words():
    with pytest.raises(ValueError, match="simulate"):
        exact(dice, [dice.bots.timid] * 2, max_states=2000)
    with pytest.raises(ValueError, match="simulate"):
        solve(dice, max_states=2000)
