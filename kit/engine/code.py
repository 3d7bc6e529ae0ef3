"""Play codes: 'k1', then base64url of deflated JSON and its CRC-32.

The JSON is [game, house rules, players, seed, choices, deck, deals, stacks]. It holds house rules
that differ from the default, a number for default names, and choices joined by newlines.
"""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from pathlib import Path
from typing import Any

from kit.errors import CodeError
from kit.reading.codes import DAMAGED, PREFIX, Pasted, find_code

LARGEST_CONTENTS = 1_000_000
# Deflate starts out knowing these words, which halves a code. They are part of the format.
_WORDS = Path(__file__).with_name("k1.dictionary").read_bytes()
_SHAPE = [(str,), (dict,), (int, list), (int,), (str,), (str,), (int, type(None)), (list,)]


def write(contents: list[Any], effort: int) -> str:
    """The code for some contents. `effort` is deflate's level."""
    text = json.dumps(contents, separators=(",", ":"), ensure_ascii=False).encode()
    packer = zlib.compressobj(effort, wbits=-15, zdict=_WORDS)
    packed = packer.compress(text) + packer.flush()
    return _spell(packed + _checksum(packed))


def find(text: object) -> Pasted:
    """The one code in whatever was pasted."""
    return find_code(text, lambda letters: len(_unpack(letters)[0]))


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
    unpacker = zlib.decompressobj(wbits=-15, zdict=_WORDS)
    try:
        text = unpacker.decompress(raw, LARGEST_CONTENTS + 1)
    except zlib.error:
        return "", b""
    if len(text) > LARGEST_CONTENTS:
        raise CodeError(f"That play code holds too much: {LARGEST_CONTENTS:,} bytes at most.")
    packed = raw[: len(raw) - len(unpacker.unused_data)]  # deflate marks its own end
    code = _spell(packed + _checksum(packed))
    return (code, text) if unpacker.eof and letters.startswith(code) else ("", b"")


def _spell(raw: bytes) -> str:
    return PREFIX + urlsafe_b64encode(raw).decode().rstrip("=")


def _checksum(packed: bytes) -> bytes:
    return zlib.crc32(packed).to_bytes(4, "big")
