"""Play codes: writing one, and finding one in whatever was pasted."""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from kit.engine.errors import CodeError, quoted
from kit.engine.reading import DASHES, QUOTES, tidy

# A paste may be a link, a sentence, or a mail that has wrapped and quoted the code.
# A code has a checksum, so a guess at where it starts and ends can't open the wrong play.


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


def find(text: object) -> Pasted:
    """The one code in whatever was pasted."""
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
        code, at = _code_at(paste, start)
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


def _code_at(paste: str, start: re.Match[str]) -> tuple[str, int]:
    """The code that starts here, if it is whole, and where to look next."""
    run = _matched(_RUN, paste, start.end())
    letters = PREFIX + _BREAK.sub("", run)
    if length := len(_unpack(letters)[0]):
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


# Play codes: 'k1', then base64url of deflated JSON and its CRC-32.
# The JSON is [game, house rules, players, seed, choices, deck, deals, stacks]. It holds house rules
# that differ from the default, a number for default names, and choices joined by newlines. The
# game is a slug, or the whole text of a recipe.


LARGEST_CONTENTS = 1_000_000
# Deflate starts out knowing these words, which halves a code. They are part of the format.
_WORDS = Path(__file__).with_name("k1.dictionary").read_bytes()
_SHAPE = [(str,), (dict,), (int, list), (int,), (str,), (str,), (int, type(None)), (list,)]


def write(contents: list[Any], effort: int) -> str:
    """The code for some contents. `effort` is deflate's level."""
    text = json.dumps(contents, separators=(",", ":"), ensure_ascii=False).encode()
    return _spell(deflated(text, _WORDS, effort))


def read(text: object) -> list[Any]:
    """What a code holds, checked for shape only. It is data, and none of it is ever run."""
    try:
        contents = json.loads(_unpack(find(text).code)[1])
        if not all(type(part) in kinds for part, kinds in zip(contents, _SHAPE, strict=True)):
            raise ValueError("shape")
    except CodeError:
        raise
    except (ValueError, TypeError, RecursionError):
        raise CodeError(DAMAGED) from None
    return list(contents)


def _unpack(letters: str) -> tuple[str, bytes]:
    """The whole code that these letters begin with and its JSON, or nothing if there is none."""
    body = letters.removeprefix(PREFIX)
    raw = urlsafe_b64decode(body + "A" * (-len(body) % 4))
    text, size = inflated(raw, _WORDS, LARGEST_CONTENTS)
    if len(text) > LARGEST_CONTENTS:
        raise CodeError(f"That play code holds too much: {LARGEST_CONTENTS:,} bytes at most.")
    code = _spell(raw[:size])
    return (code, text) if size and letters.startswith(code) else ("", b"")


def _spell(raw: bytes) -> str:
    return PREFIX + urlsafe_b64encode(raw).decode().rstrip("=")


def deflated(contents: bytes, words: bytes, effort: int = 9) -> bytes:
    """With a checksum after it. Deflate starts out knowing the `words`."""
    packer = zlib.compressobj(effort, wbits=-15, zdict=words)
    packed = packer.compress(contents) + packer.flush()
    return packed + _checksum(packed)


def inflated(raw: bytes, words: bytes, most: int) -> tuple[bytes, int]:
    """The contents that these bytes begin with, and how many they take, or 0 if they are damaged.

    It stops at one byte more than the `most`.
    """
    unpacker = zlib.decompressobj(wbits=-15, zdict=words)
    try:
        contents = unpacker.decompress(raw, most + 1)
    except zlib.error:
        return b"", 0
    packed = raw[: len(raw) - len(unpacker.unused_data)]  # deflate marks its own end
    whole = packed + _checksum(packed)
    return contents, len(whole) if unpacker.eof and raw.startswith(whole) else 0


def _checksum(packed: bytes) -> bytes:
    return zlib.crc32(packed).to_bytes(4, "big")
