"""Play codes: 'k1', then base64url of deflated JSON and its CRC-32.

The JSON is [game, house rules, players, seed, choices, deck, deals, stacks]. It holds house rules
that differ from the default, a number for default names, and choices joined by newlines.
"""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from pathlib import Path
from typing import Any

from kit.errors import CodeError, quoted

LONGEST_CODE = 50_000
LARGEST_CONTENTS = 1_000_000
_PREFIX = "k1"
# Deflate starts out knowing these words, which halves a code. They are part of the format.
_WORDS = Path(__file__).with_name("k1.dictionary").read_bytes()
_SHAPE = [(str,), (dict,), (int, list), (int,), (str,), (str,), (int, type(None)), (list,)]
_NOISE = re.compile(r"""[\s"'`“”‘’\u200b\ufeff]""")  # mail wraps lines, and chats add quotes
_DAMAGED = "That play code is damaged or cut short. Copy the whole of it and try again."


def write(contents: list[Any], effort: int) -> str:
    text = json.dumps(contents, separators=(",", ":"), ensure_ascii=False).encode()
    packer = zlib.compressobj(effort, wbits=-15, zdict=_WORDS)
    packed = packer.compress(text) + packer.flush()
    return _spell(packed + _checksum(packed))


def read(code: object) -> list[Any]:
    """What a code holds, checked for shape only. It is data, and none of it is ever run."""
    if not isinstance(code, str):
        raise CodeError(f"A play code is text that starts with {_PREFIX!r}, not {quoted(code)}.")
    if len(code) > LONGEST_CODE:
        raise CodeError(f"That play code is too long: {LONGEST_CODE:,} characters is the most.")
    code = _NOISE.sub("", code)
    if re.match("k[2-9]", code):
        raise CodeError("That play code comes from a newer Kitchen Table. Upgrade to open it.")
    if not code.startswith(_PREFIX):
        raise CodeError(f"{quoted(code)} is not a play code. A play code starts with {_PREFIX!r}.")
    try:
        raw = urlsafe_b64decode(code.removeprefix(_PREFIX) + "==")
        if _spell(raw) != code or _checksum(raw[:-4]) != raw[-4:]:
            raise ValueError("checksum")
        unpacker = zlib.decompressobj(wbits=-15, zdict=_WORDS)
        text = unpacker.decompress(raw[:-4], LARGEST_CONTENTS + 1)
        if len(text) > LARGEST_CONTENTS:
            raise CodeError(f"That play code holds too much: {LARGEST_CONTENTS:,} bytes at most.")
        contents = json.loads(text)
        if not all(type(part) in kinds for part, kinds in zip(contents, _SHAPE, strict=True)):
            raise ValueError("shape")
    except CodeError:
        raise
    except (ValueError, TypeError, RecursionError, zlib.error):
        raise CodeError(_DAMAGED) from None
    return list(contents)


def _spell(raw: bytes) -> str:
    return _PREFIX + urlsafe_b64encode(raw).decode().rstrip("=")


def _checksum(packed: bytes) -> bytes:
    return zlib.crc32(packed).to_bytes(4, "big")
