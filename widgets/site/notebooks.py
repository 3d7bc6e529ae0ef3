"""A lesson's notebook, with what its cells showed when they ran in the browser's Python."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nbconvert.filters import ipython2python

from kit.words import listed
from widgets.server.errors import CannotStart
from widgets.server.lessons import Lesson, files_in, shown_cells
from widgets.server.prose import Cell, names_in
from widgets.server.saving import WIDGET_VIEW

NEEDS_JUPYTER: dict[str, object] = {"needs_jupyter": True}


@dataclass
class Notebook:
    lesson: Lesson
    cells: list[Cell]
    screens: list[dict[str, Any]]
    """The first pages of each, from `widgets.browser.ahead`."""

    @classmethod
    def read(cls, lesson: Lesson) -> "Notebook":
        return cls(lesson, shown_cells(lesson.read().cells), [])

    @property
    def code(self) -> list[Cell]:
        return [cell for cell in self.cells if cell["cell_type"] == "code"]

    @property
    def sources(self) -> list[str]:
        """As plain Python, in which a magic is a call."""
        return [ipython2python(cell["source"]) for cell in self.code]  # type: ignore[no-untyped-call]

    @property
    def files(self) -> dict[str, Path]:
        """The files beside it that its page shows or links to."""
        return files_in(self.lesson.path.parent, names_in(self.cells))

    def take(self, rehearsal: dict[str, Any]) -> str:
        """Put the rehearsal's outputs in the cells, and return a warning if there is one."""
        name, lacks = self.lesson.path.name, rehearsal["lacks"]
        for cell, ran in zip(self.code, rehearsal["cells"], strict=True):
            if ran["errors"] and not lacks:
                start = cell["source"].strip().partition("\n")[0]
                raise CannotStart(f"In {name}, the cell “{start}” stopped with {ran['errors'][0]}")
            stand_in = [*filter(_is_worth_showing, cell["outputs"])] or [NEEDS_JUPYTER]
            has_screen = any(output.get("screen") is not None for output in ran["outputs"])
            is_whole = not ran["errors"] or has_screen
            cell["outputs"] = ran["outputs"] if is_whole else stand_in
        self.screens = rehearsal["screens"]
        return lacks and (
            f"{name} uses {listed(lacks)}, which a browser lacks. "
            "Those cells show what the notebook has saved, or point to JupyterLab."
        )


def _is_worth_showing(saved: dict[str, Any]) -> bool:
    return saved.get("name") == "stdout" or ("data" in saved and WIDGET_VIEW not in saved["data"])
