"""Several students, several kernels, one computer."""

import json
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest

import gamelib
from gamelib import hammurabi, rogue
from gamelib.course import Lesson, Student, grade
from gamelib.storage.profiles import Profile

SAMPLES = Path(__file__).parents[2] / "samples"
THREE = {"bust_two": "4/9", "bust_three": "5/18", "lucky_win": "1/7776"}


def in_another_kernel(*words):
    code = "import gamelib, sys; gamelib.sign_in(*sys.argv[1:])"
    subprocess.run([sys.executable, "-c", code, *words], check=True)


def get_three_right(lesson):
    assert all(lesson.check(name, answer) for name, answer in THREE.items())


def marks(lesson):
    return int(repr(lesson.hand_in()).split()[0])


def saved(profile=None):
    games = (profile or gamelib.current_profile()).shelf("hammurabi").games
    return sorted(len(save.moves) for _, save in games)


@pytest.fixture
def shell(opened):
    return opened(hammurabi.new(seed=7)).shell


def test_a_kernel_that_was_left_running_works_for_whoever_has_signed_in_since(shell):
    lesson = Lesson("01")
    lesson.sign_in("Ada", "S1", "C")
    shell.play("feed 2000")
    assert lesson.check("bust_two", "4/9")
    in_another_kernel("Bo", "S2", "C")
    assert not shell.play("feed 2000")
    assert ("Bo has signed in" in shell.note.text, shell.game.moves) == (True, ())
    assert lesson.check("bust_three", "5/18")
    for student_id, answered in (("S1", "bust_two"), ("S2", "bust_three")):
        handin = json.loads(Student("x", student_id, "C").handin_file.read_text())
        assert list(handin["lessons"]["01_dice_odds"]["answers"]) == [answered]
    assert (saved(Profile("Ada", "S1", "C")), saved()) == ([1], [])


def test_a_move_from_code_is_not_saved_into_the_last_students_game(shell):
    ada = gamelib.sign_in("Ada", "S1", "C")
    shell.play("feed 2000")
    in_another_kernel("Bo", "S2", "C")
    shell.game.play("feed 0")
    assert (saved(ada), shell.game.moves) == ([1], ())


def test_a_guest_who_signs_in_elsewhere_goes_on_under_their_name(shell):
    shell.play("feed 2000")
    in_another_kernel("Ada", "S1", "C")
    assert shell.play("sell 100 feed 2000")
    assert (saved(Profile("Guest")), saved()) == ([], [2])


@pytest.mark.parametrize("first", ["Ada", "ada lovelace", "Lovelace, Ada", "Guest"])
def test_a_first_name_on_the_game_and_the_id_at_the_hand_in_are_one_student(shell, first):
    lesson = Lesson("01")
    gamelib.sign_in(first)
    shell.play("feed 2000")
    get_three_right(lesson)
    lesson.sign_in("Ada Lovelace", "S1", "C")
    assert (marks(lesson), len(shell.game.moves), saved()) == (3, 1, [1])
    assert grade(lesson.student.handin_file).table["Total"].tolist() == [3]


@pytest.mark.parametrize("again", [("Ada Lovelice", "s 1", "c"), ("Ada Lovelace", "S1", "D")])
def test_a_respelt_name_or_course_hides_nothing(shell, again):
    lesson = Lesson("01")
    lesson.sign_in("Ada Lovelace", "S1", "C")
    shell.play("feed 2000")
    get_three_right(lesson)
    lesson.sign_in(*again)
    assert (marks(lesson), len(shell.game.moves), saved()) == (3, 1, [1])
    assert lesson.student.name == again[0]


def test_a_name_alone_means_the_student_who_has_it():
    gamelib.sign_in("Ada", "S1", "C")
    gamelib.sign_in("Bo")
    assert gamelib.sign_in("ADA").id == "S1"
    gamelib.sign_in("Ada", "S2", "C")
    gamelib.sign_in("Bo")
    with pytest.raises(ValueError, match="More than one Ada"):
        gamelib.sign_in("Ada")


@pytest.mark.parametrize("first", [("Ada", "S1", "C"), ("Liz",)], ids=["namesake", "nickname"])
@pytest.mark.parametrize("same", [True, False])
def test_work_that_may_be_somebody_elses_is_asked_about(shell, first, same):
    lesson = Lesson("01")
    earlier = gamelib.sign_in(*first)
    shell.play("feed 2000")
    get_three_right(lesson)
    card = lesson.sign_in()
    assert card.widget
    card.form.submit(name="Ada", id="S2", course="C")
    assert (marks(lesson), saved(), card.sign_in.asking.layout.display) == (0, [], None)
    (card.sign_in.yes if same else card.sign_in.no).click()
    assert (marks(lesson), saved(), saved(earlier)) == ((3, [1], []) if same else (0, [], [1]))
    assert "Is that you?" not in lesson.sign_in("Ada", "S2", "C").message
    card.close()


def test_a_namesake_who_says_yes_by_mistake_takes_no_mark_away():
    lesson = Lesson("01")
    lesson.sign_in("Ada", "S1", "C")
    get_three_right(lesson)
    assert "work by Ada (S1). Is that you?" in lesson.sign_in("Ada", "S2", "C").message
    lesson.sign_in("Ada", "S2", "C", same_person=True)
    lesson.sign_in("Ada", "S1", "C")
    assert marks(lesson) == 3


