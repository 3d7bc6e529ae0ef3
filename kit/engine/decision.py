"""A question put to one seat, and the one check of whether an answer is allowed."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kit.cards import Card
from kit.engine.rules import Rule
from kit.reading.choices import read_choice


@dataclass(frozen=True)
class Decision:
    """A question put to one seat, with the answers that are allowed."""

    seat: int
    options: tuple[str, ...]
    question: str
    rule: Rule = field(repr=False)
    kind: str = "choose"
    """'bet', 'declare', 'show', 'partner', 'keep', 'swap' or 'block' in our own games."""
    cards: Mapping[Card, str] = field(default_factory=dict, repr=False)
    """The option that pointing at a card stands for."""
    seats: Mapping[int, str] = field(default_factory=dict, repr=False)
    """The option that pointing at a player stands for."""
    to_call: int = field(default=0, repr=False)
    sizes: range = field(default=range(0), repr=False)
    """Every total that the seat may bet or raise to. The options list only the usual ones."""
    totals: Mapping[str, int] = field(default_factory=dict, repr=False)
    """The totals that have names: 'call', 'half pot', 'pot' and 'all in', allowed or not."""

    def read(self, choice: object) -> str:
        """The choice in its usual spelling, provided that it is allowed."""
        if type(choice) is str and choice in self.options:
            return choice
        return read_choice(repr(choice) if isinstance(choice, Card) else choice, self)

    @property
    def sensible(self) -> tuple[str, ...]:
        """The options worth offering: nobody folds when checking is free."""
        return tuple(
            option for option in self.options if option != "fold" or "check" not in self.options
        )

    @property
    def bets(self) -> dict[str, int]:
        """The listed bets or raises, each with its total."""
        return {option: self.total(option) for option in self.options[2:] if self.sizes}

    @staticmethod
    def total(bet: str) -> int:
        """The total of a bet or a raise, from its usual spelling."""
        return int(bet.split()[1])

    def said(self, choice: str) -> str:
        """A choice as a player would say it: 'raise to 8', 'show A♠'."""
        for card, option in self.cards.items():
            if option == choice:
                return choice.replace(f" {card!r}", f" {card.label}")
        return choice.replace("raise ", "raise to ") if self.sizes else choice
