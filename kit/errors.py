"""What the engine raises for bad input. Every message names the cause."""

from collections.abc import Iterable
from typing import Any


class KitError(ValueError):
    """Input that the engine cannot use."""


class CardError(KitError):
    """Something that is not a card, or a card that turns up twice."""

    def __init__(self, message: str, culprit: str = "") -> None:
        super().__init__(message)
        self.culprit = culprit  # as it was typed, so that a form can point at it


class RuleError(KitError):
    """A game or a house rule that does not exist, or a value that a rule cannot take."""


class TableError(KitError):
    """A table that the game could never produce."""


class ChoiceError(KitError):
    """A choice that is not open to the player."""


class CodeError(KitError):
    """A play code that cannot be opened."""


def quoted(value: object) -> str:
    """Somebody's input, cut short enough to sit in a message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    text = repr(value)
    return text if len(text) <= 40 else text[:39] + "…"


def whole_number(
    name: str, value: object, least: int, most: int, error: type[KitError] = TableError
) -> int:
    """The value as an int, provided that it is one and within bounds."""
    if (
        hasattr(value, "__index__")
        and not isinstance(value, bool)
        and not hasattr(value, "__len__")
    ):
        number: int = value.__index__()
        if least <= number <= most:
            return number
    raise error(f"{name} must be a whole number from {least:,} to {most:,}, not {quoted(value)}.")


def short_list(name: str, value: object, most: int) -> list[Any]:
    """The items of a list, provided that it is one and not too long."""
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise TableError(f"{name} must be a list, not {quoted(value)}.")
    items = [item for _, item in zip(range(most + 1), value, strict=False)]
    if len(items) > most:
        raise TableError(f"{name} has too many entries: {most} is the most.")
    return items
