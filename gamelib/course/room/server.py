"""The room's server: one address takes the students' news, and one serves the projector."""

import asyncio
import secrets
import time
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError
from tornado import web
from tornado.httpserver import HTTPServer

from gamelib.base.files import first_problem
from gamelib.course.room import panels
from gamelib.course.room.news import MAX_BYTES, News
from gamelib.course.room.records import Records

_PAGE = Path(__file__).parent / "page"
_TYPES = {"index.html": "text/html", "page.js": "text/javascript", "page.css": "text/css"}
_MOST_REMEMBERED = 50_000


class Allowance:
    """Each asker may come `burst` times at once, and then `per_second` times a second."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._left: dict[str, tuple[float, float]] = {}

    def spend(self, asker: str) -> None:
        now = time.monotonic()
        left, then = self._left.pop(asker, (self._burst, now))
        left = min(left + (now - then) * self._per_second, self._burst)
        self._left[asker] = (left - (left >= 1), now)
        if len(self._left) > _MOST_REMEMBERED:
            del self._left[next(iter(self._left))]
        if left < 1:
            raise Refusal(429, "Too many messages. Wait a few seconds.")


class Refusal(web.HTTPError):
    def __init__(self, status: int, why: str) -> None:
        super().__init__(status)
        self.why = why


class Room:
    def __init__(self, records: Records, join_link: str) -> None:
        self.records, self.join_link = records, join_link
        self.by_student = Allowance(60, 5)
        # A whole class may share one address, behind a hub or a campus router.
        self.by_address = Allowance(10_000, 1000)


@web.stream_request_body
class _Door(web.RequestHandler):
    """Checks the rate, the secret and the size before any of the body is read."""

    which = "projector"

    def initialize(self, room: Room) -> None:
        self.room, self.records, self.body = room, room.records, b""

    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", "default-src 'self'; img-src data:")
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "no-cache")

    def prepare(self) -> None:
        self.room.by_address.spend(self.request.remote_ip or "")
        if not self.path_args:
            raise Refusal(404, "There is nothing here. Use a link that `gamelib room` printed.")
        secret = getattr(self.records.settings, self.which)
        if not secrets.compare_digest(self.path_args[0].encode(), secret.encode()):
            raise Refusal(403, f"That is not this room's {self.which} link. Copy the whole of it.")
        if self.request.method == "POST":
            length = self.request.headers.get("Content-Length", "")
            if not (length.isascii() and length.isdigit()):
                raise Refusal(411, "A message needs a Content-Length.")
            if len(length) > 9 or int(length) > MAX_BYTES:
                raise Refusal(413, f"A message has at most {MAX_BYTES:,} bytes.")

    def data_received(self, chunk: bytes) -> None:
        self.body += chunk[: MAX_BYTES + 1 - len(self.body)]

    def message(self, form: type[Any]) -> Any:
        try:
            return form.model_validate_json(self.body)
        except ValidationError as error:
            problem = first_problem(error, "message")[:300]
            raise Refusal(400, f"That is malformed ({problem}).") from None

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details["exc_info"][1]
        self.finish({"refused": error.why if isinstance(error, Refusal) else self._reason})


class _Join(_Door):
    which = "join"

    def get(self, _: str) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.write("The room is open. Paste this page's address into your notebook's sign-in form.")

    def post(self, _: str) -> None:
        news = self.message(News)
        self.room.by_student.spend(news.who)
        try:
            self.records.add(news)
        except ValueError as error:
            raise Refusal(422, str(error)) from None
        except OSError:
            raise Refusal(507, "The room cannot write to its disk just now.") from None
        self.write({"kept": True})


class _Page(_Door):
    def get(self, secret: str, name: str | None) -> None:
        if name is None:
            self.redirect(f"{secret}/")
        else:
            self.set_header("Content-Type", f"{_TYPES[name or 'index.html']}; charset=utf-8")
            self.write((_PAGE / (name or "index.html")).read_bytes())


class _Reveal(BaseModel):
    lesson: str
    panel: str
    shown: bool


class _Panels(_Door):
    def get(self, _: str) -> None:
        records, plans = self.records, self.records.plans
        busiest = [name for name in plans if records.news.get(name)]
        busiest.sort(key=list(records.news).index)
        name = self.get_query_argument("lesson", "") or (busiest or list(plans))[-bool(busiest)]
        if name not in plans:
            raise Refusal(404, "This room has no such lesson.")
        news = list(records.news.get(name, {}).values())
        self.write(
            {
                "lessons": {each: plan.title for each, plan in plans.items()},
                "lesson": name,
                "students": len(records.students),
                "strangers": len(records.strangers),
                "join": self.room.join_link,
                "panels": panels.panels(plans[name], news, records.settings.revealed.get(name, {})),
            }
        )

    async def post(self, _: str) -> None:
        asked, truth = self.message(_Reveal), None
        if not (plan := self.records.plans.get(asked.lesson)):
            raise Refusal(404, "This room has no such lesson.")
        news = list(self.records.news.get(plan.name, {}).values())
        try:
            if asked.shown:
                truth = await asyncio.to_thread(panels.truth_of, plan, asked.panel, news)
        except ValueError as error:
            raise Refusal(422, str(error)) from None
        self.records.set_truth(plan.name, asked.panel, truth)
        self.write({"kept": True})


def server_for(room: Room, prefix: str = "/") -> HTTPServer:
    given, names = {"room": room}, "|".join(_TYPES).replace(".", r"\.")
    routes: list[Any] = [
        (rf"{prefix}join/([^/]*)/?", _Join, given),
        (rf"{prefix}projector/([^/]*)/panels", _Panels, given),
        (rf"{prefix}projector/([^/]*)(?:/({names}|))?", _Page, given),
    ]
    # Tornado's own log would print the secrets, on what may be the projector's screen.
    application = web.Application(
        routes, default_handler_class=_Door, default_handler_args=given, log_function=lambda _: None
    )
    return HTTPServer(
        application, max_header_size=16_384, body_timeout=20, idle_connection_timeout=60
    )
