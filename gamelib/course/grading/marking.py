"""Marking one hand-in again from its answers. No code of the student's is run: there is none."""

import json
import runpy
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from gamelib.base.errors import BadFile, quoted
from gamelib.base.files import decode
from gamelib.core.kind import Outcome, find_kind
from gamelib.core.luck import Luck
from gamelib.core.rules import adapter
from gamelib.core.timeline import take_step
from gamelib.course.grading.downloads import Submission
from gamelib.course.grading.systems.upload import Upload
from gamelib.course.identity import Student
from gamelib.course.lessons import all_plans
from gamelib.course.plan import Plan
from gamelib.course.student.handin import MAX_BYTES, MOST_GAMES, HandIn, Played, parse_handin

# The class report reads short answers, such as an interval. Long ones would only fill memory.
_LONGEST_KEPT_ANSWER = 200


class Mark(NamedTuple):
    """`digest` is equal for equal answers, even those too long to be kept in `answer`."""

    right: bool
    tries: int
    answer: Any
    personal: bool
    digest: str


@dataclass
class Paper:
    """One file, marked. Marks and predictions are by (lesson, name); `outcomes` are by game.

    `traces` are what no two honest hand-ins share, each with the words for it. A `borrowed` paper
    was sent by somebody other than its student.
    """

    file: str
    upload: Upload | None = None
    student: Student | None = None
    saved_at: str = ""
    simulated: bool = False
    marks: dict[tuple[str, str], Mark] = field(default_factory=dict)
    predictions: dict[tuple[str, str], float | str] = field(default_factory=dict)
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    practice: set[str] = field(default_factory=set)
    traces: set[tuple[str, str]] = field(default_factory=set)
    borrowed: bool = False
    has_unknown_lesson: bool = False
    problems: list[str] = field(default_factory=list)


@cache
def plans_from(plan_files: tuple[Path, ...]) -> dict[str, Plan]:
    """The built-in lessons, and the `PLAN` in each of the instructor's own files."""
    plans = all_plans()
    for file in plan_files:
        if not file.is_file():
            raise BadFile(file, "there is no such file.")
        plan = runpy.run_path(str(file)).get("PLAN")
        if not isinstance(plan, Plan):
            raise BadFile(file, "it does not set PLAN = Plan(...).")
        plans.append(plan)
    return {plan.name: plan for plan in plans}


def mark(submission: Submission, plans: dict[str, Plan], wanted: Iterable[str]) -> Paper:
    """Whatever is wrong with the file goes into `problems`; this never raises."""
    paper = Paper(submission.name)
    try:
        handin = _read(submission)
    except BadFile as error:
        paper.problems.append(error.cause)
        return paper
    paper.student, paper.simulated = handin.student, handin.simulated
    with suppress(OverflowError):  # the year 1 or 9999 may have no time in UTC
        paper.saved_at = f"{handin.saved_at.astimezone(UTC):%Y-%m-%d %H:%M}"
    paper.traces = _traces(handin)
    for name in sorted(handin.lessons.keys() - plans.keys())[:3]:
        paper.has_unknown_lesson |= bool(handin.lessons[name].answers)
        paper.problems.append(f"it has work on an unknown lesson, {quoted(name)} (see --plan).")
    graded = [plans[name] for name in wanted]
    for plan in graded:
        _mark_lesson(paper, handin, plan)
    for game in dict.fromkeys(plan.game for plan in graded if plan.game):
        _replay_first_game(paper, game, handin.games.get(game, []))
    return paper


def _digest(value: Any) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:16]


def _traces(handin: HandIn) -> set[tuple[str, str]]:
    # A seed that was chosen, as a class may be told to choose one, marks the game as practice.
    traces = {
        (f"game of {game[:20]}", _digest((played.seed, played.moves)))
        for game, games in handin.games.items()
        for played in games[:MOST_GAMES]
        if played.moves and not played.practice and game.isidentifier()
    }
    if "saved_at" in handin.model_fields_set and handin.saved_at.microsecond:
        traces.add(("time of saving, to the microsecond", handin.saved_at.isoformat()))
    return traces


def _read(submission: Submission) -> HandIn:
    name = submission.name
    if submission.problem:
        raise BadFile(name, submission.problem)
    if name.lower().endswith(".ipynb"):
        raise BadFile(name, "it is a notebook. The hand-in comes from its Download button.")
    if submission.content.startswith(b"%PDF"):
        raise BadFile(name, "it is a PDF. The hand-in comes from a notebook's Download button.")
    return parse_handin(decode(submission.content, name, MAX_BYTES), name)


def _mark_lesson(paper: Paper, handin: HandIn, plan: Plan) -> None:
    work = handin.work(plan.name)
    exercises = {exercise.name: exercise for exercise in plan.exercises}
    for name in sorted(work.answers.keys() - exercises.keys())[:3]:
        paper.problems.append(f"{plan.name} has no exercise {quoted(name)}.")
    foreign = []
    for name, exercise in exercises.items():
        if given := work.answers.get(name):
            try:
                right = exercise.judge(given.answer, handin.student).right
                short = len(json.dumps(given.answer)) <= _LONGEST_KEPT_ANSWER
            except Exception as error:  # an edited answer must not stop the class's grading
                paper.problems.append(
                    f"its answer to {name} cannot be marked ({quoted(error, 120)})."
                )
                right = short = False
            kept = given.answer if short else None
            personal = exercise.is_personal(handin.student)
            if personal and given.stamp not in (None, handin.student.stamp):
                foreign.append(name)
                right = False
            digest = _digest(given.answer) if personal else ""
            paper.marks[plan.name, name] = Mark(right, given.tries, kept, personal, digest)
    if foreign:
        paper.problems.append(
            f"in {plan.name}, its answers to {', '.join(foreign)} were given under another ID or "
            "course code, as in a copy, and do not count."
        )
    for prediction in plan.predictions:
        if prediction.name in work.predictions:
            try:
                guess = prediction.read(work.predictions[prediction.name])
            except ValueError:
                paper.problems.append(f"its prediction {prediction.name} is not a possible guess.")
            else:
                paper.predictions[plan.name, prediction.name] = guess


def _replay_first_game(paper: Paper, game: str, games: list[Played]) -> None:
    played = next((each for each in games if each.outcome is not None), None)
    if played is None:
        return
    try:
        kind, luck = find_kind(game), Luck.from_seed(played.seed)
        setup = adapter(kind.setup_type).validate_json(json.dumps(played.setup))
        state = kind.start(kind.rules_type(**played.rules), setup, luck)
        for move in played.moves:
            state = take_step(kind, state, move, luck).after
    except Exception as error:  # as above
        reason = str(error).partition("\n")[0][:120]
        paper.problems.append(f"its game of {game} does not replay ({reason.rstrip('.')}).")
        return
    if state.outcome != played.outcome:
        paper.problems.append(
            f"its game of {game} is said to end {quoted(played.outcome)}, but replays as "
            f"{state.outcome!r}."
        )
    if state.outcome is not None:
        paper.outcomes[game] = state.outcome
        paper.practice |= {game} if played.practice else set()
