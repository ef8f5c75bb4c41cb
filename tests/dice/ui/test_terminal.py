import pytest
from typer.testing import CliRunner

from gamelib.cli import app


def play(typed, *options):
    return CliRunner().invoke(app, ["play", "dice", *options], input="\n".join([*typed, ""]))


def test_real_dice_are_typed_in_short_coached_and_reviewed():
    typed = ["coach", "154662", "6", "1", "42611", "a", "b"]
    said = play(
        typed, "--players", "Ada,Bo", "--rule", "table_dice=True", "--rule", "goal=300"
    ).output
    assert "| o   o | | o   o |" in said
    assert "6 would not" in said
    assert "reaches the goal" in said
    assert "Ada wins with 300." in said
    assert "result 100.0%" in said


def test_bots_are_named_among_the_players():
    said = play(
        ["r", "a", "b", "hint", "quit"], "--seed", "7", "--players", "Ada, bank_at(300)"
    ).output
    assert "bank_at(300) throws" in said
    assert "By the chance of winning" in said


def test_a_number_of_players_seats_people():
    assert "Player 4" in play(["quit"], "--players", "4").output


@pytest.mark.parametrize("players", ["Ada", "7"])
def test_one_player_or_seven_are_refused(players):
    result = play([], "--players", players)
    assert result.exit_code == 1
    assert "2 to 6 players" in result.output


def test_a_person_meets_a_bot_unless_players_are_named():
    said = play(["t", "a", "b", "quit"], "--seed", "7").output
    assert "Your turn to throw 6 dice." in said
    assert "You bank 700, and have 700." in said
    assert "bank_at(300) throws" in said
