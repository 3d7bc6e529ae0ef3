"""A lesson's notebook, with what its cells showed when they ran in the browser's Python."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import nbformat

from kit.words import listed
from widgets.markup import tag
from widgets.server.errors import CannotStart
from widgets.server.lessons import Lesson
from widgets.server.stages import Cell

NEEDS_JUPYTER: dict[str, object] = {"needs_jupyter": True}


@dataclass
class Notebook:
    lesson: Lesson
    cells: list[Cell]
    screens: list[dict[str, Any]]
    """The first pages of each, from `widgets.browser.ahead`."""

    @classmethod
    def read(cls, lesson: Lesson) -> "Notebook":
        try:
            found = nbformat.reads(lesson.path.read_text("utf-8"), 4)  # type: ignore[no-untyped-call]
            cells = [it for it in found.cells if "code-talk" not in it.metadata.get("tags", ())]
        except Exception as error:  # nbformat has no one error for a damaged file
            raise CannotStart(f"{lesson.path} can't be read as a notebook: {error}") from None
        return cls(lesson, cells, [])

    @property
    def code(self) -> list[Cell]:
        return [cell for cell in self.cells if cell["cell_type"] == "code"]

    @property
    def sources(self) -> list[str]:
        return [cell["source"] for cell in self.code]

    def take(self, rehearsal: dict[str, Any]) -> str:
        """Put the rehearsal's outputs in the cells, and return a warning if there is one."""
        name, lacks = self.lesson.path.name, rehearsal["lacks"]
        for cell, ran in zip(self.code, rehearsal["cells"], strict=True):
            if ran["errors"] and not lacks:
                start = cell["source"].strip().partition("\n")[0]
                raise CannotStart(f"In {name}, the cell “{start}” stopped with {ran['errors'][0]}")
            stand_in = [*_saved(cell)] or [NEEDS_JUPYTER]
            has_screen = any(output.get("screen") is not None for output in ran["outputs"])
            is_whole = not ran["errors"] or has_screen
            cell["outputs"] = ran["outputs"] if is_whole else stand_in
        self.screens = rehearsal["screens"]
        return lacks and (
            f"{name} uses {listed(lacks)}, which a browser lacks. "
            "Those cells show what the notebook has saved, or point to JupyterLab."
        )


def _saved(cell: Cell) -> Iterator[dict[str, object]]:
    for output in cell["outputs"]:
        data = output.get("data", {})
        if "application/vnd.jupyter.widget-view+json" in data:
            continue
        if html := data.get("text/html") or data.get("image/svg+xml"):
            yield {"html": html}
        elif png := data.get("image/png"):
            about = data.get("text/plain", "A picture")
            yield {"html": tag("img", src=f"data:image/png;base64,{png.strip()}", alt=about)}
        elif text := data.get("text/plain") or (output.get("name") == "stdout" and output["text"]):
            yield {"html": tag("pre", text)}
