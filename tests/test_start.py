"""The Windows paths of `start.py` and `gamelib lab`, taken on a system that has signals."""

import os
import runpy
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SLOW_TO_SHUT_DOWN = """
import sys, time
try:
    print("up", flush=True)
    time.sleep(60)
except KeyboardInterrupt:
    time.sleep(1)
    sys.exit(7)
"""
AS_IF_ON_WINDOWS = """
import os, sys, types, start
from gamelib.cli import lab
start.os = lab.os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
start.PYTHON, start.ROOT = sys.executable, os.getcwd()
"""


@pytest.mark.skipif(os.name != "posix", reason="it sends Ctrl+C as a signal")
@pytest.mark.parametrize(
    "call", ["start.hand_over('-m', 'jupyterlab')", "sys.exit(lab.open_lab(lab.Path()))"]
)
def test_ctrl_c_lets_jupyterlab_shut_down_in_its_own_time(call, tmp_path):
    (tmp_path / "jupyterlab.py").write_text(SLOW_TO_SHUT_DOWN)
    with subprocess.Popen(
        [sys.executable, "-c", AS_IF_ON_WINDOWS + call],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as console:
        assert console.stdout.readline() == b"up\n"
        os.killpg(console.pid, signal.SIGINT)
        assert console.wait() == 7


def test_a_folder_too_deep_for_windows_is_named_before_anything_is_installed(tmp_path):
    deep = tmp_path / ("x" * 98)
    deep.mkdir()
    for name in ("start.py", "pyproject.toml"):
        (deep / name).write_bytes((ROOT / name).read_bytes())
    set_up = runpy.run_path(str(deep / "start.py"))["set_up"]
    set_up.__globals__["allows_long_paths"] = lambda: False
    with pytest.raises(SystemExit, match="at most 97"):
        set_up()
    assert not (deep / ".venv").exists()
