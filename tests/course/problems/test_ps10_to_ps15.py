"""Each problem's story is played out, or listed, with none of its formula."""

from itertools import combinations, count, product

import numpy as np
import pytest
from scipy import optimize, stats

import gamelib
from gamelib.course.lessons import find_plan
from tests.course.problems.checking import agrees_exactly, agrees_with_simulation

N = 200_000
FEW = 20_000


def happens(rng, percent, shape=N):
    return rng.random(shape) < np.asarray(percent) / 100


def walked(rng, step, start, is_over):
    """Where each of many walkers ends, and after how many steps."""
    states, steps = np.full(FEW, start), np.zeros(FEW)
    while (going := ~is_over(states)).any():
        states = np.where(going, step(states, 100 * rng.random(FEW)), states)
        steps += going
    return states, steps


class Simulated:
    def two_bridges(rng, north, south):
        stands = happens(rng, north)
        return stands[stands | happens(rng, south)]

    def moved_gem(rng, purse, gems, rubies):
        moved = rng.integers(10, size=N) < purse
        return moved[rng.integers(gems + 1, size=N) < rubies + moved]

    def uneven_chests(rng, left, middle):
        gold = rng.choice(3, N, p=np.array([left, middle, 100 - left - middle]) / 100)
        opened = np.where(gold == 0, rng.integers(1, 3, N), 3 - gold)
        return gold[opened == 2] == 1

    def second_opinion(rng, traps, rings, false):
        trap = happens(rng, traps)
        first, second, third = happens(rng, np.where(trap, rings, false), (3, N))
        return trap[first & second & ~third]

    def ramp(rng, reach, near, far):
        distance = rng.triangular(0, reach, reach, N)
        return (near < distance) & (distance < far)

    def underdog(rng, mean, sd, steady):
        return rng.normal(mean, sd, N) < rng.normal(60, steady, N)

    def elites(rng, rate, percent, minutes):
        return rng.binomial(rng.poisson(rate * minutes, N), percent / 100) >= 2

    def third_monster(rng, mean, number, seconds):
        return rng.exponential(mean, (number, N)).sum(axis=0) < seconds

    def rats_first(rng, rats, bats, count):
        return rng.exponential(rats, (count, N)).sum(axis=0) < rng.exponential(bats, N)

    def last_torch(rng, torches, mean):
        return rng.exponential(mean, (torches, N)).max(axis=0)

    def long_drought(rng, size, gap):
        bags = rng.permuted(np.tile(np.arange(size) == 0, (N, 2, 1)), axis=2)
        turns = bags.reshape(N, -1).nonzero()[1].reshape(N, 2)
        return turns[:, 1] - turns[:, 0] >= gap

    def shared_dice(rng, shared, yours, theirs):
        table, *own = (rng.integers(6, size=(n, 20, 5000)).sum(0) for n in (shared, yours, theirs))
        return [np.corrcoef(*two)[0, 1] for two in zip(*(table + own), strict=True)]

    def same_map(rng, first, second, r):
        z = rng.multivariate_normal([0, 0], [[1, r], [r, 1]], (20, 5000))
        return (z @ [first, -second]).std(axis=1)

    def longer_season(rng, games, r, longer):
        skill = rng.normal(0, (r / (1 - r) / games) ** 0.5, (20, 1, 2000))
        seasons = skill + rng.normal(size=(longer, 20, 2, 2000)).mean(axis=0)
        return [np.corrcoef(two)[0, 1] for two in seasons]

    def win_by_two(rng, you, rival):
        percent = 100 / (1 + 10 ** ((rival - you) / 400))
        lead, _ = walked(rng, lambda s, roll: s + np.sign(percent - roll), 0, lambda s: abs(s) == 2)
        return lead == 2

    def combo(rng, percent, length):
        return walked(rng, lambda s, roll: (s + 1) * (roll < percent), 0, lambda s: s == length)[1]

    def vault(rng, enters, leaves, returns):
        room, coins = np.full(FEW, "hall", "U5"), np.zeros(FEW)
        while (room != "home").any():
            roll, hall, vault = 100 * rng.random(FEW), room == "hall", room == "vault"
            coins += vault
            room[hall & (roll < enters)] = "vault"
            room[vault & (roll < returns)] = "hall"
            room[hall & (roll > 100 - leaves) | vault & (roll > 90)] = "home"
        return coins

    def forge(rng, first, second, third):
        def tried(level, roll):
            works = roll < np.array([first, second, third, 0])[level]
            return np.where(works, level + 1, np.maximum(level - 1, 0))

        return walked(rng, tried, 0, lambda level: level == 3)[1]

    def unseen_bug(rng, percent, testers, games):
        met = happens(rng, percent, (games, testers, FEW)).any(axis=0)
        return ~(met & happens(rng, 50, met.shape)).any(axis=0)

    def lucky_version(rng, versions, games, percent):
        return 100 * rng.binomial(games, 0.5, (versions, N)).max(axis=0) >= percent * games


