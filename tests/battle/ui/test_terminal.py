from typer.testing import CliRunner

from gamelib.cli import app


def terminal(lines, *options):
    command = ["play", "battle", "--seed", "1", *options]
    return CliRunner().invoke(app, command, input="\n".join(lines) + "\n")


def test_the_terminal_shops_fights_prints_and_resumes(tmp_path):
    file = tmp_path / "My Field.txt"
    typed = ["shop", "buy griffon 10", "buy a 4", "gold", "list", "start", "odds", "danger"]
    output = terminal([*typed, f"print {file}", "end", "quit"], "--players", "greedy").output
    for told in ("1,200 short", "You have 100 gold.", "expect 8.8 damage", "Round 2", "is saved"):
        assert told in output
    assert "A 4, F 0, G 0, H 1, EP 0, EA 6" in file.read_text()
    assert "Round 2: Blue to move" in terminal(["y", "quit"], "--players", "greedy").output


def test_two_people_fight_with_any_armies_in_the_terminal():
    typed = ["skirmish 1 peasant v 90A", "end", "end", "attack a p"]
    assert "Red has won, in round 1" in terminal(typed, "--players", "Ann,Bo").output


def test_the_terminal_refuses_an_unknown_level():
    assert "Did you mean tactician" in terminal([], "--players", "tactitian").output
