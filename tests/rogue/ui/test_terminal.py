import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput
from typer.testing import CliRunner

from gamelib.cli import app
from gamelib.rogue.ui.terminal import Keyboard
from tests.rogue.arena import FROZEN, arena

UP, SHIFT_RIGHT = "\x1b[A", "\x1b[1;2C"


def test_each_key_is_a_turn():
    game = arena("....t .@...", FROZEN)
    keyboard = Keyboard(game)
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text(f"d {UP}x{SHIFT_RIGHT}Df aaq")
        assert keyboard.run() == "quit"
    assert game.moves == ("north", "shoot east", "shoot east", "shoot", "wait", "west")
    assert keyboard.message == "A wall is in the way."


@pytest.mark.parametrize("key", [" ", "\r", UP])
def test_space_enter_or_an_arrow_leaves_the_title_without_taking_a_turn(key):
    game = arena("....t .@...", FROZEN)
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text(f"{key}dq")
        Keyboard(game).run()
    assert game.moves == ("east",)


def test_through_a_pipe_each_line_is_a_turn_and_the_score_is_kept(tmp_path):
    (tmp_path / "pit.txt").write_text("@*\n")
    arguments = ["play", "rogue", "--file", str(tmp_path / "pit.txt"), "--rule", "hero_health=1"]
    first = CliRunner().invoke(app, arguments, input="shoot\nwait\ne\n").output
    assert "No target" in first
    assert "You survived 2 turns" in first
    assert "hero_health=1" in CliRunner().invoke(app, arguments, input="scores\n").output
