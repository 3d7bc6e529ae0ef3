"""What the engine raises for bad input. Every message names the cause."""

import operator
import reprlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

LONGEST_QUOTE = 40


class KitError(ValueError):
    """Input that the engine cannot use. The other errors are kinds of this one.

    >>> issubclass(kit.CardError, kit.KitError), issubclass(kit.KitError, ValueError)
    (True, True)
    """


class CardError(KitError):
    """Something that is not a card, or a card that turns up twice.

    >>> kit.best_hand("As As Kd Qh 2c")
    Traceback (most recent call last):
    kit.errors.CardError: As (A♠) appears twice, but a deck has one.
    """

    def __init__(self, message: str, culprit: str = "") -> None:
        super().__init__(message)
        self.culprit = culprit  # as it was typed, so that a form can point at it


class RuleError(KitError):
    """A game or a house rule that does not exist, or a value that a rule cannot take.

    >>> kit.IronCross(cap=3)
    Traceback (most recent call last):
    kit.errors.RuleError: cap must be False or True, not 3.
    """


class TableError(KitError):
    """A table that the game could never produce.

    >>> kit.Bingo().start(players=9)
    Traceback (most recent call last):
    kit.errors.TableError: Bingo is for 2 to 7 players, not 9.
    """


class ChoiceError(KitError):
    """A choice that is not open to the player.

    >>> kit.Bingo().start().finish("steady").choose("call")
    Traceback (most recent call last):
    kit.errors.ChoiceError: The play is over, so 'call' can't be chosen.
    """


class CodeError(KitError):
    """A play code that cannot be opened.

    >>> kit.load("hello")
    Traceback (most recent call last):
    kit.errors.CodeError: 'hello' is not a play code. A play code starts with 'k1'.
    """


class _Brief(reprlib.Repr):
    """A repr that stays quick however long, deep or large the value is."""

    def repr_int(self, x: int, level: int) -> str:
        return repr(x) if x.bit_length() <= 128 else "a huge number"

    def repr_str(self, x: str, level: int) -> str:
        return repr(x[:LONGEST_QUOTE])


def quoted(value: object) -> str:
    """Somebody's input, cut short enough to sit in a message."""
    text = _Brief().repr(value)
    return text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 1] + "…"


def as_int(value: Any) -> int | None:
    """The value as an int if it is a whole number, NumPy's included. True and 2.0 are not."""
    if type(value) is int:
        return value
    with suppress(TypeError):
        return None if isinstance(value, bool) else int(operator.index(value))
    return None


def native(value: Any) -> Any:
    """Python's own number, bool, text or list for NumPy's. Anything else is left as it is."""
    is_numpy = type(value).__module__ == "numpy" and hasattr(value, "tolist")
    return value.tolist() if is_numpy else value


def switch(name: str, value: object, error: type[KitError] = TableError) -> bool:
    """The value as a bool, provided that it is one. As text, 'no' would count as true."""
    if isinstance(on := native(value), bool):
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
