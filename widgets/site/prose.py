"""Markdown as Voilà renders it, but with formulas and pictures that need no other file."""

from pathlib import Path

from latex2mathml.converter import convert
from markupsafe import Markup
from nbconvert.filters.markdown_mistune import InvalidNotebook, IPythonRenderer, MarkdownWithMath

from widgets.markup import tag
from widgets.server.errors import CannotStart
from widgets.server.stages import Cell


class _Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return _formula(body, "inline")

    def block_math(self, body: str) -> str:
        return _formula(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return _formula(rf"\begin{{{name}}}{body}\end{{{name}}}", "block")


def as_html(cell: Cell, notebook: Path) -> Markup:
    renderer = _Renderer(
        escape=False,
        embed_images=True,
        exclude_anchor_links=True,
        path=str(notebook.parent),
        attachments=cell.get("attachments"),
    )
    try:
        return Markup(MarkdownWithMath(renderer=renderer).render(cell["source"]))
    except InvalidNotebook as error:
        raise CannotStart(f"{notebook.name} has a {error}.") from None


def _formula(latex: str, display: str) -> str:
    try:
        return convert(latex.replace("{aligned}", "{split}"), display=display)  # it knows only one
    except Exception:  # each kind of slip has an error of its own
        return tag("code", latex)
