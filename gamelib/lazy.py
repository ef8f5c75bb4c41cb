"""Letting `dice.charts` work without every `import dice` paying for matplotlib."""

from collections.abc import Callable
from importlib import import_module
from types import ModuleType


def lazy_modules(package: str, *names: str) -> Callable[[str], ModuleType]:
    """A package's `__getattr__` that imports these submodules at first use."""

    def submodule(name: str) -> ModuleType:
        if name not in names:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return import_module(f"{package}.{name}")

    return submodule
