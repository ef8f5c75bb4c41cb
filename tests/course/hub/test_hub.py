import json
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect, sync_playwright

from gamelib.course import grade
from gamelib.course.identity import Student
from gamelib.course.lessons import find_plan
from tests.browser.lab import launch_browser, press
from tests.course.hub import running
from tests.course.hub.running import gamelib, log_in, running_hub, visitor

pytest.importorskip("pwd")
from gamelib.course.hub.accounts import Register, login_of, run_as

on_a_real_hub = pytest.mark.skipif(not running.WANTED, reason="set GAMELIB_TEST_HUB=1, as root")
_CODES = st.text("aB0-_@.é ", min_size=1, max_size=40).filter(str.strip)
_CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"


@given(_CODES, _CODES, _CODES, _CODES)
def test_a_login_is_a_linux_name_and_one_students_alone(id_a, course_a, id_b, course_b):
    one, other = Student("A", id_a, course_a), Student("B", id_b, course_b)
    assert (login_of(one) == login_of(other)) == (one.key == other.key)
    assert len(login_of(one)) <= 32
    assert login_of(one)[0].isalpha()
    assert set(login_of(one)) <= set("abcdefghijklmnopqrstuvwxyz0123456789-_")


def test_version_1_of_the_register_opens_and_keeps_to_its_course(tmp_path):
    (tmp_path / "students.json").write_text(
        '{"format": "gamelib-hub", "version": 1, "course": "STAT101",'
        ' "students": {"stat101-7": ["Simulated Student", "007"]}}'
    )
    assert login_of(Register.of(tmp_path, "stat 101").student("stat101-7")) == "stat101-7"
    with pytest.raises(ValueError, match="holds STAT101"):
        Register.of(tmp_path, "STAT102")


@on_a_real_hub
def test_from_the_password_to_the_gradebook(tmp_path):
    folder, roster = tmp_path / "class", running.write_roster(tmp_path / "roster.csv", 3)
    (folder / "handouts").mkdir(parents=True)
    (folder / "handouts" / "quiz.txt").write_text("A handout.")
    with running_hub(folder, f"--roster={roster}") as hub, sync_playwright() as playwright:
        first, second, _ = hub.students
        assert log_in(hub, first["login"], second["password"])[1].status_code == 403

        page = launch_browser(playwright).new_page(viewport={"width": 1366, "height": 768})
        page.goto(hub.url)
        page.get_by_label("Username").fill(first["login"])
        page.get_by_label("Password").fill(first["password"])
        press(page, "Sign in")
        page.wait_for_url("**/lab/tree/00_start_here.ipynb*", timeout=120_000)
        expect(page.locator(".jp-DirListing")).to_contain_text("quiz.txt")
        expect(page.get_by_text("| Idle")).to_be_visible()
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator('[data-command="runmenu:run-all"]').click()
        card = page.locator(".gamelib", has_text="Signed in as Simulated Student 0 (7000)").last
        expect(card).to_contain_text("You are in the room", timeout=120_000)
        card.scroll_into_view_if_needed()
        page.screenshot(path=tmp_path / "hub.png")
        deadline = time.monotonic() + 30
        while visitor().get(f"{hub.projector}panels").json()["students"] != 1:
            assert time.monotonic() < deadline

        files = f"{hub.url}/user/{first['login']}/api/contents"
        classmate, _ = log_in(hub, second["login"], second["password"])
        running.wait_for_the_server(hub, classmate, second["login"])
        assert classmate.get(f"{hub.url}/user/{first['login']}/lab").status_code == 403
        assert classmate.get(files).status_code == visitor().get(files).status_code == 403
        for private in (f"/home/{first['login']}", folder):
            assert run_as(second["login"], "ls", str(private)).returncode
        kernels = run_as(first["login"], "sh", "-c", "cat ~/.run/kernel-*.json").stdout
        assert json.loads(kernels)["transport"] == "ipc"

        exercise = find_plan("01_dice_odds").exercises[0]
        answer = exercise.right_answer(Student(first["name"], first["id"], hub.course))
        code = (
            "from fractions import Fraction; from gamelib.course import Lesson;"
            f"assert Lesson('01_dice_odds').check({exercise.name!r}, {answer!r})"
        )
        run_as(first["login"], sys.executable, "-c", code, check=True)
        collected = gamelib("collect", folder, tmp_path / "week 1").stdout
        assert "Collected 1 of 3" in collected
        assert "Not collected: Simulated Student 2 (7002)" in collected
    table = grade(tmp_path / "week 1", roster=roster, lessons=["01_dice_odds"]).table
    assert table.set_index("Student ID")["Total"]["7000"] == 1


@on_a_real_hub
def test_an_lms_logs_a_student_in_and_a_launch_that_it_did_not_sign_is_refused(tmp_path):
    import jwt
    from cryptography.hazmat.primitives.asymmetric import rsa

    key, strangers_key = (rsa.generate_private_key(65537, 2048) for _ in range(2))
    public = jwt.algorithms.RSAAlgorithm.to_jwk(key.public_key(), as_dict=True)

    class MockPlatform(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"keys": [public | {"kid": "1", "use": "sig"}]}).encode())

    def launch(signed_with):
        session, target = visitor(), f"{hub.url}/hub"
        opening = {"iss": lms, "login_hint": "9", "target_link_uri": target, "client_id": "77"}
        sent = session.post(f"{hub.url}/hub/lti13/oauth_login", opening, allow_redirects=False)
        asked = {k: v[0] for k, v in parse_qs(urlsplit(sent.headers["Location"]).query).items()}
        claims = {
            "message_type": "LtiResourceLinkRequest",
            "version": "1.3.0",
            "deployment_id": "1",
            "target_link_uri": target,
            "resource_link": {"id": "1"},
            "roles": ["http://purl.imsglobal.org/vocab/lis/v2/membership#Learner"],
            "custom": {"sis": "A-0042"},
        }
        now = int(time.time())
        token = {_CLAIM + name: value for name, value in claims.items()} | {
            "iss": lms,
            "aud": "77",
            "sub": "9",
            "name": "Simulated Étudiant",
            "nonce": asked["nonce"],
            "iat": now,
            "exp": now + 300,
        }
        signed = jwt.encode(token, signed_with, "RS256", {"kid": "1"})
        form = {"id_token": signed, "state": asked["state"]}
        return session, session.post(asked["redirect_uri"], form)

    with HTTPServer(("127.0.0.1", 0), MockPlatform) as platform:
        threading.Thread(target=platform.serve_forever, daemon=True).start()
        lms = f"http://127.0.0.1:{platform.server_port}"
        settings = {"issuer": lms, "client_id": 77, "authorize_url": lms, "jwks_endpoint": lms}
        (tmp_path / "lms.json").write_text(json.dumps(settings | {"username_key": "custom_sis"}))
        with running_hub(tmp_path / "class", f"--lti={tmp_path / 'lms.json'}") as hub:
            assert launch(strangers_key)[1].status_code == 400
            assert not Register.of(tmp_path / "class").students
            session, _ = launch(key)
            (login,) = Register.of(tmp_path / "class").students
            assert running.wait_for_the_server(hub, session, login, 120).ok
            who = "import gamelib; print(gamelib.current_profile())"
            printed = run_as(login, sys.executable, "-Xutf8", "-c", who).stdout.decode()
            assert printed.strip() == "Simulated Étudiant (a-0042)"
        platform.shutdown()
