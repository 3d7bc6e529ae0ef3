"""Plain HTML for a notebook that has the engine alone. Importing `widgets` brings pictures."""

from collections.abc import Iterable

from markupsafe import Markup, escape

_CARD_STYLE = (
    "display:inline-block;margin:1px;padding:.4em .3em;border:1px solid #888;"
    "border-radius:.25em;background:#fff;font-weight:700"
)


def card_html(label: str) -> Markup:
    """A small picture of a card, from a label such as 'A♠'."""
    colour = "#b91c1c" if label[-1] in "♥♦" else "#111"
    return Markup('<span style="{};color:{}">{}\ufe0e</span>').format(_CARD_STYLE, colour, label)


def html_table(
    headings: Iterable[str], rows: Iterable[Iterable[object]], caption: str = ""
) -> Markup:
    """A table under a caption. Every cell is escaped unless it is `Markup`."""

    def row(tag: str, cells: Iterable[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(row("td", cells) for cells in rows)
    lead = f"<p>{escape(caption)}</p>" if caption else ""
    return Markup(f"{lead}<table><thead>{row('th', headings)}</thead><tbody>{body}</tbody></table>")
