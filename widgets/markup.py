"""HTML and SVG built from function calls, so that anybody's text stays text."""

import re
from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

from markupsafe import Markup, escape

Child: TypeAlias = "str | int | Iterable[Child] | None"

_VOID = {"input", "br", "hr", "img", "meta", "link"}
_SPECIAL = re.compile("[&<>\"']")
_CARD = re.compile(r"(?<!\w)(10|[2-9JQKA])([♠♥♦♣])")
_SUIT_CLASSES = dict(zip("♠♥♦♣", "shdc", strict=True))


def join(*children: Child) -> Markup:
    """Children one after another. Text is escaped, markup is kept, and None or False is dropped."""
    return Markup(_flatten(children))


def tag(name: str, /, *children: Child, **attributes: object) -> Markup:
    """An element. `cls` is its class, `aria_label` is aria-label, and None or False is left out."""
    written = ""
    for key, value in attributes.items():
        if value is not None and value is not False:
            written += f' {_attribute_name(key)}="{_attribute(value)}"'
    inside = "" if name in _VOID else f"{_flatten(children)}</{name}>"
    return str.__new__(Markup, f"<{name}{written}>{inside}")  # Markup() takes three times as long


def document(title: str, head: Child, main: Child, cls: str) -> str:
    """A whole page."""
    usual = (
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"{title} · Kitchen Table"),
        tag("link", rel="icon", href="data:,"),
    )
    page = tag("html", tag("head", usual, head), tag("body", tag("main", main), cls=cls), lang="en")
    return f"<!doctype html>\n{page}\n"


def prose(text: str) -> Markup:
    """A sentence in which cards such as 'A♠' look like cards."""

    def card(match: re.Match[str]) -> str:
        # U+FE0E asks a phone for the plain sign instead of an emoji.
        return f'<b class="kt-inline-card kt-suit-{_SUIT_CLASSES[match[2]]}">{match[0]}\ufe0e</b>'

    return Markup(_CARD.sub(card, str(escape(text))))


@cache
def _attribute_name(key: str) -> str:
    return "class" if key == "cls" else key.rstrip("_").replace("_", "-")


def _attribute(value: object) -> str:
    if type(value) is str and not _SPECIAL.search(value):  # nearly all, and `escape` is slow
        return value
    if isinstance(value, float):
        return f"{round(value, 3):g}"
    if type(value) is int:
        return str(value)
    return "" if value is True else str(escape(value))


def _flatten(child: Child) -> str:
    if isinstance(child, Markup) or (type(child) is str and not _SPECIAL.search(child)):
        return child
    if child is None or child is False:
        return ""
    if isinstance(child, (str, int)):
        return str(escape(child))
    return "".join([_flatten(part) for part in child])
