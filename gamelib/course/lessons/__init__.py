"""One module a lesson, named as its notebook is without the number. Each has a `PLAN`."""

import pkgutil
import re
from importlib import import_module

from gamelib.base.errors import quoted, suggestion
from gamelib.course.plan import Plan


def _modules() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__)]


def _plan_in(module: str) -> Plan:
    plan: Plan = import_module(f"{__name__}.{module}").PLAN
    return plan


def all_plans() -> list[Plan]:
    return sorted(map(_plan_in, _modules()), key=lambda plan: plan.name)


def find_plan(name: str) -> Plan:
    """A built-in lesson, by its notebook's name or number."""
    module = re.sub(r"^\d+_", "", str(name))
    if module in _modules():
        return _plan_in(module)
    plans = all_plans()
    for plan in plans:
        if plan.name.startswith(f"{str(name).zfill(2)}_"):
            return plan
    hint = suggestion(str(name), (plan.name for plan in plans))
    raise ValueError(f"There is no lesson {quoted(name)}. {hint}")
