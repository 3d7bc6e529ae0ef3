"""Plain HTML for a notebook that has the engine alone. Importing `widgets` brings pictures."""

from collections.abc import Iterable
from html import escape

_CARD_STYLE = (
    "display:inline-block;margin:1px;padding:.4em .3em;border:1px solid #888;"
    "border-radius:.25em;background:#fff;font-weight:700"
)


class Html(str):
    """Markup of our own, which a table's cell does not escape again."""


def card(label: str) -> Html:
    """A small picture of a card, from a label such as 'A♠'."""
    colour = "#b91c1c" if label[-1] in "♥♦" else "#111"
    return Html(f'<span style="{_CARD_STYLE};color:{colour}">{escape(label)}\ufe0e</span>')


def table(headings: Iterable[str], rows: Iterable[Iterable[object]], caption: str = "") -> Html:
    """A table under a caption. Every cell is escaped unless it is `Html`."""

    def row(tag: str, cells: Iterable[object]) -> str:
        texts = (cell if isinstance(cell, Html) else escape(str(cell)) for cell in cells)
        return "<tr>" + "".join(f"<{tag}>{text}</{tag}>" for text in texts) + "</tr>"

    body = "".join(row("td", cells) for cells in rows)
    lead = f"<p>{escape(caption)}</p>" if caption else ""
    return Html(f"{lead}<table><thead>{row('th', headings)}</thead><tbody>{body}</tbody></table>")
