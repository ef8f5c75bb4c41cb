"""Putting the course's notebooks in a folder, and opening JupyterLab there."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from gamelib.base.files import shipped, write_atomically

FIRST_NOTEBOOK = "00_start_here.ipynb"


def copy_notebooks(folder: Path, instructor: bool = False) -> list[Path]:
    """Copy the notebooks that `folder` lacks, and return them. Nothing is ever replaced."""
    source = shipped("notebooks")
    notebooks = [
        *source.glob("*.ipynb"),
        *(source.glob("instructor/*.ipynb") if instructor else ()),
    ]
    copied = []
    for notebook in sorted(notebooks):
        target = folder / notebook.relative_to(source)
        if not os.path.lexists(target):
            write_atomically(target, notebook.read_bytes())
            copied.append(target)
    return copied


def open_lab(folder: Path, options: Sequence[str] = ()) -> int:
    """Run JupyterLab until it is closed, and return its exit code."""
    command = [
        sys.executable,
        "-m",
        "jupyterlab",
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{FIRST_NOTEBOOK}",
        *options,
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")  # containers often have no other user
    # The kernel is started as plain `python`, which must be this environment's.
    search_path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    environment = {**os.environ, "PATH": search_path}
    if os.name == "posix":
        sys.stdout.flush()
        os.execve(sys.executable, command, environment)  # so that Ctrl+C reaches JupyterLab alone
    try:
        return subprocess.call(command, env=environment)
    except KeyboardInterrupt:
        return 0
