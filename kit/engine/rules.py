"""Rule sheets, house rules, and the notation in which their sentences are written."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import Field, dataclass, field, fields, is_dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self, TypeAlias, TypeVar, cast, dataclass_transform

from kit.engine.cards import RANK_NAMES, Slot, labels, rank_plural
from kit.engine.errors import KitError, RuleError, quoted
from kit.engine.reading import from_numpy, match_one, read_chips, read_number
from kit.engine.words import counted, html_table, listed, signed, spelled

Fact: TypeAlias = str | int | tuple[Slot, ...]

FORMS: dict[str, Callable[[Any], str]] = {
    "": lambda fact: labels(fact) if isinstance(fact, tuple) else str(fact),
    ",": "{:,}".format,
    "chips": counted,
    "signed": signed,
    "word": spelled,
    "rank": RANK_NAMES.__getitem__,
    "ranks": rank_plural,
}
_BLANK = re.compile(rf"\{{(\w+)(?::({'|'.join(FORMS)}))?\}}")
_BRACKETS = re.compile(r"\[(?:(if|unless) (\w+)(?:=(\w+))?:)?([^\[\]]*)\]")


def fill(template: str, facts: Mapping[str, Fact], game: object = None) -> str:
    """The sentence. What fills a blank is never read again, so a player's name stays text.

    {card}, {ante:chips}    a field or an attribute of the game, in one of the FORMS
    [if cap: ...]           kept only if that is set; also [unless cap: ...], [if limit=pot: ...]
    [, giving {card}]       an aside, dropped for a seat that hasn't seen its cards
    """

    def value(name: str) -> Any:
        found = facts[name] if name in facts else getattr(game, name, None)
        return None if callable(found) else found

    def brackets(match: re.Match[str]) -> str:
        word, name, wanted, text = match.groups()
        if word:
            holds = str(value(name)) == wanted if wanted else bool(value(name))
            return text if holds == (word == "if") else ""
        named = [value(name) for name, _ in _BLANK.findall(text)]
        unseen = any(isinstance(cards, tuple) and None in cards for cards in named)
        return "" if unseen else text if named else match[0]

    def blank(match: re.Match[str]) -> str:
        found = value(match[1])
        return match[0] if found is None else FORMS[match[2] or ""](found)

    return _BLANK.sub(blank, _BRACKETS.sub(brackets, template).strip())


# Rules and rule sheets


@dataclass(frozen=True)
class Rule:
    """What tradition says, our ruling where tradition is silent, or both.

    Either may have the blanks that `fill` describes, which a game fills from its house rules.

    >>> kit.Rule("Aces are high.", ruling="No suit beats another.").text
    'Aces are high. Ruling: No suit beats another.'
    """

    tradition: str = ""
    ruling: str = ""
    sheet: str = ""
    number: int = 0

    def __hash__(self) -> int:
        return hash(self.tradition) ^ self.number  # it is looked up at every step

    @property
    def label(self) -> str:
        return f"{self.sheet} rule {self.number}"

    @property
    def text(self) -> str:
        return f"{self.tradition} {self.ruling and 'Ruling: ' + self.ruling}".strip()

    def __repr__(self) -> str:
        return f"{self.label}: {self.text}"


class RuleSheet:
    """Rules numbered in the order given, and reached by name. A bare string is traditional.

    >>> sheet = kit.RuleSheet("Snap", deal="Deal them all.", ties=kit.Rule(ruling="Replay a tie."))
    >>> sheet.ties
    Snap rule 2: Ruling: Replay a tie.
    """

    def __init__(self, title: str, /, **rules: Rule | str) -> None:
        self.title = title
        self._rules = {
            name: replace(Rule(rule) if isinstance(rule, str) else rule, sheet=title, number=number)
            for number, (name, rule) in enumerate(rules.items(), 1)
        }
        self._template = self  # the sheet with its blanks still unfilled
        self.inherited: dict[Rule, Rule] = {}
        """Each rule of the sheets that this one extends, with the rule that it has become."""

    def extended(self, title: str | None = None, /, **rules: Rule | str) -> "RuleSheet":
        """A variant's sheet. A rule with a new name goes last, and any other replaces the old one.

        >>> class Toast(kit.CrissCross):
        ...     rules = kit.CrissCross.rules.extended("Toast", toast="The winner buys a round.")
        >>> Toast.rules.toast
        Toast rule 6: The winner buys a round.
        """
        parent = self._template
        sheet = RuleSheet(title or parent.title, **(parent._rules | rules))
        became = dict(zip(parent, sheet, strict=False))
        sheet.inherited = became | {old: became[new] for old, new in parent.inherited.items()}
        return sheet

    def __getattr__(self, name: str) -> Rule:
        rules: dict[str, Rule] = vars(self).get("_rules", {})
        if name not in rules:
            raise AttributeError(f"No rule is called {name!r}. There are: {', '.join(rules)}.")
        vars(self)[name] = rules[name]  # to be found without this detour from now on
        return rules[name]

    def __iter__(self) -> Iterator[Rule]:
        return iter(self._rules.values())

    def __repr__(self) -> str:
        return "\n".join([self.title, *(f"{rule.number}. {rule.text}" for rule in self)])

    def _repr_html_(self) -> str:
        rows = ((rule.number, rule.tradition, rule.ruling) for rule in self)
        return html_table(["Rule", "Traditional", "Our ruling"], rows, self.title)


def in_force(words: Any, game: object) -> Any:
    """A sentence, a rule, a sheet or some sheets, as they read under a game's house rules."""
    if isinstance(words, str):
        return fill(words, {}, game)
    if isinstance(words, Rule):
        tradition, ruling = (fill(text, {}, game) for text in (words.tradition, words.ruling))
        return replace(words, tradition=tradition, ruling=ruling)
    if isinstance(words, RuleSheet):
        rules = {name: in_force(rule, game) for name, rule in words._rules.items()}
        sheet = RuleSheet(words.title, **rules)
        sheet._template, sheet.inherited = words._template, words.inherited
        return sheet
    return tuple(in_force(sheet, game) for sheet in words)


