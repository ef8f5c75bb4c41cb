"""Solve the usual game for two, and write the table that ships with the package.

python scripts/dice_solve.py
"""

import numpy as np

from gamelib.base.files import shipped
from gamelib.dice.analysis.duel import TABLE_FILE
from gamelib.dice.analysis.duel_solver import solve
from gamelib.dice.rules import Rules

if __name__ == "__main__":
    table = solve(Rules())
    np.save(shipped("data") / TABLE_FILE, table)
    print(f"The first player wins {table[0, 0]:.10f}.")