def test_the_form_asks_before_another_name_takes_an_id():
    lesson = Lesson("01")
    lesson.sign_in("Ada", "S1", "C")
    lesson.sign_in("Bo", "S2", "C")
    card = lesson.sign_in()
    assert card.widget
    assert not card.form.submit(name="Cy", id="S1", course="C")
    card.sign_in.no.click()
    assert (lesson.student.name, "check your student ID" in card.note.text) == ("Bo", True)
    card.close()


def test_the_next_student_gets_their_own_city_and_none_of_the_last_ones_secrets(opened):
    lesson = Lesson("04")
    lesson.sign_in("Ada", "S1", "STAT101")
    hers = lesson.rules
    game = opened(hammurabi.new(rules=hers)).game
    game.reveal()
    lesson.check("ration", hers.bushels_per_person)
    gate = lesson.reveal(lambda: "her secret", after="ration")
    assert gate.widget
    gate.button.click()
    assert "her secret" in gate.shown.children[0].value

    lesson.sign_in("Bo", "S2", "STAT101")
    assert (game.rules == lesson.rules != hers, game.record.reveals) == (True, 0)
    lesson.check("ration", lesson.rules.bushels_per_person)
    gate.button.click()
    assert (gate.shown.children, "Run the notebook again" in gate.note.text) == ((), True)
    gate.close()


def test_the_newcomer_is_offered_fresh_notebooks_and_the_others_are_left(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hers = tmp_path / "01_dice_odds.ipynb"
    hers.write_text("Ada's answers")
    lesson = Lesson("01")
    card = lesson.sign_in()
    assert card.widget
    offer = card.fresh_notebooks
    lesson.sign_in("Ada", "S1", "C")
    assert offer.widget.layout.display == "none"
    lesson.sign_in("../<b>Bo</b>", "S2", "C")
    assert offer.widget.layout.display is None
    offer.make.click()
    [fresh] = tmp_path.glob("notebooks of */01_dice_odds.ipynb")
    assert fresh.read_bytes() == gamelib.data_path("notebooks/01_dice_odds.ipynb").read_bytes()
    assert (hers.read_text(), offer.make.layout.display) == ("Ada's answers", "none")
    lesson.sign_in("Ada", "S1", "C")
    assert offer.widget.layout.display == "none"
    card.close()


def test_a_guests_unsaved_level_is_offered_after_signing_in_and_not_to_the_next_student():
    def offered():
        workshop = rogue.edit()
        titles = [label.partition(":")[0] for label, _ in workshop._editor.offer.choice.options]
        workshop.close()
        return titles

    workshop = rogue.edit()
    workshop._editor.shape_form.submit(title="Mine")
    gamelib.sign_in("Ada", "S1", "C")
    assert (offered(), workshop.world.title) == (["Mine"], "Mine")
    gamelib.sign_in("Bo", "S2", "C")
    assert (offered(), workshop.world.title == "Mine") == ([], False)
    workshop.close()
    gamelib.sign_in("Ada")
    assert offered() == ["Mine"]


def as_first_released(home, name, student_id=None):
    """A profile with one save, where the first release put it."""
    folded = name.casefold()
    slug = "-".join(folded.split())
    folder = home / "profiles" / f"{slug}-{sha256(folded.encode()).hexdigest()[:12]}"
    (folder / "hammurabi").mkdir(parents=True)
    shutil.copy(SAMPLES / "hammurabi-save-v1.json", folder / "hammurabi" / f"{slug}.json")
    card = json.dumps({"format": "gamelib-profile", "version": 1, "name": name})
    for file in (folder / "profile.json", home / "signed-in.json"):
        file.write_text(card)
    if student_id:
        student = {"name": name, "id": student_id, "course": "SAMPLE"}
        text = json.dumps({"format": "gamelib-student", "version": 1, **student})
        (folder / "student.json").write_text(text)


def test_released_profiles_and_hand_ins_migrate_whole(home):
    released = json.loads((SAMPLES / "handin-v1.json").read_text(encoding="utf-8"))
    name, student_id = released["student"]["name"], released["student"]["id"]
    key = f"sample\n{student_id.casefold()}"
    handin = home / "handins" / sha256(key.encode()).hexdigest()[:16] / "handin.json"
    handin.parent.mkdir(parents=True)
    shutil.copy(SAMPLES / "handin-v1.json", handin)
    as_first_released(home, "Bo")
    as_first_released(home, "Misspelt", student_id)
    as_first_released(home, name, student_id)

    lesson = Lesson("00")
    assert (vars(lesson.student), len(saved())) == (released["student"], 2)
    lesson.hint(1)
    now = json.loads(handin.read_text())
    assert now["games"] == released["games"]
    assert {lesson: work["answers"] for lesson, work in now["lessons"].items()} == {
        lesson: work["answers"] for lesson, work in released["lessons"].items()
    }
    assert len(saved(gamelib.sign_in("bo"))) == 1


def test_the_version_2_profile_opens(home):
    home.mkdir()
    shutil.copy(SAMPLES / "profile-v2.json", home / "signed-in.json")
    assert gamelib.current_profile() == Profile("Simulated student", "S0001", "SAMPLE")


def test_a_long_id_is_refused_with_the_limit():
    with pytest.raises(ValueError, match="student ID has at most 60 characters, not 61"):
        Lesson("01").sign_in("Ada", "7" * 61, "C")
