"""Making immutable values quickly. A hand of four players makes some hundreds."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
Record = TypeVar("Record", bound=NamedTuple)


def changed(record: Record, changes: Mapping[str, object]) -> Record:
    """As `_replace`, in half the time."""
    fields, places = [*record], _places(type(record))
    for name in changes:
        if name not in places:
            raise ValueError(f"A {type(record).__name__} has no field called {name!r}.")
        fields[places[name]] = changes[name]
    return tuple.__new__(type(record), fields)


@cache
def _places(kind: Any) -> dict[str, int]:
    return {name: place for place, name in enumerate(kind._fields)}


def frozen(kind: type[T], /, **fields: object) -> T:
    """A frozen dataclass, in half the time of its `__init__`. A plain default may be left out."""
    value = object.__new__(kind)
    object.__setattr__(value, "__dict__", fields)
    return value
