"""Seeded luck for dealing questions."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from random import Random
from typing import TypeVar

from kit.cards import DECK, Card, Pile
from kit.errors import RuleError

T = TypeVar("T")


class Misdeal(Exception):
    """This deal doesn't make the point, so deal again."""


def need(condition: object) -> None:
    """Give up on this deal unless the condition holds."""
    if not condition:
        raise Misdeal


class Dice:
    """A seeded source of picks and cards, so that a seed always gives the same question.

    It is built on `random()` alone, the one method whose results Python promises to keep.
    """

    def __init__(self, *seed: object) -> None:
        self._roll = Random(repr(seed)).random
        self._case = self._roll()
        self.shuffles = 0
        self.shuffle()

    def shuffle(self) -> None:
        self.shuffles += 1
        self._deck = self.mixed(DECK)

    def search(self, attempt: Callable[[], T], deals: int, title: str) -> T:
        """The first attempt that is no `Misdeal`, with a fresh shuffle for each."""
        for _ in range(deals):
            with suppress(Misdeal):
                return attempt()
            self.shuffle()
        raise RuleError(f"No hand of {title} came to a showdown that we could ask about.")

    def case(self, *cases: T) -> T:
        """The same one on every redeal, so that a rare case comes up as often as a common one."""
        return cases[int(self._case * len(cases))]

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self._roll() * len(items))]

    def mixed(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._roll())

    def deal(self, count: int, fits: Callable[[Card], bool] = bool) -> Pile:
        """The next cards in the deck that fit."""
        cards = tuple(filter(fits, self._deck))[:count]
        need(len(cards) == count)
        for card in cards:
            self._deck.remove(card)
        return cards

    def ranked(self, *ranks: int) -> Pile:
        """A card of each of these ranks."""
        return tuple(self._one_of(rank) for rank in ranks)

    def _one_of(self, rank: int) -> Card:
        return self.deal(1, lambda card: card.rank == rank)[0]
