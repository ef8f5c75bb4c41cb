"""A real `gamelib hub` on loopback, whose accounts are removed afterward. It needs root."""

import csv
import json
import os
import re
import secrets
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from types import SimpleNamespace

import requests


def four_free_ports():
    for port in range(20_000 + secrets.randbelow(9000), 32_000, 4):
        with suppress(OSError), ExitStack() as held:
            for step in range(4):
                held.enter_context(socket.create_server(("127.0.0.1", port + step)))
            return port


def visitor():
    session = requests.Session()
    session.trust_env = False
    return session


def gamelib(*arguments):
    command = [sys.executable, "-m", "gamelib", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def write_roster(path, size):
    rows = (f"Simulated Student {number},{7000 + number}\n" for number in range(size))
    path.write_text("Name,Student ID\n" + "".join(rows))
    return path


@contextmanager
def running_hub(folder, *options):
    port, course, log = four_free_ports(), f"t{secrets.token_hex(3)}", folder.with_suffix(".log")
    command = [
        sys.executable,
        "-m",
        "gamelib",
        "hub",
        folder,
        f"--course={course}",
        f"--port={port}",
    ]
    with log.open("w") as stream:
        process = subprocess.Popen([*command, *options], stdout=stream, stderr=stream)
    try:
        deadline = time.monotonic() + 120
        while "JupyterHub is now running" not in log.read_text():
            assert process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        sheets = (file.read_text("utf-8-sig").splitlines() for file in folder.glob("passwords*"))
        yield SimpleNamespace(
            url=f"http://127.0.0.1:{port}",
            course=course,
            pid=process.pid,
            projector=re.search(r"For you only: +(\S+)", log.read_text())[1],
            students=[row for sheet in sheets for row in csv.DictReader(sheet)],
        )
    finally:
        process.terminate()
        process.wait(180)
        with suppress(FileNotFoundError):
            for login in json.loads((folder / "students.json").read_text())["students"]:
                subprocess.run(["userdel", "--force", "--remove", login], capture_output=True)


def log_in(hub, login, password):
    """As a browser does: returns the session, and the reply that the form led to."""
    session = visitor()
    session.get(f"{hub.url}/hub/login")
    form = {"username": login, "password": password, "_xsrf": session.cookies["_xsrf"]}
    return session, session.post(f"{hub.url}/hub/login", form)


def wait_for_the_server(hub, session, login, seconds=600):
    deadline = time.monotonic() + seconds
    while "/hub/" in (reply := session.get(f"{hub.url}/user/{login}/lab")).url:
        assert time.monotonic() < deadline, reply.text
        time.sleep(1)
    return reply


WANTED = bool(os.environ.get("GAMELIB_TEST_HUB"))
