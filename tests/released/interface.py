"""The public interface, as a set of lines that can be compared from one release to the next.

python -m tests.released.interface      adds what is new to interface.txt, and never takes away
"""

import re
from importlib import import_module
from pathlib import Path

import griffe
import typer

from gamelib.cli import app

ROOT = Path(__file__).parents[2]
RELEASED = Path(__file__).with_name("interface.txt")
NEEDED = " is needed"

_VARIADIC = {griffe.ParameterKind.var_positional: "*", griffe.ParameterKind.var_keyword: "**"}


def public_modules():
    """Those in the table at the top of docs/api.md."""
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    table = page.partition("## The public modules")[2].partition("\n## ")[0]
    first_cells = re.findall(r"^\|([^|]*)\|", table, re.M)
    return re.findall(r"`(gamelib[\w.]*)`", " ".join(first_cells))


def interface():
    package = griffe.load("gamelib", search_paths=[ROOT])
    told = "\n".join(
        page.read_text(encoding="utf-8")
        for page in (*ROOT.glob("docs/*.md"), *ROOT.glob("notebooks/**/*.ipynb"))
    )
    documented = set(re.findall(r"(?:[`.]|-> )(\w+)", told + RELEASED.read_text(encoding="utf-8")))
    lines = set(_commands())
    for name in public_modules():
        module = package.modules_collection[name]
        for export in import_module(name).__all__:
            lines.update(_lines(f"{name}.{export}", module[export], documented))
    return lines


def broken_promises(released, current):
    """What has gone, and what a released call would now have to pass."""
    calls = {line.partition("(")[0] for line in released}
    gone = {line for line in released - current if not line.endswith(NEEDED)}
    needed = {line for line in current - released if line.endswith(NEEDED)}
    return sorted(gone | {line for line in needed if line.partition("(")[0] in calls})


def _lines(path, thing, documented):
    yield path
    if thing.is_function:
        yield from _arguments(path, thing)
        # What a function gives back is public too, as far as the docs and the lessons use it.
        if (answer := _class_named(thing.returns, thing)) and "->" not in path:
            yield from _members(f"{path} -> ", answer, documented)
    elif thing.is_class:
        if "__init__" in thing.all_members:
            yield from _arguments(path, thing["__init__"])
        yield from _members(f"{path}.", thing, documented)


def _members(prefix, owner, documented):
    for name, member in owner.all_members.items():
        if not name.startswith("_") and name in documented:
            yield from _lines(prefix + name, member, documented)


def _arguments(path, function):
    arguments = [each for each in function.parameters if each.name not in ("self", "cls")]
    for place, argument in enumerate(arguments):
        if stars := _VARIADIC.get(argument.kind):
            yield f"{path}({stars})"
            continue
        if argument.kind is not griffe.ParameterKind.positional_only:
            yield f"{path}({argument.name}=)"
        if argument.kind is not griffe.ParameterKind.keyword_only:
            yield f"{path}({argument.name}) has place {place}"
        if argument.default is None:
            yield f"{path}({argument.name}){NEEDED}"


def _class_named(annotation, function):
    path = getattr(getattr(annotation, "left", annotation), "canonical_path", "")
    if path.startswith("gamelib.") and (found := function.modules_collection[path]).is_class:
        return found
    return None


def _commands():
    for name, command in typer.main.get_command(app).commands.items():
        yield f"$ gamelib {name}"
        for place, option in enumerate(command.params):
            spellings = [f"place {place}"] if option.opts[0][0] != "-" else option.opts
            yield from (f"$ gamelib {name}({spelling})" for spelling in spellings)
            if option.required:
                yield f"$ gamelib {name}({spellings[0]}){NEEDED}"


def released():
    return set(RELEASED.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    if broken := broken_promises(released(), interface()):
        raise SystemExit("\n".join(["These released promises are broken:", *broken]))
    RELEASED.write_text("\n".join(sorted(released() | interface())) + "\n", encoding="utf-8")
