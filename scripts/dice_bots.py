"""Print the table of bots in docs/dice.md.

python scripts/dice_bots.py
"""

from gamelib import dice
from gamelib.dice import bots

for bot in (bots.timid, bots.bold, bots.bank_at(300), bots.most_points, bots.perfect):
    turn = dice.turn_distribution(bot)
    first = dice.simulate([bot, bots.perfect], 100_000, seed=1).share(0).estimate
    second = dice.simulate([bots.perfect, bot], 100_000, seed=1).share(1).estimate
    mean = sum(points * chance for points, chance in turn.items())
    print(f"| `{bot.__name__}` | {mean:.1f} | {turn[0]:.1%} | {first:.1%} | {second:.1%} |")
