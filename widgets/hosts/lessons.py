"""Lessons as files: finding them, giving a learner a copy, and saving one that has run."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path, PureWindowsPath
from typing import Any, cast

import nbformat
from nbformat.sign import NotebookNotary

from kit.clash import clash_in
from kit.engine.errors import quoted
from kit.engine.reading import matching
from widgets.hosts.network import CannotStart
from widgets.hosts.prose import ASLEEP, ESSAY_TAG, WIDGET_VIEW, Cell, first_words, has_tag, names_in
from widgets.screens.controls import DAILY_LESSON, HAND_IN_LESSON, MARKS_LESSON, TRAINER_LESSON

HANDING_IN = HAND_IN_LESSON, MARKS_LESSON
TRAINING = TRAINER_LESSON, DAILY_LESSON
_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the lessons inside the package; a checkout keeps them beside it.
LESSONS = _PACKAGE / "lessons" if (_PACKAGE / "lessons").is_dir() else _PACKAGE.parent / "lessons"


@dataclass(frozen=True)
class Lesson:
    """A notebook named like `00-basics.ipynb`."""

    path: Path

    @property
    def slug(self) -> str:
        """The file's name without its number: a game's slug, for a game's lesson."""
        return re.sub(r"^\d+-", "", self.path.stem)

    @cached_property
    def title(self) -> str:
        """The first heading, or the file's name if it has none or can't be read."""
        return first_words(shown_cells(self._cells), "h1") or self.path.stem

    @property
    def is_the_teachers(self) -> bool:
        """Whether it has the presenter, which can reveal the answers to a class's questions."""
        return bool(re.search(r"\bPresenter\(", _source(self._cells, "code")))

    @cached_property
    def is_for_any_recipe(self) -> bool:
        return is_for_any_recipe(self._cells)

    @property
    def needs_code(self) -> bool:
        """Whether its stages name any code. The presenter's name only a command."""
        return "`" in _source(lesson_cells(self._cells), "markdown") and not self.is_the_teachers

    @property
    def essay(self) -> list[Cell]:
        return essay_cells(self._cells)

    @property
    def files(self) -> dict[str, Path]:
        """The files beside it that it shows or links to."""
        return files_in(self.path.parent, self._names)

    def read(self) -> nbformat.NotebookNode:
        """The notebook, afresh."""
        try:
            text = self.path.read_text("utf-8-sig")
            if not (fault := _fault_in(json.loads(text))):
                return cast(nbformat.NotebookNode, nbformat.reads(text, 4))  # type: ignore[no-untyped-call]
        except json.JSONDecodeError as error:
            fault = f"it is not JSON from line {error.lineno}, and may have been cut short."
        except Exception as error:  # nbformat has no one error for a damaged file
            fault = str(error) or "it doesn't follow the notebook format."
        raise CannotStart(f"{self.path} can't be read as a notebook: {fault}")

    @cached_property
    def _names(self) -> set[str]:
        return names_in(shown_cells(self._cells))

    @cached_property
    def _cells(self) -> list[Cell]:
        with suppress(CannotStart):  # it is still listed, and opening it says what is wrong
            return list(self.read().cells)
        return []


def _fault_in(notebook: Any) -> str:
    """The damage that nbformat would only log, or would refuse without saying why."""
    if not isinstance(notebook, dict) or "nbformat" not in notebook:
        return "it doesn't say which nbformat it has."
    for key in "nbformat", "nbformat_minor":
        if type(notebook.get(key, 0)) is not int:
            return f"its {key} must be a whole number, not {quoted(notebook[key])}."
    if not isinstance(cells := notebook.get("cells", []), list):
        return "its cells are not a list."
    for number, cell in enumerate(cells, 1):
        for key in "cell_type", "source":
            if not (isinstance(cell, dict) and isinstance(cell.get(key), str | list)):
                return f"cell {number} has no {key}."
    return ""


def shown_cells(cells: Iterable[Cell]) -> list[Cell]:
    """Those that a visitor may get, in the stages or in the essay."""
    return [cell for cell in cells if not has_tag(cell, "code-talk")]


def essay_cells(cells: Iterable[Cell]) -> list[Cell]:
    return [cell for cell in shown_cells(cells) if has_tag(cell, ESSAY_TAG)]


def lesson_cells(cells: Iterable[Cell]) -> list[Cell]:
    """Those that a lesson's page shows or runs."""
    kept = []
    for cell in shown_cells(cells):
        if not has_tag(cell, ESSAY_TAG):
            kept.append(cell)
        elif cell["cell_type"] == "code" and has_tag(cell, "also-run"):
            # A last statement that is no expression spares drawing what nobody will see.
            kept.append(nbformat.NotebookNode(cell, source=cell["source"] + "\npass"))  # type: ignore[no-untyped-call]
    return kept


