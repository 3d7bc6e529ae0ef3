"""A notebook's Markdown and outputs as HTML, in stages or as an essay, for a server or a site.

Formulas become MathML, which needs no script and no font of ours.
"""

import html
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import tostring

from bs4 import BeautifulSoup, Tag
from latex2mathml.converter import Converter
from markupsafe import Markup
from mistune import HTMLRenderer
from nbconvert.filters import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from widgets.markup import join, tag
from widgets.screens.screen import HOW_TO_WAKE

if TYPE_CHECKING:
    from widgets.hosts.lessons import Lesson

Cell = dict[str, Any]
Bundle = Mapping[str, Any]
"""One output or attachment, by media type."""

# What JupyterLab's MathJax knows and latex2mathml doesn't.
PREAMBLE = r"""
\newcommand{\renewcommand}{\newcommand}
\newcommand{\label}[1]{}
\newenvironment{aligned}{\begin{split}}{\end{split}}
\newenvironment{eqnarray}{\begin{array}{rcl}}{\end{array}}
\newenvironment{eqnarray*}{\begin{array}{rcl}}{\end{array}}
\newenvironment{gather}{\begin{array}{c}}{\end{array}}
\newenvironment{gather*}{\begin{array}{c}}{\end{array}}
"""
# A table's row is cut at each bar before its formulas are read, so those bars wear a disguise.
_FORMULA, _BAR = re.compile(r"(?<!\\)\$[^$\n]+\$(?!\d)"), "\ue000"
_LINKS = "src", "href", "poster", "data"


