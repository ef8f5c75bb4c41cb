import pytest
from typer.testing import CliRunner

import gamelib
from gamelib import hammurabi
from gamelib.cli import app


def play(*lines, options=("--seed", "7")):
    return CliRunner().invoke(app, ["play", "hammurabi", *options], input="\n".join(lines) + "\n")


def test_an_empty_answer_or_a_word_is_asked_again():
    result = play("", "none", "0", "-5", "0", "2000", "1000", "quit")
    assert result.exit_code == 0
    assert result.output.count("shall we buy?") == 3 + 1
    assert "not 'none'" in result.output
    assert "cannot be negative" in result.output
    assert "Year 2 of 10" in result.output


def test_help_keeps_the_answers_so_far():
    output = play("0", "0", "help", "2000", "1000", "quit").output
    assert "Year 2 of 10" in output


def test_quit_saves_and_the_next_start_resumes():
    assert "Your game is saved" in play("feed 2000 plant 1000", "quit").output
    output = play("what?", "y", "quit", options=()).output
    assert output.count("Resume it?") == 2
    assert "Year 2 of 10" in output


def test_beginning_anew_keeps_the_old_game_and_says_how_to_open_it(home):
    play("feed 2000 plant 1000")
    [file] = home.rglob("hammurabi/*.json")
    output = play("n", "feed 2000").output
    assert "Year 1 of 10" in output
    assert str(file) in output
    assert "Year 2 of 10" in play("quit", options=("--load", str(file))).output


def test_a_whole_reign_ends_with_the_verdict():
    game = hammurabi.simulate(hammurabi.bots.steward, 1, seed=1).replay(0)
    output = play("feed 99999", *game.moves, options=("--seed", str(game.seed))).output
    assert "Not enough grain" in output
    assert output.endswith(f"{game}\n\n")


def test_undo_rules_and_save_work_at_a_prompt(tmp_path):
    file = tmp_path / "my reign.json"
    file.write_text("an essay")
    output = play("undo", "rules", "feed 2000", f"save {file}", "n", "quit").output
    assert "no move to undo" in output
    assert "(17, 26)" not in output
    assert file.read_text() == "an essay"
    assert "(17, 26)" in play("y", "reveal", f"save {file}", "y").output
    assert gamelib.load(file).record.reveals == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--rule", "years=0"], "years must be"),
        (["--rule", "yeers=3"], "Did you mean years"),
        (["--rule", "years"], "NAME=VALUE"),
        (["--load", "gone.json"], "no such file"),
        (["--players", "Ada,Bo"], "takes no --players"),
    ],
)
def test_a_bad_option_gets_its_cause_and_no_traceback(options, cause):
    result = play(options=options)
    assert (result.exit_code, type(result.exception)) == (1, SystemExit)
    assert cause in result.output


def test_rules_can_be_changed_from_the_command_line():
    options = ("--rule", "years=3", "--rule", "price=5,5", "--rule", "grading=either")
    output = play(options=options).output
    assert "Year 1 of 3" in output
    assert "at 5 bushels" in " ".join(output.split())


def test_a_name_that_the_console_cannot_print_does_not_end_the_game():
    result = CliRunner(charset="ascii").invoke(
        app, ["play", "hammurabi", "--profile", "李"], input="q\n"
    )
    assert (result.exit_code, "played by ?" in result.output) == (0, True)