class Exact:
    def two_dragons(cards, dragons):
        return np.mean([b < dragons for a, b in combinations(range(cards), 2) if a < dragons])

    def lost_records(goblins, trolls, overall):
        battles = np.linalg.solve([[1, 1], [goblins, trolls]], [1, overall])
        return battles[1] * trolls / (battles @ [goblins, trolls])

    def dice_pool(dice, face, hits):
        return stats.binom.sf(hits - 1, dice, len(range(face, 11)) / 10)

    def hidden_spread(mean, percent, high):
        return optimize.brentq(lambda sd: stats.norm.sf(high, mean, sd) - percent / 100, 1, 999)

    def handful(dice, sides, damage):
        die = np.arange(1, sides + 1)
        return stats.norm.sf(damage - 0.5, dice * die.mean(), dice**0.5 * die.std())

    def enough_arrows(mean, sd, health):
        return next(n for n in count(1) if stats.norm.sf(health, n * mean, sd * n**0.5) >= 0.975)

    def empty_rooms(empty, coins):
        mean = optimize.brentq(lambda mean: stats.poisson.pmf(0, mean) - empty / 100, 0.1, 9)
        return stats.poisson.sf(coins - 1, mean)

    def first_blood(first, wins, both):
        counts = [100 - first - wins + both, wins - both, first - both, both]
        return np.corrcoef(np.repeat(list(product((0, 1), repeat=2)), counts, axis=0).T)[0, 1]

    def elo_chain(first, second):
        def chance(gap):
            return 1 / (1 + 10 ** (-gap / 400))

        a, c = (
            optimize.brentq(lambda d, p=p: 100 * chance(d) - p, 0, 999) for p in (first, second)
        )
        return chance(a - c)

    def storm(worsens, clears, turns):
        chances = np.array([[100 - worsens, worsens], [clears, 100 - clears]]) / 100
        return np.linalg.matrix_power(chances, turns)[0, 1]

    def last_shots(shots, near, far):
        @gamelib.game
        class Shots:
            seats = 1
            points = 0
            taken = 0

            def moves(self):
                return [1, 2]

            def play(self, move, luck):
                self.taken += 1
                if luck.integer(1, 100) <= (near, far)[move - 1]:
                    self.points += move
                if self.points >= 5:
                    self.win()
                elif self.taken == shots:
                    self.lose()

        return gamelib.solve(Shots, progress=False).value

    def pay_to_throw(sides, cost):
        faces = np.arange(1, sides + 1)
        return optimize.brentq(lambda v: np.maximum(faces, v - cost).mean() - v, 0, sides)

    def fair_duel(first, target):
        def she_wins(other):
            return sum(((1 - first / 100) * (1 - other)) ** n * first for n in range(999))

        return optimize.brentq(lambda other: she_wins(other) - target, 0, 1)

    def even_gamble(safe, gain, loss):
        deck = [gain] * (safe + loss) + [-loss] * (gain - safe)
        assert np.mean(deck) == safe
        return np.std(deck)

    def enough_games(pilot, margin, wanted):
        return next(n for n in count(1) if margin * pilot**0.5 / n**0.5 <= wanted)

    def same_luck(games, gained, lost):
        return 196 * stats.sem(np.repeat([1, -1, 0], [gained, lost, games - gained - lost]), ddof=0)


@pytest.mark.parametrize(
    ("plan", "name"),
    [(f"ps{n}", problem.name) for n in range(10, 16) for problem in find_plan(f"ps{n}").exercises],
)
def test_the_answer_is_found_another_way(plan, name):
    if hasattr(Exact, name):
        agrees_exactly(plan, name, getattr(Exact, name), count=8)
    else:
        agrees_with_simulation(plan, name, getattr(Simulated, name))
