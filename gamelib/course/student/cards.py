"""A lesson's widgets: signing in, predicting, revealing and handing in."""

from collections.abc import Callable
from html import escape
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
from IPython.core.formatters import DisplayFormatter
from matplotlib.figure import Figure

from gamelib.course.exercises import Exercise
from gamelib.course.plan import Prediction
from gamelib.course.student.handin import FILE_NAME
from gamelib.design.results import Charted
from gamelib.ui import parts
from gamelib.ui.charts import image_html
from gamelib.ui.download import Download
from gamelib.ui.form import Field, Form, Values
from gamelib.ui.lifetime import belongs_to_this_cell, close_tree
from gamelib.ui.sliders import Explorer

if TYPE_CHECKING:
    from gamelib.course.student.lesson import Lesson


class Card:
    """A widget that follows its lesson. It is built when it is first displayed."""

    def __init__(self, lesson: "Lesson") -> None:
        self.lesson = lesson
        self._widget: widgets.Widget | None = None

    def build(self) -> list[widgets.Widget]:
        raise NotImplementedError

    def refresh(self) -> None:
        raise NotImplementedError

    @property
    def widget(self) -> widgets.Widget:
        if self._widget is None:
            self.note = parts.Note()
            self._widget = parts.frame(*self.build(), self.note)
            self._watcher = self.note.guard(self.refresh)
            self.lesson._watchers.append(self._watcher)
            self.refresh()
        return self._widget

    def close(self) -> None:
        if self._widget is not None:
            self.lesson._watchers.remove(self._watcher)
            close_tree(self._widget)
            self._widget = None

    def _repr_mimebundle_(self, **_: object) -> Any:
        belongs_to_this_cell(self)
        return {**self.widget._repr_mimebundle_(), "text/plain": repr(self)}


class SignInCard(Card):
    def build(self) -> list[widgets.Widget]:
        self._status = parts.growing(widgets.HTML())
        self._change = parts.button("Change", lambda: parts.set_visible(self.form, True))
        fields = [Field("name", "Name"), Field("id", "Student ID"), Field("course", "Course code")]
        self.form = Form(fields, "Sign in", self.note.guard(self._sign_in), primary=True)
        return [parts.row(self._status, self._change), self.form]

    def refresh(self) -> None:
        self._status.value = escape(repr(self))
        parts.set_visible(self.form, not self.lesson.student.id)
        parts.set_visible(self._change, self.lesson.student.id)

    def _sign_in(self, values: Values) -> bool:
        feedback: Any = self.lesson.sign_in(values["name"], values["id"], values["course"])
        again = "Some questions use numbers of your own, so run again any cells that you have run."
        self.note.say(feedback.trouble or again, "warning" if feedback.trouble else "good")
        return True

    def __repr__(self) -> str:
        student = self.lesson.student
        if student.id:
            return f"Signed in as {student.name} ({student.id}), in {student.course}."
        return "Sign in to keep your work under your name. Not in a class? Make up the ID and code."


class PredictionCard(Card):
    def __init__(self, lesson: "Lesson", prediction: Prediction) -> None:
        super().__init__(lesson)
        self.prediction = prediction

    def build(self) -> list[widgets.Widget]:
        record = self.note.guard(self._record)
        if options := self.prediction.options:
            self._ask = parts.row(*(parts.button(o, lambda o=o: record(o)) for o in options))  # type: ignore[misc]
        else:
            hint = "a chance, such as 30%" if self.prediction.chance else "a number"
            self._ask = Form(
                [Field("guess", hint=f"Your guess: {hint}")],
                "Record my guess",
                lambda values: record(values["guess"]),
                primary=True,
            )
        self._recorded = parts.Note()
        question = widgets.HTML(f"<h4>Predict</h4>{escape(self.prediction.question)}")
        return [question, self._ask, self._recorded]

    def refresh(self) -> None:
        guess = self.lesson._work().predictions.get(self.prediction.name)
        parts.set_visible(self._ask, guess is None)
        self._recorded.say("" if guess is None else f"You guessed {self.prediction.show(guess)}.")

    def _record(self, guess: str) -> bool:
        feedback: Any = self.lesson.predict(self.prediction.name, guess)
        self.note.say(feedback.trouble, "warning")
        return True

    def __repr__(self) -> str:
        return f"Predict: {self.prediction.question}"


