"""Copies of the course's notebooks, and whose answers a folder of them holds."""

import os
import re
from hashlib import sha256
from pathlib import Path

from gamelib.base.files import read_text, shipped, write_atomically
from gamelib.storage.profiles import Profile
from gamelib.storage.register import everybody

_CLAIMS = "notebook-folders"


def copy_notebooks(folder: Path, instructor: bool = False) -> list[Path]:
    """Copy the notebooks that `folder` lacks, and return them. Nothing is ever replaced."""
    # Not from `notebooks/` itself: under start.py, that is where a student writes the answers.
    targets = {folder / each.name: each for each in shipped("data").glob("notebooks/*.ipynb")}
    for master in shipped("notebooks").glob("instructor/*.ipynb") if instructor else ():
        targets[folder / "instructor" / master.name] = master
    missing = sorted(target for target in targets if not os.path.lexists(target))
    for target in missing:
        write_atomically(target, targets[target].read_bytes())
    return missing


def owner() -> Profile | None:
    """The player whose answers are in the notebooks of this kernel's folder, if that is known."""
    return next((each for each in everybody() if _claim(each, Path.cwd()).exists()), None)


def leave_to(profile: Profile) -> None:
    """As a player makes way for another, note that the notebooks here are the first one's."""
    if not profile.is_guest and any(Path.cwd().glob("*.ipynb")) and owner() is None:
        write_atomically(_claim(profile, Path.cwd()), str(Path.cwd()))


def folder_of(profile: Profile) -> Path | None:
    """Where this player's own notebooks are."""
    folders = (Path(read_text(claim)) for claim in sorted(profile.folder.glob(f"{_CLAIMS}/*.txt")))
    return next(filter(Path.is_dir, folders), None)


def new_folder_for(profile: Profile) -> Path:
    """An empty folder that is this player's, inside the first folder of notebooks."""
    here = Path.cwd()
    parent = here.parent if here.name.startswith("notebooks of ") else here
    name = " ".join(re.findall(r"\w+", f"notebooks of {profile.name} {profile.id}"))[:60].strip()
    folder = parent / name
    while os.path.lexists(folder):
        folder = folder.with_name(f"{folder.name}+")
    write_atomically(_claim(profile, folder), str(folder))
    folder.mkdir()
    return folder


def _claim(profile: Profile, folder: Path) -> Path:
    return profile.folder / _CLAIMS / f"{sha256(bytes(folder)).hexdigest()[:16]}.txt"