class InForce:
    """An attribute that follows a game's house rules. On the class, it follows the defaults."""

    def __init__(self, name: str, words: object) -> None:
        self.name, self.words = name, words

    def __get__(self, game: object, kind: type) -> Any:
        game = game or kind()
        return vars(game).setdefault(self.name, in_force(self.words, game))


EVERY_TABLE = RuleSheet(
    "Table",
    deck="Use one deck of 52, with no jokers, and burn no cards. Deal one card at a time, "
    "starting on the dealer's left.",
    rotation="The player on the dealer's left deals the next hand.",
    chips="Chips can't be split, and move only between players and the pot.",
)

POKER_HANDS = RuleSheet(
    "Hands",
    order="Best first: five of a kind, straight flush, four of a kind, full house, flush, "
    "straight, three of a kind, two pair, pair, high card. An ace can begin a straight or end "
    "one, but can't sit in the middle. No suit beats another.",
    wild="A wild card counts as any card you like, even one that is already in play.",
    wild_flush=Rule(
        ruling="A wild in a flush is the highest card that the flush lacks. A hand that needs "
        "wilds is as good as one that doesn't."
    ),
    low="In a low hand an ace is 1, and straights and flushes don't count, so 5-4-3-2-A is the "
    "best. Pairs are bad: a hand with no pair beats one pair, and one pair beats two.",
)
ABOUT_WILDS, ABOUT_LOWS = (POKER_HANDS.wild, POKER_HANDS.wild_flush), (POKER_HANDS.low,)


# House rules

T = TypeVar("T")
MOST_CHIPS = 1_000_000
LONGEST_NOTE = 300


