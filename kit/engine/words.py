"""Small pieces of English, and the plain HTML that a notebook shows for the engine's values."""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import SupportsFloat

from markupsafe import Markup, escape


def listed(items: Iterable[object], last: str = "and") -> str:
    """Items in a sentence: 'a, b and c'."""
    words = [str(item) for item in items]
    if len(words) == 1:
        return words[0]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(number: int, noun: str = "chip") -> str:
    """'1 chip', '2 chips'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def spelled(number: int) -> str:
    """'four', but '12'."""
    words = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
    return words[number] if 0 <= number < len(words) else f"{number:,}"


def counted_in_words(number: int, noun: str) -> str:
    """'one card', 'two cards'."""
    return f"{spelled(number)} {noun}{'' if number == 1 else 's'}"


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def rounded(number: SupportsFloat, spec: str) -> str:
    """As `format`, but a half rounds away from zero, as at school: 9/16 in '.1%' is '56.3%'."""
    meant = Decimal(repr(round(float(number), 12)))  # a float holds 2.675 as 2.67499…
    with localcontext(rounding=ROUND_HALF_UP):
        return format(meant, spec)


def to_whole(number: SupportsFloat) -> int:
    """The whole number that `rounded` would show."""
    return int(rounded(number, ".0f"))


def signed(number: float, digits: int = 0) -> str:
    """'+4', '−4', '0'."""
    spec = f"+,.{digits}f"
    words = format(number, spec) if isinstance(number, int) else rounded(number, spec)  # for speed
    return words.replace("-", "−") if number or digits else "0"


def plain(text: str) -> str:
    """Text without its letter case and stray spaces, for comparing what people type."""
    return " ".join(text.replace("\ufeff", "").split()).lower()


def a(noun: str) -> str:
    """'a nine', 'an eight'."""
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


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