class _Renderer(IPythonRenderer):
    """Remembers a formula's macros for the next, and leaves a picture's address as it is."""

    image = HTMLRenderer.image

    def __init__(self) -> None:
        super().__init__(escape=False)
        self.converter = Converter()
        self.converter.convert(PREAMBLE)

    def inline_math(self, body: str) -> str:
        return self.formula(body, "inline")

    def block_math(self, body: str) -> str:
        return self.formula(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return self.formula(rf"\begin{{{name}}}{body}\end{{{name}}}", "block")

    def formula(self, latex: str, display: str) -> str:
        self.converter.display = display
        with suppress(Exception):  # each kind of slip has an error of its own
            math = self.converter.convert_to_element(latex.replace(_BAR, "|"))
            for part in math.iter():  # or a "<" in its words would open a tag
                part.text = html.unescape(part.text or "")
            return tostring(math, "unicode")
        return tag("code", latex)


class Prose:
    """Renders one notebook, in order. `moved` has a new address for any file that it names."""

    def __init__(self, moved: Mapping[str, str] | None = None) -> None:
        self.renderer = _Renderer()
        self.parser = MarkdownWithMath(renderer=self.renderer)
        self.moved = moved or {}
        self.named: set[str] = set()
        """Every address met so far, as a path from the notebook's folder."""

    def cell(self, cell: Cell) -> BeautifulSoup:
        """A Markdown cell."""
        return self._linked(self._markdown(cell["source"]), cell.get("attachments", {}))

    def code(self, source: str) -> Markup:
        """Python, marked up for colouring."""
        return Markup(self.renderer.block_code(source, "python"))

    def output(self, output: Mapping[str, Any], alt: str = "") -> str:
        """The form of an output that JupyterLab would choose, or else nothing."""
        data: Bundle = output.get("data") or {"text/plain": output.get("text", "")}
        if "text/html" in data:
            return str(self._linked(data["text/html"], {}))
        if source := data.get("text/markdown") or data.get("text/latex"):
            return str(self.cell({"source": source}))
        if drawing := data.get("image/svg+xml"):
            return str(drawing)
        if picture := _picture(data):
            return tag("img", src=picture, alt=alt or data.get("text/plain", "A picture"))
        text = strip_ansi(data.get("text/plain", ""))  # type: ignore[no-untyped-call]
        return tag("pre", text) if text else ""

    def _markdown(self, source: str) -> str:
        disguised = _FORMULA.sub(lambda formula: formula[0].replace("|", _BAR), source)
        return self.parser.render(disguised).replace(_BAR, "|")

    def _linked(self, markup: str, attachments: Mapping[str, Bundle]) -> BeautifulSoup:
        page = BeautifulSoup(f"{markup}\n", "html.parser")
        for attribute in _LINKS:
            for element in page.select(f"[{attribute}]"):
                element[attribute] = self._address(str(element[attribute]), attachments)
        return page

    def _address(self, address: str, attachments: Mapping[str, Bundle]) -> str:
        if address.startswith("attachment:"):
            name = address.removeprefix("attachment:")
            return _picture(attachments.get(name) or attachments.get(unquote(name), {})) or address
        path = re.split("[?#]", address)[0]
        self.named.add(name := posixpath.normpath(unquote(path)))
        return self.moved.get(name, path) + address.removeprefix(path)


def _picture(data: Bundle) -> str:
    kind = next((kind for kind in data if kind.startswith("image/")), "")
    return kind and f"data:{kind};base64,{data[kind].strip()}"


def words_of(element: Tag) -> str:
    """As a reader sees them, without the link that nbconvert puts after a heading."""
    shown = (text for text in element.strings if not text.find_parent(class_="anchor-link"))
    return " ".join("".join(shown).split())


def first_words(cells: Iterable[Cell], name: str) -> str:
    """The words of the first element of this name that has any: "h1" gives the title."""
    prose = Prose()
    pages = (prose.cell(cell) for cell in cells if cell["cell_type"] == "markdown")
    return next(filter(None, (words_of(found) for page in pages for found in page(name))), "")


def names_in(cells: Iterable[Cell]) -> set[str]:
    """Whatever the Markdown and the outputs show or link to."""
    prose = Prose()
    for cell in cells:
        if cell["cell_type"] == "markdown":
            prose.cell(cell)
        for output in cell.get("outputs", ()):
            prose.output(output)
    return prose.named


OPTIONAL_TAG, WAY_ON_TAG = "optional", "way-on"
RULES_TAG = "house-rules"
"""A cell with this tag belongs to every stage, and is behind a button on the page."""
ESSAY_TAG = "essay"
"""A cell with this tag belongs to no stage, and is on a page of its own."""


def has_tag(cell: Cell, name: str) -> bool:
    return name in cell["metadata"].get("tags", ())


class Stage(NamedTuple):
    title: str
    address: str
    cells: list[Cell]
    """Code cells as they came, and Markdown as `{"html": ...}`."""
    anchor: str = ""
    """What a link to its heading says in JupyterLab."""
    is_optional: bool = False
    """Whether only a link leads to it. The lesson is done without it."""
    way_on: tuple[str, str] | None = None
    """The address and the words of a link that takes the place of "Next"."""


class Staged(NamedTuple):
    stages: list[Stage]
    """If there is only one, it keeps its headings, and is shown with no rail."""
    house_rules: list[Cell]


def staged(notebook: Iterable[Cell], prose: Prose | None = None) -> Staged:
    prose = prose or Prose()
    whole: list[Cell] = []
    house_rules: list[Cell] = []
    for cell in notebook:
        if has_tag(cell, ESSAY_TAG):
            continue
        shown = cell
        if cell["cell_type"] == "markdown":
            shown = {"html": Markup(prose.cell(cell)), "metadata": cell.get("metadata", {})}
        (house_rules if has_tag(cell, RULES_TAG) else whole).append(shown)

    stages = [Stage("Start", "start", [])]
    for heading, piece in _pieces(whole):
        if heading and (title := words_of(heading)):
            address, anchor = _address(title, stages), str(heading.get("id", ""))
            stages.append(Stage(title, address, [], anchor, has_tag(piece, OPTIONAL_TAG)))
        if has_tag(piece, WAY_ON_TAG) and (link := _first_link(piece)):
            stages[-1] = stages[-1]._replace(way_on=link)
        elif piece.get("outputs") or piece.get("html"):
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
                yield heading, {**cell, "html": Markup(html.strip())}
                heading, html = part, ""
            else:
                html += part.decode() if isinstance(part, Tag) else part.output_ready()  # type: ignore[attr-defined]
        yield heading, {**cell, "html": Markup(html.strip())}


def _first_link(piece: Cell) -> tuple[str, str] | None:
    link = BeautifulSoup(piece.get("html", ""), "html.parser").select_one("a[href]")
    return (str(link["href"]), words_of(link)) if link else None


def _address(title: str, earlier: list[Stage]) -> str:
    """'Side pots' is at #side-pots, and a second of that name at #side-pots-2."""
    words = "-".join(re.findall(r"\w+", title.lower())) or "stage"
    taken = {stage.address for stage in earlier}
    numbered = (f"{words}-{number}" for number in range(2, len(taken) + 2))
    return next(address for address in (words, *numbered) if address not in taken)


# The essay, which is drawn from the notebook's saved outputs, so nothing runs

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
ASLEEP = "To bring this to life, choose Run ▸ Run All Cells."
ONLY_A_PICTURE = "This part moves only in a notebook."


def essay_html(lesson: "Lesson", moved: Mapping[str, str]) -> Markup:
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


def is_unrun(lesson: "Lesson") -> bool:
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
