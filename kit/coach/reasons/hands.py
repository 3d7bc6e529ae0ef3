"""A poker hand so far, which may be short of five cards, and the cards that would improve it."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from kit.batch import every_deal, rank
from kit.cards import ACE, DECK, RANK_NAMES, SUIT_NAMES, Card, Pile, rank_plural
from kit.coach.reasons.reason import Reason, lighting
from kit.engine.steps import Spotlight
from kit.engine.table import Table
from kit.hands import CATEGORIES, Hand, Ranks, best_of
from kit.words import capital, counted, listed, spelled

Ways = Callable[[Pile], Iterable[Pile]]
"""Given some shared cards, the piles of up to five that a seat may play."""

LEVELS = list(CATEGORIES)
SHARED = Reason("cards", "That comes from the middle, so everybody has it.")
NO_OUTS = Reason("cards", "No one card would make it a better kind of hand.", facts={"outs": 0})
HIGH_CARD, PAIR, TWO_PAIR, THREE, STRAIGHT, FLUSH, FULL_HOUSE, FOUR = range(8)
_DECIDING_CARDS = {HIGH_CARD: 1, PAIR: 2, TWO_PAIR: 4, THREE: 3, FOUR: 4}


class Made(NamedTuple):
    """The best poker hand in some cards, which may be fewer than five."""

    level: int
    ranks: Ranks
    """The most important first."""
    words: str
    """'a pair of nines', 'a flush, ace high'."""
    cards: Pile
    """Those that make it what it is, without the kickers."""
    became: tuple[tuple[Card, Card], ...] = ()

    @property
    def height(self) -> tuple[int, Ranks]:
        """The greater is the better hand."""
        return self.level, self.ranks

    @property
    def name(self) -> str:
        """Short and singular, to follow 'your': 'pair of nines', 'flush'."""
        return self.words.removeprefix("a ") if self.level <= PAIR else LEVELS[self.level]

    def is_shared(self, own: Pile) -> bool:
        """Whether none of these cards has a part in it."""
        return not set(self.cards) & set(own)

    def reason(self, text: str, line: str = "") -> Reason:
        light = Spotlight((), self.cards, (line,) if line else (), self.became)
        return Reason("cards", text, light, {"hand": self.words, "line": line})


def any_five(cards: Pile) -> list[Pile]:
    return list(combinations(cards, min(5, len(cards))))


def adding_to(own: Pile) -> Ways:
    """The ways of a game in which any five of a seat's own cards and the shared ones play."""
    return lambda shared: any_five(own + shared)


def made(piles: Iterable[Pile], wild: int | None = None) -> Made:
    """The best of some piles, which are all of one size."""
    piles = list(piles)
    if len(piles[0]) < 5:
        return _made_of_few(max(piles, key=lambda pile: _shape(_ranks(pile), wild)), wild)
    hand = best_of(Hand, piles, wild)
    level = LEVELS.index(hand.category)
    cards = hand.cards[: _DECIDING_CARDS.get(level, 5)]
    return Made(level, hand.ranks, hand.description, cards, tuple(hand.became.items()))


def unseen(table: Table) -> list[Card]:
    """The cards that a table doesn't show."""
    return sorted(set(DECK).difference(table.slots))


def outs(
    ways: Ways, shared: Pile, deck: Sequence[Card], level: int, wild: int | None = None
) -> dict[Card, int]:
    """The cards that would lift a hand above a level by joining the shared ones, and to what."""
    blank = deck[0]
    piles = [[c for c in pile if c != blank] for pile in ways((*shared, blank)) if blank in pile]
    if len(piles[0]) == 4:
        fives = np.vstack([np.array(piles).T.repeat(len(deck), 1), np.tile(deck, len(piles))])
        values = rank(fives.astype(np.uint8), wild).reshape(len(piles), -1).max(0)
        levels = np.searchsorted(list(CATEGORIES.values()), values).tolist()
    else:
        held = set(map(_ranks, piles))
        by_rank = [max(_shape((*ranks, new), wild)[0] for ranks in held) for new in range(13)]
        levels = [by_rank[card.rank] for card in deck]
    return {card: new for card, new in zip(deck, levels, strict=True) if new > level}