@dataclass(frozen=True)
class HouseRule:
    """One keyword of a game: its label, and the values that it can take."""

    label: str
    default: Any
    offered: tuple[Any, ...]
    """The values that a lesson's switch offers; the only ones allowed, unless there is a `read`."""
    read: Callable[[str, object], Any] | None = None
    gives_way: bool = False
    """Whether a subclass that means something else by its name simply goes without it."""

    @property
    def is_note(self) -> bool:
        return self.read is read_note

    def check(self, name: str, value: object) -> Any:
        """The value in its usual spelling, provided that it is allowed."""
        value = from_numpy(value)
        try:
            return (self.read or self._among_offered)(name, value)
        except KitError:
            if self.is_note or (words := self._said(name, value)) is None:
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
        spellings = {said: words for words in offered for said in (f"{words} {name}", words)}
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


def giving_way(declared: T) -> T:
    """A house rule whose name people's own subclasses may already use."""
    rule = replace(cast(Field[T], declared).metadata["house rule"], gives_way=True)
    return cast(T, field(default=rule.default, metadata={"house rule": rule}))


def between(least: int, most: int = MOST_CHIPS) -> Callable[[str, object], int]:
    """A reader for a house rule that is a whole number."""
    return lambda name, value: read_number(name, value, least, most, RuleError)


def chips_between(least: int, most: int = MOST_CHIPS) -> Callable[[str, object], int]:
    """Likewise for chips, which may be written as money."""
    return lambda name, value: read_chips(name, value, least, most, RuleError)


def read_note(name: str, value: object) -> str:
    """One line of text. Its spaces are kept, since it is read again at every keystroke."""
    if not isinstance(value, str):
        raise RuleError(f"{name} must be text, not {quoted(value)}.")
    if len(value) > LONGEST_NOTE:
        raise RuleError(
            f"A note has at most {LONGEST_NOTE} characters, and that one has {len(value):,}."
        )
    unprintable = ("Cc", "Cs", "Zl", "Zp")
    return "".join(" " if unicodedata.category(c) in unprintable else c for c in value)


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(field,))
class HasHouseRules:
    """Makes each subclass a frozen dataclass, whose fields are checked house rules."""

    title: ClassVar[str]

    def __init_subclass__(cls) -> None:
        inherited: dict[str, HouseRule] = cls.house_rules() if is_dataclass(cls) else {}
        for name, rule in inherited.items():
            if rule.gives_way and cls._has_its_own(name, rule):
                cls.__annotations__ = {name: ClassVar} | cls.__annotations__  # so it is no field
            elif isinstance(vars(cls).get(name, rule), int | str | tuple | list | None):
                cls._take_default(name, rule)
        dataclass(frozen=True, kw_only=True, repr=False)(cls)
        cls.__hash__ = HasHouseRules.__hash__  # type: ignore[method-assign]

    @classmethod
    def _has_its_own(cls, name: str, rule: HouseRule) -> bool:
        """Whether the name stands for something here that is none of the rule's offered values."""
        value = next(vars(kind)[name] for kind in cls.__mro__ if name in vars(kind))
        return not any(type(value) is type(option) and value == option for option in rule.offered)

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
        declared = house_rule(default, rule.label, offered, rule.read)
        setattr(cls, name, giving_way(declared) if rule.gives_way else declared)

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
        rules = {
            f.name: f.metadata.get("house rule") or HouseRule(f.name, f.default, (f.default,), _any)
            for f in fields(cls)  # type: ignore[arg-type]
        }
        return dict(sorted(rules.items(), key=lambda named: named[1].is_note))

    @classmethod
    def rules_of_play(cls) -> dict[str, HouseRule]:
        """All but the table's note, which changes nothing."""
        return {name: rule for name, rule in cls.house_rules().items() if not rule.is_note}

    @classmethod
    def rules_kept_from(cls, parent: type["HasHouseRules"]) -> dict[str, HouseRule]:
        """A parent's rules of play, without those that have given way to something here."""
        return {
            name: rule
            for name, rule in parent.rules_of_play().items()
            if not rule.gives_way or cls._still_has(name)
        }

    @classmethod
    def _still_has(cls, name: str) -> bool:
        rule = cls.house_rules().get(name)
        return bool(rule and rule.gives_way)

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
