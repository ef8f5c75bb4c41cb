"""The binomial chances that several problem sets ask for."""

from math import comb


def exactly(k: int, n: int, p: float) -> float:
    return comb(n, k) * p**k * (1 - p) ** (n - k)


def at_least(k: int, n: int, p: float) -> float:
    return sum(exactly(count, n, p) for count in range(k, n + 1))
