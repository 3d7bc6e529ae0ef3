"""Running a lesson when its site is built, in the Python that visitors will have."""

from base64 import b64encode
from collections.abc import Iterator
from typing import Any

from widgets.browser.ahead import ahead
from widgets.browser.cells import CellResult, Printed, run_cells
from widgets.browser.lesson import OpenLesson
from widgets.browser.stand_ins import InertWidget
from widgets.markup import tag
from widgets.notebook.formatters import PICTURES
from widgets.notebook.panel import Panel
from widgets.screens.blame import describe_error

FORMS = {
    "text/html": "_repr_html_",
    "text/markdown": "_repr_markdown_",
    "text/latex": "_repr_latex_",
    "image/svg+xml": "_repr_svg_",
    "image/png": "_repr_png_",
    "image/jpeg": "_repr_jpeg_",
}


async def rehearse(sources: list[str]) -> dict[str, Any]:
    """Each cell's outputs and errors, and each screen's first pages."""
    lesson, screens = OpenLesson(await run_cells(sources)), []
    for panel in lesson.panels:
        try:
            screens.append(ahead(panel))
        except Exception as error:
            cell = next(ran for ran in lesson.cells if any(shown is panel for shown in ran.shown))
            cell.errors.append(error)
            screens.append({})
    errors = (error for cell in lesson.cells for error in cell.errors)
    missing = {error.name for error in errors if isinstance(error, ModuleNotFoundError)}
    cells = [
        {"outputs": [*_outputs(cell, lesson.panels)], "errors": [*map(describe_error, cell.errors)]}
        for cell in lesson.cells
    ]
    lacks = sorted(map(str, missing)) + (["ipywidgets"] if InertWidget.was_used else [])
    return {"cells": cells, "screens": screens, "lacks": lacks}


def _outputs(cell: CellResult, panels: list[Panel]) -> Iterator[dict[str, Any]]:
    for value in cell.shown:
        if isinstance(value, Panel):
            yield {"screen": panels.index(value)}
        elif not isinstance(value, InertWidget):
            yield {"data": _bundle(value)}
    if any(isinstance(value, InertWidget) for value in cell.shown):
        yield {"needs_jupyter": True}


def _bundle(value: object) -> dict[str, str]:
    """A value as a notebook would save it."""
    if picture := next(
        (drawing for kind, drawing in PICTURES.items() if isinstance(value, kind)), None
    ):
        return {"text/html": tag("div", picture(value))}
    for kind, method in () if isinstance(value, type) else FORMS.items():
        if form := getattr(value, method, lambda: None)():
            return {kind: b64encode(form).decode() if isinstance(form, bytes) else str(form)}
    return {"text/plain": value if isinstance(value, Printed) else repr(value)}
