"""A lesson's Markdown. Formulas become MathML, which needs no script and no font of ours."""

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


def as_html(cell: Cell, notebook: Path | None = None) -> Markup:
    """Given the notebook, the pictures that lie beside it are put into the page."""
    renderer = _Renderer(
        escape=False,
        embed_images=bool(notebook),
        path=str(notebook.parent) if notebook else "",
        attachments=cell.get("attachments"),
    )
    try:
        return Markup(MarkdownWithMath(renderer=renderer).render(cell["source"]))
    except InvalidNotebook as error:
        raise CannotStart(f"{notebook or 'The lesson'} has a {error}.") from None


def _formula(latex: str, display: str) -> str:
    try:
        return convert(latex.replace("{aligned}", "{split}"), display=display)  # it knows only one
    except Exception:  # each kind of slip has an error of its own
        return tag("code", latex)
