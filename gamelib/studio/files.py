"""A game in a `.py` file."""

import linecache
import sys
from hashlib import sha256
from pathlib import Path
from traceback import walk_tb
from types import ModuleType
from typing import Any

from gamelib.base.errors import BadFile
from gamelib.base.files import Source, read_text
from gamelib.core.kind import Kind


def load_kind(path: Source) -> Kind[Any]:
    """Run a Python file, and return the game that it makes; or raise BadFile.

    This runs the file's code with all your rights, so read a stranger's file first.
    """
    return load_module(path)[0]


def load_module(path: Source) -> tuple[Kind[Any], dict[str, Any]]:
    """The file's game, and all its names, among which may be bots."""
    import cloudpickle

    source, file = read_text(path), str(Path(path).expanduser().resolve())
    module = ModuleType(f"gamelib_file_{sha256(file.encode()).hexdigest()[:12]}")
    module.__file__ = file
    sys.modules[module.__name__] = module  # dataclasses and pydantic look a class's module up
    cloudpickle.register_pickle_by_value(module)  # a worker could not import it
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    try:
        exec(compile(source, file, "exec"), vars(module))
    except SyntaxError as error:
        raise BadFile(path, f"line {error.lineno} is not Python ({error.msg}).") from None
    except (Exception, SystemExit) as error:
        lines = [n for frame, n in walk_tb(error.__traceback__) if frame.f_code.co_filename == file]
        where = f"line {lines[-1]}" if lines else "it"
        raise BadFile(path, f"{where} raised {type(error).__name__}: {error}") from error
    kinds = [*dict.fromkeys(each for each in vars(module).values() if isinstance(each, Kind))]
    own = [kind for kind in kinds if not _is_shipped(kind)] or kinds
    if len(own) != 1:
        found = ", ".join(kind.title for kind in own) or "none"
        raise BadFile(
            path, f"it must make one game, with @gamelib.game or a Kind. It has: {found}."
        )
    return own[0], vars(module)


def _is_shipped(kind: Kind[Any]) -> bool:
    return kind.name.startswith("example_")
