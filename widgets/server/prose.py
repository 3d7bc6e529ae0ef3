"""A notebook's Markdown and saved outputs as HTML, for the server and the static site alike.

Formulas become MathML, which needs no script and no font of ours.
"""

import html
import posixpath
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import tostring

from bs4 import BeautifulSoup, Tag
from latex2mathml.converter import Converter
from mistune import HTMLRenderer
from nbconvert.filters import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from widgets.markup import tag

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
        self.parser = MarkdownWithMath(renderer=_Renderer())
        self.moved = moved or {}
        self.named: set[str] = set()
        """Every address met so far, as a path from the notebook's folder."""

    def cell(self, cell: Cell) -> BeautifulSoup:
        """A Markdown cell."""
        return self._linked(self._markdown(cell["source"]), cell.get("attachments", {}))

    def output(self, output: Mapping[str, Any]) -> str:
        """The form of an output that JupyterLab would choose, or else nothing."""
        data: Bundle = output.get("data") or {"text/plain": output.get("text", "")}
        if "text/html" in data:
            return str(self._linked(data["text/html"], {}))
        if source := data.get("text/markdown") or data.get("text/latex"):
            return str(self.cell({"source": source}))
        if drawing := data.get("image/svg+xml"):
            return str(drawing)
        if picture := _picture(data):
            return tag("img", src=picture, alt=data.get("text/plain", "A picture"))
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
