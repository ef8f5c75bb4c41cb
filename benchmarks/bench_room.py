"""A class of 300 in a real room, with the projector's page open in Chromium."""

import random
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.timing import Result
from tests.browser.lab import launch_browser
from tests.course.room.running import RunningRoom, news

STUDENTS, LESSON = 300, "03_hammurabi"


class Deaf(BaseHTTPRequestHandler):
    """The baseline: the standard library's server, which reads each message and keeps nothing."""

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"{}")

    def log_message(self, *_: object) -> None: ...


def all_at_once(room: Any, question: str, after_each: Any = lambda: None) -> float:
    """Each student has a connection of their own, and tries until heard. Returns the start."""
    began: list[float] = []
    together = threading.Barrier(STUDENTS, lambda: began.append(time.time()))

    def answer(number: int) -> None:
        message = news(number, LESSON, guesses={question: number % 100 / 100})
        together.wait()
        while True:
            try:
                assert room.ask(room.join, message)[0] == 200
                return after_each()
            except (OSError, HTTPException):
                time.sleep(random.uniform(0.25, 0.5))

    with ThreadPoolExecutor(STUDENTS) as students:
        list(students.map(answer, range(STUDENTS)))
    return began[0]


def baseline_seconds() -> float:
    ThreadingHTTPServer.request_queue_size = 2048
    with ThreadingHTTPServer(("127.0.0.1", 0), Deaf) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        deaf = object.__new__(RunningRoom)
        deaf.port, deaf.join = server.server_port, "http://127.0.0.1/"
        began = all_at_once(deaf, "idler")
        seconds = time.time() - began
        server.shutdown()
    return seconds


def measure() -> Iterator[Result]:
    with (
        tempfile.TemporaryDirectory() as folder,
        RunningRoom(folder) as room,
        sync_playwright() as playwright,
    ):
        page = launch_browser(playwright).new_page()
        page.goto(f"{room.projector}#lesson={LESSON}&panel=guess+idler")
        page.get_by_text("0 guesses").wait_for()
        began = all_at_once(room, "idler")
        page.get_by_text(f"{STUDENTS} guesses").wait_for()
        seconds, baseline = time.time() - began, baseline_seconds()
        yield Result(
            f"room: {STUDENTS} guesses at once, until the last is on the projector",
            f"{seconds:.2f} s",
            f"a server that keeps nothing, {baseline:.2f} s",
            seconds / baseline,
        )

        heard = iter(range(STUDENTS))

        def crash_midway() -> None:
            if next(heard) == STUDENTS // 3:
                room.kill()
                room.start()

        began = all_at_once(room, "plague", crash_midway)
        seconds = time.time() - began
        all_at_once(room, "plague")
        for question in ("idler", "plague"):
            counts = room.panel(LESSON, f"guess {question}")["counts"]
            assert sum(counts) == room.view(LESSON)["students"] == STUDENTS, counts
        yield Result(
            "room: the same, killed after 100 and restarted; then all sent again",
            f"{seconds:.1f} s; {sum(counts)} of {STUDENTS} counted",
        )
