"""Find a play code in a paste: a link, a sentence, or a mail that has wrapped and quoted it.

A code has a checksum, so a guess at where it starts and ends can't open the wrong play.
"""

import re
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote

from kit.errors import CodeError, quoted
from kit.reading.text import DASHES, QUOTES, tidy

LONGEST_CODE = 50_000
PREFIX = "k1"
DAMAGED = "That play code is damaged or cut short. Copy the whole of it and try again."
_SEVERAL = "There is more than one play code in that. Paste one at a time."
_MOST_STARTS = 30
_SHORTEST_CODE = 16

_BREAKS = rf"\s>\\{QUOTES}"  # what wrapping, quoting and escaping put inside a code
_BREAK = re.compile(f"[{_BREAKS}]")
_START = re.compile(f"(?<![A-Za-z0-9])[kK][{_BREAKS}]*1")
_RUN = re.compile(f"[{_BREAKS}A-Za-z0-9_-]*")
_UNBROKEN = re.compile("[A-Za-z0-9_-]*")
_ADDRESS = re.compile(r"://[^\s#]{0,2000}+#")
_NEWER = re.compile(rf"^\W*k[2-9]|\bk[2-9][\w-]{{{_SHORTEST_CODE}}}")
_PLACE = re.compile(r"\.([0-9]{1,7})\.([0-9]{1,2}|all)(?![^\W_])", re.IGNORECASE)
_BROKEN_PLACE = re.compile(r"\.\d|\.\w*\.\w")
_TYPESET = str.maketrans(dict.fromkeys(DASHES, "-") | {"—": "--"})

Place = tuple[int, int | None]
"""A step, and a seat or None for every card face up."""


class Pasted(NamedTuple):
    """A play code that was found in some text."""

    code: str
    places: frozenset[Place | None]
    """What follows a moment's code, each time that it appears. None is an ending that is broken."""


def find_code(text: object, measure: Callable[[str], int]) -> Pasted:
    """The one code in a text. `measure` gives the length of the code that letters begin, or 0."""
    if not isinstance(text, str):
        raise CodeError(f"A play code is text that starts with {PREFIX!r}, not {quoted(text)}.")
    if len(text) > LONGEST_CODE:
        raise CodeError(f"That play code is too long: {LONGEST_CODE:,} characters is the most.")
    paste = _ADDRESS.sub(" ", tidy(unquote(unquote(tidy(text)))).translate(_TYPESET))
    whole: set[str] = set()
    places: set[Place | None] = set()
    broken, at = [], 0
    for _ in range(_MOST_STARTS):
        if not (start := _START.search(paste, at)):
            break
        code, at = _code_at(paste, start, measure)
        if code:
            whole.add(code)
            places |= _places(paste[at : at + 100])
        else:
            broken.append(_matched(_UNBROKEN, paste, start.start()))
    else:
        raise CodeError(_SEVERAL)
    if not whole:
        raise CodeError(_why_none(text, paste, bool(broken)))
    code = whole.pop()
    # A chat may show the start of a link beside the whole of it. Any other stump is a second code.
    if whole or any(stump[_SHORTEST_CODE:] and not code.startswith(stump) for stump in broken):
        raise CodeError(_SEVERAL)
    return Pasted(code, frozenset(places))


def _code_at(paste: str, start: re.Match[str], measure: Callable[[str], int]) -> tuple[str, int]:
    """The code that starts here, if it is whole, and where to look next."""
    run = _matched(_RUN, paste, start.end())
    letters = PREFIX + _BREAK.sub("", run)
    if length := measure(letters):
        last = next(islice(re.finditer(f"[^{_BREAKS}]", run), length - len(PREFIX) - 1, None))
        if not run[last.end() : last.end() + 1].isalnum():
            return letters[:length], start.end() + last.end()
    return "", start.end()


def _matched(pattern: re.Pattern[str], text: str, at: int) -> str:
    match = pattern.match(text, at)
    return match[0] if match else ""


def _places(after: str) -> set[Place | None]:
    unwrapped = re.sub(r"[ \t]*[\r\n][\s>]*", "", after)
    alone = _BREAK.sub("", after).rstrip(".,)")
    if place := _PLACE.fullmatch(alone) or _PLACE.match(after) or _PLACE.match(unwrapped):
        return {(int(place[1]), int(place[2]) if place[2].isdigit() else None)}
    return {None} if _BROKEN_PLACE.match(unwrapped) else set()


def _why_none(text: str, paste: str, begun: bool) -> str:
    if _NEWER.search(paste):
        return "That play code comes from a newer Kitchen Table. Upgrade to open it."
    if begun:
        return DAMAGED
    if "://" in text:
        return "That link holds no play code. Copy the whole link, with the part after its #."
    return f"{quoted(text.strip())} is not a play code. A play code starts with {PREFIX!r}."
