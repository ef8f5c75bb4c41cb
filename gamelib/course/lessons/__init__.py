"""One module a lesson, named as its notebook is without the number. Each has a `PLAN`.

The problem sets are in `problems`. A module whose name begins with `_` is no lesson.
"""

import pkgutil
import re
from importlib import import_module

from gamelib.base.errors import quoted, suggestion
from gamelib.course.plan import Plan

_PROBLEMS = f"{__name__}.problems"


def _modules(package: str) -> list[str]:
    found = pkgutil.iter_modules(import_module(package).__path__)
    return [each.name for each in found if not each.ispkg and not each.name.startswith("_")]


def _plan_in(package: str, module: str) -> Plan:
    plan: Plan = import_module(f"{package}.{module}").PLAN
    return plan


def _plans_in(package: str) -> list[Plan]:
    plans = (_plan_in(package, module) for module in _modules(package))
    return sorted(plans, key=lambda plan: plan.name)


def problem_sets() -> list[Plan]:
    return _plans_in(_PROBLEMS)


def all_plans() -> list[Plan]:
    """The lessons in order, and then the problem sets."""
    return _plans_in(__name__) + problem_sets()


def find_plan(name: str) -> Plan:
    """A built-in lesson or problem set, by its notebook's name or number: `03`, `ps03`."""
    text = str(name)
    prefix = "ps" if re.match(r"ps\d", text, re.I) else ""
    package, rest = _PROBLEMS if prefix else __name__, text[len(prefix) :]
    if (module := re.sub(r"^\d+_", "", rest)) in _modules(package):
        return _plan_in(package, module)
    for plan in _plans_in(package):
        if plan.name.startswith(f"{prefix}{rest.zfill(2)}_"):
            return plan
    hint = suggestion(text, (plan.name for plan in all_plans()))
    raise ValueError(f"There is no lesson {quoted(name)}. {hint}")
