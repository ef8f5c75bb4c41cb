"""Run by the hub, as the student: the notebooks and the sign-in, and then their JupyterLab."""

import json
import os
import sys
from pathlib import Path

from gamelib.storage.notebook_folders import copy_notebooks
from gamelib.storage.signing_in import arrive

if __name__ == "__main__":
    copy_notebooks(Path.home() / "course")
    name, student_id, course = json.loads(os.environ.pop("GAMELIB_STUDENT"))
    arrive(name, student_id, course, same_person=False)
    os.execv(sys.executable, [sys.executable, "-m", "jupyterhub.singleuser", *sys.argv[1:]])
