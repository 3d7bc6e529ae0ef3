"""House rules: a game's keywords, each with its label and the values it can take."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cached_property
from typing import Any, ClassVar, Self, TypeVar, dataclass_transform

from kit.errors import KitError, RuleError, from_numpy, quoted
from kit.reading.amounts import read_chips, read_number
from kit.reading.names import match_one
from kit.words import listed

# House rules

T = TypeVar("T")
MOST_CHIPS = 1_000_000


@dataclass(frozen=True)
class HouseRule:
    """One keyword of a game: its label, and the values that it can take."""

    label: str
    default: Any
    offered: tuple[Any, ...]
    """The values that a lesson's switch offers; the only ones allowed, unless there is a `read`."""
    read: Callable[[str, object], Any] | None = None

    def check(self, name: str, value: object) -> Any:
        """The value in its usual spelling, provided that it is allowed."""
        value = from_numpy(value)
        try:
            return (self.read or self._among_offered)(name, value)
        except KitError:
            if (words := self._said(name, value)) is None:
                raise
            return next(option for option in self.offered if value_words(option) == words)

    def _among_offered(self, name: str, value: object) -> Any:
        if any(type(value) is type(option) and value == option for option in self.offered):
            return value
        allowed = listed(map(repr, self.offered), "or")
        raise RuleError(f"{name} must be {allowed}, not {quoted(value)}.")

    def _said(self, name: str, value: object) -> str | None:
        """An offered value as players say it, with or without the rule's name: 'pot limit'."""
        offered = [value_words(option) for option in self.offered if not isinstance(option, bool)]
        spellings = {f"{words} {name}": words for words in offered} | {
            words: words for words in offered
        }
        if "none" in offered:
            spellings |= dict.fromkeys([f"no {name}", f"no {name}s", "nothing"], "none")
        said = match_one("none" if value is None else value, spellings, RuleError)
        return None if said is None else spellings[said]


def value_words(value: object) -> str:
    """A house rule's value as a player would say it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return " and ".join(map(str, value))
    return {"None": "none", "T": "10"}.get(str(value), str(value))


def house_rule(
    default: T,
    label: str,
    offered: Sequence[T] = (),
    read: Callable[[str, object], T] | None = None,
) -> T:
    """Declare a keyword of a game, which is also a switch in its lesson.

    >>> class Snacks(kit.Bingo):
    ...     snack: str = kit.house_rule("nuts", "Snack", ["nuts", "olives"])
    >>> Snacks(snack="Olives")
    Snacks(snack='olives')
    """
    options = (False, True) if isinstance(default, bool) else tuple(offered) or (default,)
    rule = HouseRule(label, default, options, read)
    return field(default=default, metadata={"house rule": rule})


def between(least: int, most: int = MOST_CHIPS) -> Callable[[str, object], int]:
    """A reader for a house rule that is a whole number."""
    return lambda name, value: read_number(name, value, least, most, RuleError)


def chips_between(least: int, most: int = MOST_CHIPS) -> Callable[[str, object], int]:
    """Likewise for chips, which may be written as money."""
    return lambda name, value: read_chips(name, value, least, most, RuleError)


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(field,))
class HasHouseRules:
    """Makes each subclass a frozen dataclass, whose fields are checked house rules."""

    title: ClassVar[str]

    def __init_subclass__(cls) -> None:
        inherited: dict[str, HouseRule] = cls.house_rules() if is_dataclass(cls) else {}
        for name, rule in inherited.items():
            if isinstance(vars(cls).get(name, rule), int | str | tuple | list | None):
                cls._take_default(name, rule)
        dataclass(frozen=True, kw_only=True, repr=False)(cls)
        cls.__hash__ = HasHouseRules.__hash__  # type: ignore[method-assign]

    @classmethod
    def _take_default(cls, name: str, rule: HouseRule) -> None:
        """A plain value in place of a parent's house rule is that rule's new default."""
        try:
            default = rule.check(name, vars(cls)[name])
        except KitError:
            if name in cls.__annotations__:
                return  # a field of the subclass's own, free of its parent's limits
            raise
        offered = rule.offered if default in rule.offered else (*rule.offered, default)
        cls.__annotations__ = {name: object} | cls.__annotations__
        setattr(cls, name, house_rule(default, rule.label, offered, rule.read))

    def __new__(cls, /, *values: object, **rules: object) -> Self:
        allowed = cls.house_rules()
        if unknown := [*values, *(name for name in rules if name not in allowed)]:
            raise RuleError(
                f"{cls.title} has no house rule called {quoted(unknown[0])}. "
                f"Its keywords are {listed(allowed) or 'none'}."
            )
        return super().__new__(cls)

    def __post_init__(self) -> None:
        for name, rule in self.house_rules().items():
            object.__setattr__(self, name, rule.check(name, getattr(self, name)))

    @classmethod
    def house_rules(cls) -> dict[str, HouseRule]:
        """The keywords that this game takes."""
        return {
            f.name: f.metadata.get("house rule") or HouseRule(f.name, f.default, (f.default,), _any)
            for f in fields(cls)  # type: ignore[arg-type]
        }

    @property
    def changed_rules(self) -> dict[str, Any]:
        """The house rules that differ from the default."""
        rules = self.house_rules().items()
        return {name: getattr(self, name) for name, r in rules if getattr(self, name) != r.default}

    def __hash__(self) -> int:
        """A game is the key of several caches, even if one of its house rules is a list."""
        return hash(self._in_words)

    def __repr__(self) -> str:
        return self._in_words

    @cached_property
    def _in_words(self) -> str:
        rules = ", ".join(f"{name}={value!r}" for name, value in self.changed_rules.items())
        return f"{type(self).__name__}({rules})"


def _any(name: str, value: object) -> object:
    return value
