"""Finding the lessons, and giving a learner a copy of them."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import nbformat
from nbformat.sign import NotebookNotary

from kit.clash import clash_in
from kit.reading.names import matching
from widgets.server.errors import CannotStart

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

    @property
    def title(self) -> str:
        """The first heading, or the slug of a notebook that has none or can't be read."""
        heading = re.search(r"^# +(.+)", self._source("markdown"), re.MULTILINE)
        return heading[1].strip() if heading else self.slug

    @property
    def is_the_teachers(self) -> bool:
        """Whether it has the presenter, which can reveal the answers to a class's questions."""
        return bool(re.search(r"\bPresenter\(", self._source("code")))

    @property
    def needs_code(self) -> bool:
        """Whether what a visitor reads names any code. The presenter's names only a command."""
        return "`" in self._source("markdown", "code-talk") and not self.is_the_teachers

    def _source(self, kind: str, unless_tagged: str = "") -> str:
        try:
            return "\n".join(
                "".join(cell["source"])
                for cell in self._cells
                if cell["cell_type"] == kind
                and unless_tagged not in cell.get("metadata", {}).get("tags", ())
            )
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return ""

    @cached_property
    def _cells(self) -> Any:
        return json.loads(self.path.read_bytes())["cells"]


def lessons_in(folder: Path) -> list[Lesson]:
    """List a folder's lessons in order."""
    return [Lesson(path) for path in sorted(folder.glob("[!.]*.ipynb"))]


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
            _trust(content)
            copies.append(Lesson(copy))
    except FileExistsError:
        raise CannotStart(f"{folder} is a file. Name a folder for the lessons.") from None
    except OSError as error:
        raise CannotStart(f"Can't copy the lessons to {folder}: {error.strerror}.") from None
    return copies


def _trust(notebook: bytes) -> None:
    # JupyterLab hides the saved pictures of a notebook that its user hasn't signed.
    NotebookNotary().sign(nbformat.reads(notebook.decode(), as_version=4))  # type: ignore[no-untyped-call]
