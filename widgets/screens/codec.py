"""Saves any frozen state as JSON, whole or not at all, and reads it back by its annotations.

>>> from dataclasses import dataclass
>>> @dataclass(frozen=True)
... class Tally:
...     game: Game
...     done: frozenset[int] = frozenset()
...     chart: Unsaved[object] = None
>>> saved = encode(Tally(kit.Bingo(ante=2), frozenset({3, 1}), object()))
>>> saved
{'game': ['bingo', {'ante': 2}], 'done': [1, 3]}
>>> decode(Tally, saved)
Tally(game=Bingo(ante=2), done=frozenset({1, 3}), chart=None)
"""

import os
import weakref
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeAlias, TypeVar, Union, get_args, get_origin
from zlib import crc32

from kit import Game, Play, load
from kit.games import find_game

T = TypeVar("T")
Unsaved: TypeAlias = Annotated[T, "unsaved"]
"""Marks a field that is not saved, such as a cache or an argument that the notebook gives."""
_PLAIN = NoneType, bool, int, float, str
_codes: dict[int, str] = {}


@cache
def saved_fields(kind: Any) -> dict[str, Any]:
    """The annotation of each field of a dataclass that is not `Unsaved`."""
    annotations = {field.name: field.type for field in fields(kind)}
    return {name: hint for name, hint in annotations.items() if "unsaved" not in get_args(hint)}


def encode(value: Any) -> Any:
    """A value as JSON. A play becomes its code, which holds every card."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, tuple | list):
        return [encode(item) for item in value]
    if isinstance(value, Play):
        return _code(value)
    if isinstance(value, Game):
        return [value.stored_as, encode(value.changed_rules)]
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, range):
        return [value.start, value.stop]
    if isinstance(value, frozenset):
        return sorted(map(encode, value))
    if isinstance(value, Mapping):
        if all(isinstance(key, str) for key in value):
            return {key: encode(item) for key, item in value.items()}
        return encode([*value.items()])
    if is_dataclass(value):
        kind: type = type(value)
        return {name: encode(getattr(value, name)) for name in saved_fields(kind)}
    if isinstance(value, float):  # NumPy's
        return float(value)
    raise TypeError(f"A {type(value).__name__} can't be saved. Mark its field as Unsaved.")


def _code(play: Play) -> str:
    # Every action saves, so a code is made once, and quickly. Hashing a long play is slow too.
    if id(play) not in _codes:
        _codes[id(play)] = play.coded(effort=3)
        weakref.finalize(play, _codes.pop, id(play))
    return _codes[id(play)]


def decode(kind: Any, saved: Any, games: Sequence[type[Game]] = ()) -> Any:
    """The value of this type that `encode` saved. JSON of any other shape raises an error.

    `games` are any beyond the kit's own. A union takes the first of its types that fits.
    """
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if kind in (Any, object) or (origin is Literal and saved in parts):
        return saved
    if kind in _PLAIN:
        return _checked(saved, *((int, float) if kind is float else (kind,)))
    if origin in (Union, UnionType):
        for part in parts:
            with suppress(TypeError):
                return decode(part, saved, games)
    if origin in (Union, UnionType, Literal):
        raise TypeError(f"That is not a {kind}.")
    if kind is Play:
        return load(_checked(saved, str), games)
    if issubclass(origin, Game):
        name, rules = _checked(saved, list)
        return find_game(name, games)(**rules)
    if issubclass(origin, Enum):
        return kind(saved)
    if is_dataclass(origin):
        return kind(**decode_fields(origin, saved, games))
    if issubclass(origin, Mapping):
        pairs = saved.items() if isinstance(saved, dict) else _checked(saved, list, tuple)
        return dict(decode(tuple[parts], pair, games) for pair in pairs)  # type: ignore[valid-type]
    items = _checked(saved, list, tuple)
    if kind is range:
        return range(*items)
    if hasattr(origin, "_fields"):  # a named tuple
        hints = [origin.__annotations__[name] for name in origin._fields[: len(items)]]
        return kind(*(decode(*pair, games) for pair in zip(hints, items, strict=True)))
    if origin is tuple and parts[-1] is not ...:
        return tuple(decode(*pair, games) for pair in zip(parts, items, strict=True))
    container = origin if origin in (list, frozenset) else tuple
    return container(decode(parts[0], item, games) for item in items)


def decode_fields(kind: Any, saved: Any, games: Sequence[type[Game]] = ()) -> dict[str, Any]:
    """Those fields of a dataclass that the JSON has."""
    hints, saved = saved_fields(kind), _checked(saved, dict)
    return {name: decode(hint, saved[name], games) for name, hint in hints.items() if name in saved}


def _checked(saved: Any, *kinds: type) -> Any:
    if type(saved) not in kinds:
        raise TypeError(f"A {kinds[0].__name__} was saved as a {type(saved).__name__}.")
    return saved


def write_atomically(path: Path, data: bytes, *, durable: bool = False) -> None:
    """Replace a file in one move, so that it is never found half written.

    If it is `durable`, a power cut leaves the old contents or the new.
    """
    draft = path.with_name(f".{crc32(os.fsencode(path.name)):x}.part")
    draft.unlink(missing_ok=True)  # a crash may have left one
    write_new(draft, data, durable=durable)
    try:
        draft.replace(path)
    except OSError:
        draft.unlink()
        raise


def write_new(path: Path, data: bytes, *, durable: bool = False) -> None:
    """Make a file where there is none. If that fails, leave none."""
    file = path.open("xb")
    try:
        with file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
    except OSError:
        path.unlink()
        raise
