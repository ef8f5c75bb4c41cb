"""The public name of `analysis/balance.py`."""

from gamelib.battle.analysis.balance import Payoffs, armies, payoffs, shipped_payoffs

__all__ = ["Payoffs", "armies", "payoffs", "shipped_payoffs"]
