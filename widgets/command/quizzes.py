"""Finding a notebook's questions, for a class vote or a worksheet."""

import asyncio
import builtins
import os
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any

from ipywidgets import Widget
from nbconvert.filters import ipython2python

from kit import Card, KitError, Question
from kit.engine.errors import quoted
from kit.teaching.question import PickOne, PickSeveral
from kit.teaching.quiz import FoundQuiz, QuestionSet, signature_of
from kit.teaching.scene import Scene
from widgets.hosts.browser.cells import fresh_names, run_cell
from widgets.hosts.lessons import Lesson, lesson_cells
from widgets.hosts.notebook.panels import Quiz
from widgets.screens.screen import describe_error

AS_IF_SERVED = {"SERVER_SOFTWARE": "kitchen-table", "MPLBACKEND": "agg"}
"""So that no screen is built, and no plot opens a window."""


def quiz_in(path: Path, seed: int) -> FoundQuiz:
    """Run a notebook as it is when served, and take the questions of each `Quiz` that it makes.

    If it makes none, take each `Question` that it shows, or keeps in a variable or a list.
    """
    lesson = Lesson(path.expanduser().absolute())
    if not lesson.path.is_file():
        raise KitError(f"There is no notebook at {path}.")
    cells, found = lesson.read().cells, dict[str, Question]()
    with _as_a_kernel(lesson.path.parent):
        sets = asyncio.run(_written_in(lesson.path.name, cells))
        for number, (cell, written) in enumerate(sets):
            try:
                questions = written.dealt(seed, number)
                found |= {signature_of(_portable(one)): one for one in questions}
            except Exception as error:
                raise _failure(cell, error) from None
    if not found:
        raise KitError(
            f"{lesson.path.name} has no questions. End a cell with widgets.Quiz([...]) or a "
            "kit.Question. Cells tagged code-talk, or only essay, are not run."
        )
    varies = any(written.varies for _, written in sets)
    return FoundQuiz(str(lesson.path), seed, lesson.title, found, varies)


@contextmanager
def _as_a_kernel(folder: Path) -> Iterator[None]:
    """Give a notebook what it expects around it, and afterwards put things back."""
    environment, path, main = dict(os.environ), sys.path, sys.modules["__main__"]
    os.environ.update(AS_IF_SERVED)
    sys.path = [str(folder), *path]
    try:
        with chdir(folder), warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*non-interactive")
            yield
    finally:
        Widget.on_widget_constructed(None)
        sys.path, sys.modules["__main__"] = path, main
        os.environ.clear()
        os.environ.update(environment)
        for name in ("display", "get_ipython"):
            vars(builtins).pop(name, None)


async def _written_in(file: str, cells: list[Any]) -> list[tuple[str, QuestionSet]]:
    """Each set of questions, with words for the cell that made it."""
    names, made = fresh_names(), list[object]()
    Widget.on_widget_constructed(made.append)
    quizzes: dict[tuple[int, ...], tuple[str, QuestionSet]] = {}
    loose: dict[int, tuple[str, QuestionSet]] = {}
    for number, cell in enumerate(cells, 1):
        if cell["cell_type"] != "code" or not lesson_cells([cell]):
            continue
        start = cell["source"].strip().partition("\n")[0]
        where = f"Cell {number} of {file}, which begins {quoted(start)},"
        ran = await run_cell(ipython2python(cell["source"]), names)  # type: ignore[no-untyped-call]
        for error in ran.errors:
            if getattr(error, "name", None) != "IPython":  # as for %matplotlib, which asks nothing
                raise _failure(where, error)
        for quiz in (widget for widget in made if isinstance(widget, Quiz)):
            quizzes.setdefault(tuple(map(id, quiz.written.entries)), (where, quiz.written))
        for question in _questions_among([*names.values(), *ran.shown]):
            loose.setdefault(id(question), (where, QuestionSet((question,))))
    return [*(quizzes or loose).values()]


def _questions_among(values: Iterable[object]) -> Iterator[Question]:
    for value in values:
        items = value if isinstance(value, list | tuple) else [value]
        yield from (item for item in items if isinstance(item, Question))


def _portable(question: Question) -> Question:
    """A few of the levels' own questions are answered in ways that only a screen has."""
    form, scene = question.form, question.scene
    if isinstance(form, PickSeveral):
        seen = set(scene.cards) - scene.face_down if isinstance(scene, Scene) else set()
        fits = all(one == form.closer or one in seen for one in form.options) and not question.coach
    else:
        fits = not (isinstance(form, PickOne) and any(isinstance(o, Card) for o in form.options))
    if not fits:
        raise KitError(f"{quoted(question.text)} can be asked only on a screen.")
    return question


def _failure(where: str, error: BaseException) -> KitError:
    return KitError(f"{where} stopped with {describe_error(error)}")
