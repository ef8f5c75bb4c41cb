"""Make the docs' pictures, in a real JupyterLab: python scripts/pictures.py"""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parent.parent


def main():
    sys.path.insert(0, str(ROOT))
    from tests.browser.lab import running_lab
    from tests.browser.scenes import SCENES, show

    folder = ROOT / "docs" / "pictures"
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, running_lab(scratch) as lab:
        for name, (cell, keys) in SCENES.items():
            with lab.notebook(cell) as notebook:
                picture = Image.open(io.BytesIO(show(notebook, keys).screenshot()))
                picture.convert("RGB").save(folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
