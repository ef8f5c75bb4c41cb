import numpy as np
from scipy import stats

from tests.course.problems.checking import agrees_exactly, agrees_with_simulation

N = 200_000


def test_still_waiting():
    def waited(rng, percent, missed, monsters):
        waits = rng.geometric(percent / 100, N)
        return waits[waits > missed] <= monsters

    agrees_with_simulation("ps06", "still_waiting", waited)


def test_rising_chance():
    def waited(rng, percent, step):
        drops = rng.integers(100, size=(N, 51), dtype=np.int8) < percent + step * np.arange(51)
        return drops.argmax(axis=1) + 1

    agrees_with_simulation("ps06", "rising_chance", waited)


def test_sword_and_shield():
    def waited(rng, sword, shield):
        drops = rng.integers(100, size=(20_000, 1000), dtype=np.int8)
        firsts = (drops < sword).argmax(axis=1), (drops >= 100 - shield).argmax(axis=1)
        return np.maximum(*firsts) + 1

    agrees_with_simulation("ps06", "sword_and_shield", waited)


def test_stopped_early():
    def by_scipy(first, stopped, second):
        watched = [100] * stopped + [200] * (200 - first - stopped - second)
        lives = stats.CensoredData([50] * first + [150] * second, right=watched)
        return stats.ecdf(lives).sf.evaluate(200)

    agrees_exactly("ps06", "stopped_early", by_scipy)


def test_guard():
    def settled(wakes, tires, dozes):
        leaving = np.diag([wakes, tires, dozes]) / 100
        return np.linalg.matrix_power(np.eye(3) - leaving + np.roll(leaving, 1, axis=1), 999)[1, 0]

    agrees_exactly("ps06", "guard", settled)


def test_long_fight():
    def solved(health, up, down, goal):
        inner = goal - 1
        flows = (up + down) * np.eye(inner) - up * np.eye(inner, k=1) - down * np.eye(inner, k=-1)
        return np.linalg.solve(flows, up * np.eye(inner)[-1])[health - 1]

    agrees_exactly("ps06", "long_fight", solved)