def is_for_any_recipe(cells: Iterable[Cell]) -> bool:
    """Whether the address chooses the lesson's game."""
    return bool(re.search(r"\bAnyRecipe\(", _source(cells, "code")))


def _source(cells: Iterable[Cell], kind: str) -> str:
    return "\n".join(cell["source"] for cell in cells if cell["cell_type"] == kind)


def files_in(folder: Path, names: Iterable[str]) -> dict[str, Path]:
    """Those of these names that are files within the folder. A notebook is a page, not a file."""
    found = {}
    for name in names:
        path = PureWindowsPath(name)  # which knows both kinds of slash
        if not (path.anchor or ".." in path.parts or path.suffix.lower() == ".ipynb"):
            with suppress(OSError):  # an address may be too long for a name
                if (folder / name).is_file():
                    found[name] = folder / name
    return found


def lessons_in(folder: Path) -> list[Lesson]:
    """List a folder's lessons in order."""
    paths = sorted(filter(Path.is_file, folder.glob("[!.]*.ipynb")))
    return [_lesson(path, path.stat().st_mtime_ns, path.stat().st_size) for path in paths]


def lessons_to_serve(folder: Path) -> list[Lesson]:
    """A folder's lessons, and the pages for handing in and training, which every folder gets."""
    lessons = lessons_in(folder)
    names = {lesson.path.name for lesson in lessons}
    lacking = (name for name in (*HANDING_IN, *TRAINING) if name not in names)
    return lessons + [Lesson(LESSONS / name) for name in lacking]


@lru_cache(maxsize=500)
def _lesson(path: Path, *version: int) -> Lesson:
    """Every visitor's page lists the lessons, so each is read again only when it has changed."""
    return Lesson(path)


def recipe_lesson(lessons: Iterable[Lesson]) -> Lesson | None:
    """The one that teaches the games which have no notebook of their own."""
    teaching = (lesson for lesson in lessons if lesson.path.name not in TRAINING)
    return next((lesson for lesson in teaching if lesson.is_for_any_recipe), None)


def require_lessons(folder: Path) -> Path:
    """Return the folder if it holds a lesson, and nothing that would keep one from running."""
    if not lessons_in(folder):
        raise CannotStart(f"There are no lessons (.ipynb files) in {folder}.")
    if clash := clash_in(folder):
        raise CannotStart(clash)
    return folder


def find_lesson(folder: Path, name: str) -> Lesson:
    """Find a lesson by slug, number or file name, in any letter case."""
    lessons = lessons_in(folder)
    for lesson in lessons:
        stem = lesson.path.stem
        number = stem.partition("-")[0]
        if matching(name, [lesson.slug, stem, lesson.path.name, number, number.removeprefix("0")]):
            return lesson
    choices = ", ".join(lesson.slug for lesson in lessons)
    raise CannotStart(f"There is no lesson {name!r}. Choose from {choices}.")


def copy_lessons(source: Path, folder: Path) -> list[Lesson]:
    """Copy the lessons that a folder lacks, and return those; a learner's files are left alone."""
    copies = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for lesson in lessons_in(source):
            copy, content = folder / lesson.path.name, lesson.path.read_bytes()
            try:
                with copy.open("xb") as file:
                    file.write(content)
            except FileExistsError:
                continue
            # JupyterLab hides the saved pictures of a notebook that its user hasn't signed.
            NotebookNotary().sign(lesson.read())  # type: ignore[no-untyped-call]
            copies.append(Lesson(copy))
    except FileExistsError:
        raise CannotStart(f"{folder} is a file. Name a folder for the lessons.") from None
    except OSError as error:
        raise CannotStart(f"Can't copy the lessons to {folder}: {error.strerror}.") from None
    return copies


def leave_pictures(notebook: dict[str, Any]) -> None:
    """Drop each link to a live widget, which on reopening would only say "model not found"."""
    for cell in notebook.get("cells", ()):
        for output in cell.get("outputs", ()):
            shown = output.get("data", {})
            if shown.pop(WIDGET_VIEW, None) and set(shown) == {"text/plain"}:
                shown["text/markdown"] = ASLEEP


def before_saving(model: dict[str, Any], **_: object) -> None:
    """A pre-save hook. It leaves alone the notebooks that have none of our screens."""
    if model.get("type") == "notebook" and (notebook := model.get("content")):
        code = "\n".join("".join(cell.get("source", "")) for cell in notebook.get("cells", ()))
        if re.search(r"^(import (\w+, *)*widgets\b|from widgets\b)", code, re.MULTILINE):
            leave_pictures(notebook)
