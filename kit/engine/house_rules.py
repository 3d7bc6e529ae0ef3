"""House rules: a game's keywords, each with its label and the values it can take."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from kit.errors import RuleError, quoted, whole_number
from kit.words import listed, plain

T = TypeVar("T")
MOST_CHIPS = 1_000_000


@dataclass(frozen=True)
class HouseRule:
    label: str
    default: Any
    offered: tuple[Any, ...]
    """The values that a lesson's switch offers; the only ones allowed, unless there is a `read`."""
    read: Callable[[str, object], Any] | None = None

    def check(self, name: str, value: object) -> Any:
        """The value in its usual spelling, provided that it is allowed."""
        if self.read:
            return self.read(name, value)
        typed = plain(value) if isinstance(value, str) else value
        if any(type(typed) is type(option) and typed == option for option in self.offered):
            return typed
        allowed = listed(map(repr, self.offered), "or")
        raise RuleError(f"{name} must be {allowed}, not {quoted(value)}.")


def house_rule(
    default: T,
    label: str,
    offered: Sequence[T] = (),
    read: Callable[[str, object], T] | None = None,
) -> T:
    """Declare a keyword of a game, which is also a switch in its lesson."""
    options = (False, True) if isinstance(default, bool) else tuple(offered) or (default,)
    rule = HouseRule(label, default, options, read)
    return field(default=default, metadata={"house rule": rule})


def between(least: int, most: int = MOST_CHIPS) -> Callable[[str, object], int]:
    """A reader for a house rule that is a whole number."""
    return lambda name, value: whole_number(name, value, least, most, RuleError)
