"""Solve the usual game for two, and write the table that ships with the package.

python scripts/dice_solve.py
"""

import numpy as np

from gamelib.dice.duel import TABLE_FILE
from gamelib.dice.duel_solver import solve
from gamelib.dice.rules import Rules
from gamelib.files import shipped

if __name__ == "__main__":
    table = solve(Rules())
    np.save(shipped("data") / TABLE_FILE, table)
    print(f"The first player wins {table[0, 0]:.10f}.")
