"""The object through which a notebook asks its questions."""

import warnings
from collections.abc import Callable
from string import Formatter
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from gamelib.base.errors import BadFile
from gamelib.course.exercises import Crashed, Exercise, Unanswered
from gamelib.course.identity import Student, remember, student_of
from gamelib.course.lessons import find_plan
from gamelib.course.plan import Plan
from gamelib.course.student.feedback import Feedback
from gamelib.course.student.handin import Answer, HandIn, Work
from gamelib.course.student.workbook import Scratchpad, Workbook
from gamelib.storage.profiles import GUEST, Profile, current_profile, sign_in

if TYPE_CHECKING:
    from pandas import DataFrame

    from gamelib.course.student.cards import Gate, HandInCard, PredictionCard, SignInCard

INSTRUCTOR = Student("Instructor", "0", "DEMO")
_INSTRUCTORS_SEED = 7

# Sign-ins that a full or read-only disk could not keep.
_signed_in_for_now: dict[Profile, Student] = {}


class Lesson:
    """One lesson, for whoever is signed in. Every answer goes into their hand-in at once.

    With `instructor=True` the student and the luck are fixed, and nothing is hidden or kept.
    """

    def __init__(self, lesson: str | Plan, *, instructor: bool = False) -> None:
        self._plan = lesson if isinstance(lesson, Plan) else find_plan(lesson)
        self._scratchpad = Scratchpad(INSTRUCTOR) if instructor else None
        self._watchers: list[Callable[[], None]] = []

    @property
    def student(self) -> Student:
        if self._scratchpad:
            return INSTRUCTOR
        profile = current_profile()
        try:
            return _signed_in_for_now.get(profile) or student_of(profile)
        except BadFile as error:
            warnings.warn(f"Please sign in again. {error}", stacklevel=2)
            return Student(profile.name)

    @property
    def seed(self) -> int | None:
        """For a game that is there to be played: fresh luck for a student, fixed in a master."""
        return _INSTRUCTORS_SEED if self._scratchpad else None

    @property
    def rules(self) -> Any:
        """The student's own hidden coefficients, in a lesson that has them."""
        if self._plan.rules is None:
            raise ValueError(f"In {self._plan.name} everybody plays by the same rules.")
        return self._plan.rules(self.student)

    @property
    def records(self) -> "DataFrame":
        """The student's own evidence, in a lesson that has some."""
        from pandas import DataFrame

        if self._plan.records is None:
            raise ValueError(f"{self._plan.name} has no records.")
        return DataFrame(self._plan.records(self.student))

    def sign_in(
        self, name: str | None = None, student_id: str = "", course: str = ""
    ) -> "SignInCard | Feedback":
        """Say who you are. With no arguments, this is a form."""
        if name is None:
            from gamelib.course.student.cards import SignInCard

            return SignInCard(self)
        student, earlier = Student(name, student_id, course), self._workbook()
        if not student.id or not student.course:
            raise ValueError(
                "Give your student ID and the course code too. Not in a class? Make them up."
            )
        if self._scratchpad:
            return Feedback("note", "This is the instructor's edition, which keeps no hand-in.")
        profile = sign_in(student.name)
        try:
            remember(student)
            _signed_in_for_now.pop(profile, None)
        except OSError:
            _signed_in_for_now[profile] = student
        workbook = self._workbook()
        is_same_person = earlier.student.name.casefold() in (
            GUEST.casefold(),
            student.name.casefold(),
        )
        if is_same_person and earlier.student.key != student.key:
            workbook.take_over(earlier)
        self._announce()
        message = f"Signed in as {student.name} ({student.id}), in {student.course}."
        return Feedback("note", message, workbook.trouble)

    def predict(self, name: str, guess: object = ...) -> "PredictionCard | Feedback":
        """Record a guess; the first one stands. With no guess, this is a form that asks for it."""
        prediction = self._plan.prediction(name)
        if guess is ...:
            from gamelib.course.student.cards import PredictionCard

            return PredictionCard(self, prediction)
        value = prediction.read(guess)
        trouble = self._write(lambda work: work.predictions.setdefault(name, value))
        first = self._work().predictions[name]
        told = "Your guess is recorded" if first == value else "Your first guess stands"
        return Feedback("note", f"{told}: {prediction.show(first)}.", trouble)

    def reveal(self, secret: Callable[[], Any], *, after: str, what: str = "the answer") -> "Gate":
        """A button that shows `secret()`, once `after` is done: a prediction or an exercise."""
        from gamelib.course.student.cards import Gate

        exercises = {exercise.name: exercise for exercise in self._plan.exercises}
        return Gate(self, secret, exercises.get(after) or self._plan.prediction(after), what)

    def question(self, name: str) -> Feedback:
        """An exercise's question, with the student's own numbers."""
        exercise, student = self._plan.exercise(name), self.student
        will_change = exercise.is_personal(student) and not student.id
        advice = "These numbers change when you sign in, so do that first: run lesson.sign_in()."
        return Feedback("note", exercise.text(student), advice if will_change else "")

    def given(self, name: str) -> SimpleNamespace:
        """The student's own numbers in an exercise's question, by name."""
        exercise = self._plan.exercise(name)
        told = {field for _, field, _, _ in Formatter().parse(exercise.question)}
        return SimpleNamespace(
            **{k: v for k, v in exercise.given(self.student).items() if k in told}
        )

    def hint(self, name: str | int) -> Feedback:
        """The hint for an exercise, by its name or its number."""
        by_number = {str(number): each for number, each in enumerate(self._plan.exercises, 1)}
        exercise = by_number.get(str(name)) or self._plan.exercise(str(name))
        trouble = self._write(lambda work: _add(work.hints, exercise.name))
        return Feedback("note", f"Hint: {exercise.hint}", trouble)

    def check(self, name: str, answer: object = ...) -> Feedback:
        """Mark an answer. Try as often as you like: a right answer stays in your hand-in."""
        exercise, student = self._plan.exercise(name), self.student
        ask_for_hint = f'For a hint, run lesson.hint("{name}").'
        try:
            if answer is ... or answer is None or (isinstance(answer, str) and not answer.strip()):
                raise Unanswered
            recorded = exercise.record(answer, student)
        except Unanswered as missing:
            nudge = str(missing) or "Not answered yet: replace the dots."
            return Feedback("unanswered", f"{nudge} {ask_for_hint}")
        except (Crashed, ValueError) as error:
            failure = str(error)
            trouble = self._write(lambda work: _keep(work, exercise, {"error": failure}, student))
            return Feedback("wrong", failure, trouble)
        right, message = exercise.judge(recorded, student)
        trouble = self._write(lambda work: _keep(work, exercise, recorded, student))
        if right:
            return Feedback("right", message, trouble)
        if (
            student.id
            and exercise.given(student)
            and exercise.judge(recorded, Student(GUEST)).right
        ):
            message += " It fits the numbers from before you signed in: run the notebook again."
        return Feedback("wrong", f"{message} {ask_for_hint}", trouble)

    def hand_in(self) -> "HandInCard":
        """How the lesson stands, and the button that downloads the hand-in."""
        from gamelib.course.student.cards import HandInCard

        return HandInCard(self)

    def _workbook(self) -> Workbook:
        return self._scratchpad or Workbook(self.student)

    def _work(self) -> Work:
        return self._workbook().read().work(self._plan.name)

    def _write(self, edit: Callable[[Work], object]) -> str:
        def edit_this_lesson(handin: HandIn) -> None:
            edit(handin.work(self._plan.name))

        workbook = self._workbook()
        workbook.write(edit_this_lesson, self._plan.game)
        self._announce()
        return workbook.trouble

    def _note_reveal(self, after: str) -> None:
        self._write(lambda work: _add(work.reveals, after))

    def _announce(self) -> None:
        for watcher in tuple(self._watchers):
            watcher()

    def __repr__(self) -> str:
        return f"{self._plan.name}: {self._plan.title}"


def _add(names: list[str], name: str) -> None:
    if name not in names:
        names.append(name)


def _keep(work: Work, exercise: Exercise, recorded: Any, student: Student) -> None:
    earlier = work.answers.get(exercise.name)
    # Running a cell again is no new try, and nor is experimenting after a right answer.
    if earlier and (earlier.answer == recorded or exercise.judge(earlier.answer, student).right):
        return
    work.answers[exercise.name] = Answer(
        answer=recorded, tries=earlier.tries + 1 if earlier else 1, stamp=student.stamp
    )
