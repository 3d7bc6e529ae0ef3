"""A notebook that has run, cut into stages at its `##` headings."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from markupsafe import Markup

RULES_TAG = "house-rules"
"""A cell with this tag belongs to every stage, and is behind a button on the page."""
# Fenced code is matched too, so that a comment in it is not taken for a heading.
_HEADING = re.compile(r"^(```|~~~).*?^\1|^(##?) +([^\n]+?)[ #]*$", re.MULTILINE | re.DOTALL)

Cell = dict[str, Any]


class Stage(NamedTuple):
    title: str
    address: str
    cells: list[Cell]


class Staged(NamedTuple):
    stages: list[Stage]
    """If there is only one, it keeps its headings, and is shown with no rail."""
    house_rules: list[Cell]


def staged(notebook: Iterable[Cell]) -> Staged:
    whole: list[Cell] = []
    house_rules: list[Cell] = []
    for cell in notebook:
        (house_rules if RULES_TAG in cell["metadata"].get("tags", ()) else whole).append(cell)

    stages = [Stage("Start", "start", [])]
    for cell in whole:
        for title, piece in _pieces(cell):
            if title:
                stages.append(Stage(title, _address(title, stages), []))
            if piece.get("outputs") or (piece["cell_type"] == "markdown" and piece["source"]):
                stages[-1].cells.append(piece)
    stages = stages if stages[0].cells else stages[1:]
    return Staged(stages if stages[1:] else [Stage("", "", whole)], house_rules)


def _pieces(cell: Cell) -> Iterator[tuple[str, Cell]]:
    """The cell, cut at each heading. The lesson's own title is left out, for the page's bar."""
    if cell["cell_type"] != "markdown":
        yield "", cell
        return
    title, start, source = "", 0, cell["source"]
    for found in _HEADING.finditer(source):
        if found[2] == "##" or (found[2] and not found.start()):
            yield title, {**cell, "source": source[start : found.start()].strip()}
            title, start = _plain(found[3]) if found[2] == "##" else "", found.end()
    yield title, {**cell, "source": source[start:].strip()}


def _plain(markdown: str) -> str:
    return re.sub(r"[*`]", "", Markup(markdown).striptags())


def _address(title: str, earlier: list[Stage]) -> str:
    """'Side pots' is at #side-pots, and a second of that name at #side-pots-2."""
    words = "-".join(re.findall(r"\w+", title.lower())) or "stage"
    taken = {stage.address for stage in earlier}
    numbered = (f"{words}-{number}" for number in range(2, len(taken) + 2))
    return next(address for address in (words, *numbered) if address not in taken)
