import os
from pathlib import Path

import pytest

from tests.browser.lab import find_chromium, running_lab


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    if not find_chromium():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("No Chromium or Chrome was found. Install one, or name it in GAMELIB_CHROMIUM.")
    with running_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running
