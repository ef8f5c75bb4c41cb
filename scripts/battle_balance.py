"""Choose Battle's free numbers, and make the payoff matrix that ships with the course.

python scripts/battle_balance.py search [STEPS]    climb from today's health and defence
python scripts/battle_balance.py matrix            write data/battle/payoffs.json
python scripts/battle_balance.py ladder            each computer player against those below
"""

import json
import sys
from itertools import combinations
from pathlib import Path

import numpy as np

from gamelib import Luck
from gamelib.battle import Rules, balance, bots, simulate
from gamelib.storage.save_format import plain

MATRIX = Path(__file__).parent.parent / "data" / "battle" / "payoffs.json"
BATTLES_EACH_WAY = 100
SEED = 2024

# Each free number, with the sizes of step to try and the least that it may be.
FREE = {
    "peasant.health": ((1, 2), 2),
    "footman.health": ((1, 2, 4), 2),
    "archer.health": ((1,), 2),
    "griffon.health": ((2, 4, 6), 2),
    "footman.defence": ((1,), 0),
    "archer.defence": ((1,), 0),
    "griffon.defence": ((1,), 0),
}


def merit(payoffs: balance.Payoffs) -> float:
    """High when even the safest army has a clear counter, and no creature is neglected."""
    others = payoffs.matrix + np.eye(len(payoffs.armies))
    safest = np.sort(others, axis=1)[:, :2].mean(axis=1).max()
    return (0.5 - safest) + 2 * np.minimum(list(payoffs.spending.values()), 0.15).sum()


def summary(payoffs: balance.Payoffs) -> str:
    numbers = {name: payoffs.rules.entry(name).value for name in FREE}
    spending = ", ".join(f"{name} {share:.0%}" for name, share in payoffs.spending.items())
    mix = ", ".join(f"{army.letters} {p:.0%}" for army, p in payoffs.equilibrium.items())
    return (
        f"merit {merit(payoffs):.3f} {numbers}\n  gold: {spending}\n  mix: {mix}\n"
        f"  dominant: {payoffs.dominant}; first mover {payoffs.first_mover:.1%}"
    )


def search(steps: int, rules: Rules) -> None:
    luck, best = Luck.from_seed(SEED), balance.payoffs(2, rules=rules, seed=SEED)
    print(summary(best), flush=True)
    for step in range(steps):
        changes = {}
        for name in luck.shuffled(FREE, "names", step)[:2]:
            sizes, least = FREE[name]
            change = luck.choice([*sizes, *(-size for size in sizes)], name, step)
            changes[name] = max(best.rules.entry(name).value + change, least)
        tried = balance.payoffs(2, rules=best.rules.but(changes), seed=SEED)
        if merit(tried) > merit(best):
            best = tried
            print(f"step {step}: {summary(best)}", flush=True)


def matrix() -> None:
    payoffs = balance.payoffs(BATTLES_EACH_WAY, seed=SEED)
    fields = {
        "format": "gamelib-battle-payoffs",
        "version": 1,
        "about": "Simulated, tactician against tactician: python scripts/battle_balance.py matrix",
        "seed": SEED,
        "n": payoffs.n,
        "rules": plain(payoffs.rules, Rules),
        "armies": [army.letters for army in payoffs.armies],
        "first_movers_half_points": np.rint(2 * payoffs.n * payoffs.moving_first)
        .astype(int)
        .tolist(),
    }
    lines = (f' "{name}": {json.dumps(value)}' for name, value in fields.items())
    MATRIX.parent.mkdir(parents=True, exist_ok=True)
    MATRIX.write_text("{\n" + ",\n".join(lines).replace("], [", "],\n  [") + "\n}\n")
    print(summary(payoffs))


def ladder(n: int = 500) -> None:
    for worse, better in combinations((bots.random, bots.greedy, bots.tactician), 2):
        first = simulate([better, worse], n, seed=SEED).share("won").estimate
        second = simulate([worse, better], n, seed=SEED + 1).share("lost").estimate
        print(
            f"{better.__name__} beats {worse.__name__} in {(first + second) / 2:.1%} of {2 * n:,}: "
            f"{first:.1%} moving first, {second:.1%} moving second"
        )


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["search"]:
            search(60, Rules())
        case ["search", steps] if steps.isdigit():
            search(int(steps), Rules())
        case ["matrix"]:
            matrix()
        case ["ladder"]:
            ladder()
        case _:
            sys.exit(__doc__)
