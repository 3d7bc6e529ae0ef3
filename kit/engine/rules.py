"""Numbered rules in plain words, and the two sheets that hold at every table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from kit.engine.wording import fill
from kit.show import html_table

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
    rotation="After each hand, the player on the dealer's left becomes the dealer.",
    chips="Chips can't be split, and they only ever change hands.",
)

POKER_HANDS = RuleSheet(
    "Hands",
    order="Best first: five of a kind, straight flush, four of a kind, full house, flush, "
    "straight, three of a kind, two pair, pair, high card. An ace can begin a straight or end "
    "one, but can't sit in the middle. No suit beats another.",
    wild="A wild card stands for any card you like, even one that is already in play.",
    wild_flush=Rule(
        ruling="A wild in a flush is the highest card that the flush lacks. A hand that needs "
        "wilds is as good as one that doesn't."
    ),
    low="In a low hand an ace is 1, and straights and flushes don't count, so 5-4-3-2-A is the "
    "best. Pairs are bad: no pair beats one pair, which beats two.",
)
ABOUT_WILDS, ABOUT_LOWS = (POKER_HANDS.wild, POKER_HANDS.wild_flush), (POKER_HANDS.low,)