def own_outs(found: dict[Card, int], own: Pile, wild: int | None = None) -> list[Card]:
    """Without those that do as much for everybody: a wild, or one that pairs a shared card."""
    held = {card.rank for card in own}
    tame = (card for card in found if card.rank != wild)
    return [card for card in tame if card.rank in held or found[card] > THREE]


def any_of(cards: Collection[Card], deck: Sequence[Card], wild: int | None = None) -> str:
    """'any queen or heart'. No single card is named, as that might look like a peek."""
    spoilt = {card.suit for card in deck if card not in cards and card.rank != wild}
    suits = sorted({card.suit for card in cards} - spoilt)
    rest = {card.rank for card in cards if card.suit not in suits}
    ranks = rest - {card.rank for card in deck if card not in cards}
    kinds = [RANK_NAMES[number] for number in sorted(ranks, reverse=True)]
    kinds += [SUIT_NAMES[suit].removesuffix("s") for suit in suits]
    if rest != ranks:  # only one hand asks for both a rank and a suit
        kinds.append("card that makes a straight flush")
    return "any " + listed(kinds, "or")


def improving(
    cards: Collection[Card],
    deck: Sequence[Card],
    sentence: str = "{} would improve it",
    wild: int | None = None,
    fact: str = "outs",
) -> Reason:
    """'Any queen or heart would improve it: 11 cards.'"""
    text = capital(sentence.format(any_of(cards, deck, wild)))
    return Reason("cards", f"{text}: {counted(len(cards), 'card')}.", facts={fact: len(cards)})


def drawing(ways: Ways, shared: Pile, cards: Iterable[Card], wild: int | None = None) -> Reason:
    """Lights the cards that those outs would go with."""
    samples = {card.rank: card for card in cards}.values()
    hands = ((new, made(ways((*shared, new)), wild)) for new in samples)
    return lighting(card for new, hand in hands for card in hand.cards if card != new)


def ceiling(showing: Pile, deck: Sequence[Card], wild: int | None = None) -> int:
    """The value of the best hand that unseen cards could make of these, by filling them to five."""
    shown = np.array(showing, np.uint8)[:, None]
    return max(
        int(rank(np.vstack([shown.repeat(more.shape[1], 1), more]), wild).max())
        for more in every_deal(deck, [5 - len(showing)])
    )


def _made_of_few(pile: Pile, wild: int | None) -> Made:
    level, ranks = _shape(_ranks(pile), wild)
    tops = ranks[: _DECIDING_CARDS[level]]
    words = {
        HIGH_CARD: f"{RANK_NAMES[tops[0]]} high",
        PAIR: f"a pair of {rank_plural(tops[0])}",
        TWO_PAIR: f"two pair, {rank_plural(tops[0])} and {rank_plural(tops[-1])}",
    }.get(level, f"{spelled(len(tops))} {rank_plural(tops[0])}")
    return Made(level, ranks, words, tuple(card for card in pile if card.rank in (*tops, wild)))


def _ranks(pile: Iterable[Card]) -> Ranks:
    return tuple(card.rank for card in pile)


@cache
def _shape(ranks: Ranks, wild: int | None) -> tuple[int, Ranks]:
    """The level of fewer than five cards, and their ranks in order. Wilds join the best group."""
    sizes = Counter(number for number in ranks if number != wild)
    top = max(sizes, key=lambda number: (sizes[number], number), default=ACE)
    sizes[top] += ranks.count(wild)
    level = {1: HIGH_CARD, 2: PAIR, 3: THREE, 4: FOUR}[sizes[top]]
    ordered = sorted(sizes.elements(), key=lambda number: (sizes[number], number), reverse=True)
    return TWO_PAIR if list(sizes.values()) == [2, 2] else level, tuple(ordered)
