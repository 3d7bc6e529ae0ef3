"""A question put to one seat, and the one check of whether an answer is allowed."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from kit.cards import Card, read_cards
from kit.engine.rules import Rule
from kit.errors import CardError, ChoiceError, quoted
from kit.words import listed, plain

LONGEST_CHOICE = 1_100
_SIZED = re.compile(r"(?:bet|raise)(?: to)? ([0-9]{1,12}|[0-9]{1,3}(?:,[0-9]{3}){1,3})")


@dataclass(frozen=True)
class Decision:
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

    def read(self, choice: object) -> str:
        """The choice in its usual spelling, provided that it is allowed."""
        if isinstance(choice, Card):
            choice = repr(choice)
        if isinstance(choice, str) and len(choice) <= LONGEST_CHOICE:
            if choice in self.options:
                return choice
            typed = plain(choice)
            if found := self._spellings().get(typed) or self._size(typed) or self._card(typed):
                return found
        allowed = listed(map(quoted, self.options), "or")
        if len(self.sizes) > 1:
            allowed += f", or any size from {self.sizes[0]:,} to {self.sizes[-1]:,}"
        raise ChoiceError(f"{quoted(choice)} is not a choice here. Choose {allowed}.")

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

    def _spellings(self) -> dict[str, str]:
        short = {plain(option).partition(" ")[2]: option for option in self.seats.values()}
        if self.to_call:
            short[f"call {self.to_call}"] = "call"
        if len(self.sizes) == 1:
            short["bet"] = short["raise"] = self.options[-1]
        return short | {plain(option): option for option in self.options}

    def _size(self, typed: str) -> str | None:
        match = _SIZED.fullmatch(typed)
        if match and (size := int(match[1].replace(",", ""))) in self.sizes:
            return f"{self.options[-1].split()[0]} {size}"
        return None

    def _card(self, typed: str) -> str | None:
        for card, option in self.cards.items():
            try:
                if read_cards(typed.removeprefix(plain(option).split()[0])) == (card,):
                    return option
            except CardError:
                continue
        return None