class Gate(Card):
    """Keeps a table, a chart or sliders back until the student has done their part, and asks."""

    def __init__(
        self, lesson: "Lesson", secret: Callable[[], Any], after: Prediction | Exercise, what: str
    ) -> None:
        super().__init__(lesson)
        self._secret, self._after, self._what = secret, after, what

    @property
    def is_open(self) -> bool:
        return bool(self.lesson._scratchpad) or self._after.name in self.lesson._work().reveals

    def build(self) -> list[widgets.Widget]:
        button = parts.button(f"Reveal {self._what}", self.note.guard(self._open), primary=True)
        self._closed, self._shown = parts.row(button), parts.column()
        return [self._closed, self._shown]

    def refresh(self) -> None:
        self.note.say("")
        if not self._shown.children and self.is_open:
            self._shown.children = [_as_widget(self._secret())]
            parts.set_visible(self._closed, False)

    def _open(self) -> None:
        work, after, student = self.lesson._work(), self._after, self.lesson.student
        if isinstance(after, Prediction):
            if after.name not in work.predictions:
                raise ValueError(f"First record your guess. {after.question}")
        elif not (
            (given := work.answers.get(after.name)) and after.judge(given.answer, student).right
        ):
            raise ValueError(f"First get this exercise right. {after.text(student)}")
        self.lesson._note_reveal(self._after.name)

    def _repr_mimebundle_(self, **_: object) -> Any:
        if not self.is_open:
            return super()._repr_mimebundle_()
        secret = self._secret()
        shown, metadata = DisplayFormatter().format(secret)
        if isinstance(secret, dict):
            shown["text/html"] = _as_table(secret)
        return shown, metadata

    def __repr__(self) -> str:
        return f"A button reveals {self._what}, once you have done {self._after.name}."


def _as_table(secret: dict[str, Any]) -> str:
    return parts.table_html(list(secret), [list(secret.values())])


def _as_widget(secret: Any) -> widgets.Widget:
    if isinstance(secret, Explorer):
        return secret.widget
    if isinstance(secret, Figure | Charted):
        return widgets.HTML(image_html(secret if isinstance(secret, Figure) else secret.plot()))
    if isinstance(secret, dict):
        return widgets.HTML(_as_table(secret))
    if hasattr(secret, "_repr_html_"):
        return widgets.HTML(secret._repr_html_())
    return widgets.HTML(f"<pre>{escape(str(secret))}</pre>")


class HandInCard(Card):
    def build(self) -> list[widgets.Widget]:
        self._standing = widgets.HTML()
        self._sign_in = SignInCard(self.lesson)
        self.download = Download("Download my hand-in", self.note.guard(self._file), primary=True)
        about = "One file holds your work on every lesson. It is saved as you go; this is a copy."
        return [
            self._standing,
            self._sign_in.widget,
            parts.row(self.download, widgets.HTML(f"<small>{about}</small>")),
        ]

    def refresh(self) -> None:
        self.note.say("")
        heading, *lines = repr(self).splitlines()
        self._standing.value = f"<h4>{escape(heading)}</h4>" + "<br>".join(map(escape, lines))

    def close(self) -> None:
        if self._widget is not None:
            self._sign_in.close()
        super().close()

    def _file(self) -> tuple[str, str]:
        if not self.lesson.student.id:
            raise ValueError("Sign in first, so that your instructor knows whose work this is.")
        self.note.say(self.lesson._write(lambda work: None), "warning")
        return FILE_NAME, self.lesson._workbook().read().text()

    def __repr__(self) -> str:
        plan, work, student = self.lesson._plan, self.lesson._work(), self.lesson.student
        lines = []
        for exercise in plan.exercises:
            if (given := work.answers.get(exercise.name)) is None:
                lines.append(f"… {exercise.name}: not answered")
            elif exercise.judge(given.answer, student).right:
                lines.append(f"✓ {exercise.name}")
            else:
                lines.append(f"✗ {exercise.name}: not right yet")
        right = sum(line.startswith("✓") for line in lines)
        guessed = sum(each.name in work.predictions for each in plan.predictions)
        heading = (
            f"{right} of {len(lines)} exercises right, "
            f"{guessed} of {len(plan.predictions)} predictions made"
        )
        return "\n".join([heading, *lines])
