"""A lesson's essay as HTML. It is drawn from the notebook's saved outputs, so nothing runs."""

import re
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import unquote

from bs4 import BeautifulSoup
from markupsafe import Markup

from widgets.hosts.lessons import ASLEEP, WIDGET_VIEW, Lesson
from widgets.hosts.prose import Cell, Prose
from widgets.markup import join, tag
from widgets.screens.screen import HOW_TO_WAKE

ONLY_A_PICTURE = "This part moves only in a notebook."


def essay_html(lesson: Lesson, moved: Mapping[str, str]) -> Markup:
    """`moved` has an address for each file and each notebook beside it, and for itself."""
    prose = Prose(moved)
    whole = join(part for cell in lesson.essay for part in _parts(cell, prose))
    page = BeautifulSoup(whole, "html.parser")
    if page.h1:  # the page has the title already
        page.h1.extract()
    headings = {unquote(str(element["id"])) for element in page.select("[id]")}
    for link in page.select("a[href^='#']"):
        if unquote(str(link["href"])[1:]) not in headings:  # so it names a stage
            link["href"] = f"{moved[lesson.path.name]}{link['href']}"
    for code in page.select(".highlight > pre"):
        code["tabindex"] = "0"  # so that a keyboard can scroll it
    # U+FE0E asks a phone for a suit's plain sign instead of an emoji.
    return Markup(re.sub("([♠♥♦♣])(?!\ufe0e)", "\\1\ufe0e", str(page)))


def is_unrun(lesson: Lesson) -> bool:
    """Whether its essay has code that was saved without being run."""
    code = (cell for cell in lesson.essay if cell["cell_type"] == "code" and cell["source"].strip())
    return any(not (cell.get("execution_count") or cell.get("outputs")) for cell in code)


def _parts(cell: Cell, prose: Prose) -> Iterator[Markup]:
    if cell["cell_type"] == "markdown":
        yield Markup(prose.cell(cell))
    if cell["cell_type"] != "code" or not cell["source"].strip():
        return
    code = prose.code(cell["source"])
    yield tag("details", tag("summary", "Show the code"), code) if _is_folded(cell) else code
    for output in cell.get("outputs", ()):
        if WIDGET_VIEW in (data := output.get("data", {})) and "text/html" not in data:
            yield tag("p", ONLY_A_PICTURE)
        elif data or output.get("name") == "stdout":  # never a warning or a traceback
            shown = prose.output(output, str(cell["metadata"].get("alt", "")))
            shown = shown.replace(HOW_TO_WAKE, ONLY_A_PICTURE).replace(ASLEEP, ONLY_A_PICTURE)
            may_scroll = 0 if "<table" in shown else None
            yield tag("div", Markup(shown), _answer(output), cls="result", tabindex=may_scroll)


def _answer(output: Mapping[str, Any]) -> Markup | None:
    """What a question's output has saved beside its picture."""
    answer = output.get("metadata", {}).get("text/html", {}).get("answer")
    return answer and tag("details", tag("summary", "Show the answer"), tag("p", str(answer)))


def _is_folded(cell: Cell) -> bool:
    """A question's code has its answer in it."""
    is_collapsed = cell["metadata"].get("jupyter", {}).get("source_hidden")
    return bool(is_collapsed or re.search(r"\bQuestion\(", cell["source"]))
