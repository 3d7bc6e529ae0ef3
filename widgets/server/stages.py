"""A notebook that has run, cut into stages at its `##` headings."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag
from markupsafe import Markup

from widgets.server.prose import Cell, Prose, words_of

RULES_TAG = "house-rules"
"""A cell with this tag belongs to every stage, and is behind a button on the page."""


class Stage(NamedTuple):
    title: str
    address: str
    cells: list[Cell]
    """Code cells as they came, and Markdown as `{"html": ...}`."""
    anchor: str = ""
    """What a link to its heading says in JupyterLab."""


class Staged(NamedTuple):
    stages: list[Stage]
    """If there is only one, it keeps its headings, and is shown with no rail."""
    house_rules: list[Cell]


def staged(notebook: Iterable[Cell], prose: Prose | None = None) -> Staged:
    prose = prose or Prose()
    whole: list[Cell] = []
    house_rules: list[Cell] = []
    for cell in notebook:
        shown = {"html": Markup(prose.cell(cell))} if cell["cell_type"] == "markdown" else cell
        (house_rules if RULES_TAG in cell["metadata"].get("tags", ()) else whole).append(shown)

    stages = [Stage("Start", "start", [])]
    for heading, piece in _pieces(whole):
        if heading and (title := words_of(heading)):
            stages.append(Stage(title, _address(title, stages), [], str(heading.get("id", ""))))
        if piece.get("outputs") or piece.get("html"):
            stages[-1].cells.append(piece)
    stages = stages if stages[0].cells else stages[1:]
    return Staged(stages if stages[1:] else [Stage("", "", whole)], house_rules)


def _pieces(cells: list[Cell]) -> Iterator[tuple[Tag | None, Cell]]:
    """The cells, cut at each heading. The lesson's own title is left out, for the page's bar."""
    title = None
    for cell in cells:
        if "html" not in cell:
            yield None, cell
            continue
        page, heading, html = BeautifulSoup(cell["html"], "html.parser"), None, ""
        if not title and (title := page.h1):
            title.extract()
        for part in page.children:
            if isinstance(part, Tag) and part.name == "h2":
                yield heading, {"html": Markup(html.strip())}
                heading, html = part, ""
            else:
                html += part.decode() if isinstance(part, Tag) else part.output_ready()  # type: ignore[attr-defined]
        yield heading, {"html": Markup(html.strip())}


def _address(title: str, earlier: list[Stage]) -> str:
    """'Side pots' is at #side-pots, and a second of that name at #side-pots-2."""
    words = "-".join(re.findall(r"\w+", title.lower())) or "stage"
    taken = {stage.address for stage in earlier}
    numbered = (f"{words}-{number}" for number in range(2, len(taken) + 2))
    return next(address for address in (words, *numbered) if address not in taken)
