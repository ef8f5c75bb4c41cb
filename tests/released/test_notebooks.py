"""Students and instructors keep their copies of the notebooks when the package is upgraded."""

from pathlib import Path

import pytest

from gamelib.course.editions import read_notebook
from tests.test_notebooks import NOTEBOOKS, nbval


def code_of(notebook):
    return [cell.source for cell in read_notebook(notebook).cells if cell.cell_type == "code"]


# One whose code is still today's is run with today's.
OUTDATED = [
    copy
    for release in Path(__file__).parent.glob("notebooks-*")
    for copy in sorted(release.glob("**/*.ipynb"))
    if ".ipynb_checkpoints" not in copy.parts
    and code_of(copy) != code_of(NOTEBOOKS / copy.relative_to(release))
]


@pytest.mark.notebook
@pytest.mark.parametrize("copy", OUTDATED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_released_notebook_still_runs(copy, tmp_path):
    result = nbval(copy, "--nbval-lax", tmp_path)
    assert result.returncode == 0, result.stdout[-4000:]
