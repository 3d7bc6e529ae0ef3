"""Checks of arguments given in Python."""

import operator
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from kit.exceptions import (
    CardError,
    ChoiceError,
    CodeError,
    KitError,
    RuleError,
    TableError,
    quoted,
)

__all__ = [
    "CardError",
    "ChoiceError",
    "CodeError",
    "KitError",
    "RuleError",
    "TableError",
    "as_int",
    "native",
    "quoted",
    "short_list",
    "switch",
    "whole_number",
]


# Arguments given in Python


def as_int(value: Any) -> int | None:
    """The value as an int if it is a whole number, NumPy's included. True and 2.0 are not."""
    if type(value) is int:
        return value
    with suppress(TypeError):
        return None if isinstance(value, bool) else int(operator.index(value))
    return None


def from_numpy(value: Any) -> Any:
    """Python's own number, bool, text or list for NumPy's. Anything else is left as it is."""
    is_numpy = type(value).__module__ == "numpy" and hasattr(value, "tolist")
    return value.tolist() if is_numpy else value


def read_bool(name: str, value: object, error: type[KitError] = TableError) -> bool:
    """The value as a bool, provided that it is one. As text, 'no' would count as true."""
    if isinstance(on := from_numpy(value), bool):
        return on
    raise error(f"{name} must be True or False, not {quoted(value)}.")


def whole_number(
    name: str, value: object, least: int, most: int, error: type[KitError] = TableError
) -> int:
    """The value as an int, provided that it is one and within bounds."""
    number = as_int(value)
    if number is not None and least <= number <= most:
        return number
    raise error(f"{name} must be a whole number from {least:,} to {most:,}, not {quoted(value)}.")


def short_list(
    name: str, value: object, most: int, error: type[KitError] = TableError
) -> list[Any]:
    """The items of a list, provided that it is one and not too long. A set has no order."""
    unfit = isinstance(value, str | bytes | set | frozenset | Mapping)
    if unfit or not isinstance(value, Iterable) or getattr(value, "ndim", 1) == 0:
        raise error(f"{name} must be a list, not {quoted(value)}.")
    items = list(islice(value, most + 1))
    if len(items) > most:
        raise error(f"{name} has too many entries: {most} is the most.")
    return items
