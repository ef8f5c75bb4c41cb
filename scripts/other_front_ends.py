"""Play each game in the other front ends: python scripts/other_front_ends.py [NAME ...]

Firefox must be installed. Each gets an environment of their own, under build/.
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).parent.parent
FIREFOX = shutil.which("firefox") or shutil.which("firefox-esr") or "firefox"

# Name -> the packages that it needs, and what tells the tests to use it.
FRONT_ENDS = {
    # Later Playwrights send a command that Firefox ESR lacks.
    "firefox": (["playwright==1.62.*"], {"GAMELIB_FIREFOX": FIREFOX}),
    "notebook7": (["notebook>=7,<8"], {"GAMELIB_NOTEBOOK_7": "1"}),
    "lab4.6": (["jupyterlab==4.6.*"], {}),
}


def python_with(packages, name):
    venv.create(folder := ROOT / "build" / name, with_pip=True)
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    subprocess.check_call([python, "-m", "pip", "install", "-q", "-e", f"{ROOT}[test]", *packages])
    return python


def passes(name):
    packages, settings = FRONT_ENDS[name]
    command = [python_with(packages, name), "-m", "pytest", "tests/browser/test_every_game.py"]
    return subprocess.call(command, cwd=ROOT, env=os.environ | settings | {"CI": "true"}) == 0


if __name__ == "__main__":
    if set(sys.argv[1:]) - set(FRONT_ENDS):
        sys.exit(f"Choose from: {', '.join(FRONT_ENDS)}.")
    results = {name: passes(name) for name in sys.argv[1:] or FRONT_ENDS}
    print(*(f"{name}: {'passed' if ok else 'FAILED'}" for name, ok in results.items()), sep="\n")
    sys.exit(not all(results.values()))
