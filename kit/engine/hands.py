"""Poker hands, high and low. The order of natural hands is treys'; wilds and lows are ours."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, total_ordering
from itertools import combinations, combinations_with_replacement, filterfalse
from math import prod
from typing import Any, Self, TypeAlias, TypeVar

from treys import Card as TreysCard
from treys.lookup import LookupTable

from kit.engine.cards import (
    ACE,
    DECK,
    RANK_NAMES,
    Card,
    Cards,
    cards_html,
    labels,
    of_rank,
    rank_label,
    rank_plural,
    read_cards,
    read_wilds,
)
from kit.engine.errors import CardError
from kit.engine.words import listed

Ranks = tuple[int, ...]
Wild: TypeAlias = int | frozenset[Card] | None
"""What is wild: a rank, or particular cards."""

MOST_CARDS = 12
NATURAL_HANDS = 7462
CATEGORIES = {  # from the bottom, each with the value of its best hand
    "high card": NATURAL_HANDS - LookupTable.MAX_PAIR,
    "pair": NATURAL_HANDS - LookupTable.MAX_TWO_PAIR,
    "two pair": NATURAL_HANDS - LookupTable.MAX_THREE_OF_A_KIND,
    "three of a kind": NATURAL_HANDS - LookupTable.MAX_STRAIGHT,
    "straight": NATURAL_HANDS - LookupTable.MAX_FLUSH,
    "flush": NATURAL_HANDS - LookupTable.MAX_FULL_HOUSE,
    "full house": NATURAL_HANDS - LookupTable.MAX_FOUR_OF_A_KIND,
    "four of a kind": NATURAL_HANDS - LookupTable.MAX_STRAIGHT_FLUSH,
    "straight flush": NATURAL_HANDS,
    "five of a kind": NATURAL_HANDS + 13,
}
_SPOKEN = {
    "high card": "{top} high",
    "pair": "a pair of {tops}",
    "two pair": "two pair, {tops} and {seconds}",
    "three of a kind": "three {tops}",
    "straight": "a straight, {top} high",
    "flush": "a flush, {top} high",
    "full house": "a full house, {tops} over {seconds}",
    "four of a kind": "four {tops}",
    "straight flush": "a straight flush, {top} high",
    "five of a kind": "five {tops}",
}
_WHEEL = [0, 1, 2, 3, ACE]


@cache
def category(value: float) -> str:
    """The name of the category that a high hand's value falls in."""
    return next(name for name, best in CATEGORIES.items() if value <= best)


@cache
def _spoken(category: str, top: int, second: int) -> str:
    words = {"top": RANK_NAMES[top], "tops": rank_plural(top), "seconds": rank_plural(second)}
    return _SPOKEN[category].format_map(words)


def high_value(ranks: Ranks, suited: bool = False) -> int:
    """Five ranks' place among high hands, from 1 up. Only different ranks make a flush."""
    different = len(set(ranks))
    if different == 1:
        return NATURAL_HANDS + 1 + ranks[0]
    lookup = _treys().flush_lookup if suited and different == 5 else _treys().unsuited_lookup
    score: int = lookup[prod(map(TreysCard.PRIMES.__getitem__, ranks))]
    return NATURAL_HANDS + 1 - score


def low_value(ranks: Ranks, suited: bool = False) -> int:
    """Five ranks' place among low hands, from 1 up to 6,175 for 5-4-3-2-A. Suits don't count."""
    return _lows().get(tuple(sorted(ranks)), 0)


def short_value(ranks: Ranks, low: bool = False) -> float:
    """The value of one to four ranks. It lies between those of two five-card hands.

    They make no straight or flush, and a card that is missing is worse than any other.
    """
    return _short_hands(low)[tuple(sorted(ranks))]


def ace_low(rank: int) -> int:
    """A rank's number when an ace is 1 and a king 13."""
    return 1 if rank == ACE else rank + 2


@cache
def _treys() -> Any:
    return LookupTable()


def _worst_first(sizes: Iterable[int], low: bool) -> list[Ranks]:
    """Hands of these sizes, ordered by their cards alike and then by their ranks."""
    number, missing = (ace_low, 14) if low else (int, -1)

    def weight(ranks: Ranks) -> tuple[list[int], list[int]]:
        groups = [(ranks.count(rank), number(rank)) for rank in set(ranks)]
        groups = sorted(groups + [(1, missing)] * (5 - len(ranks)), reverse=True)
        return [size for size, _ in groups], [height for _, height in groups]

    hands = (ranks for size in sizes for ranks in combinations_with_replacement(range(13), size))
    return sorted((ranks for ranks in hands if ranks[4:] != ranks[:1]), key=weight, reverse=low)


@cache
def _lows() -> dict[Ranks, int]:
    return {ranks: value for value, ranks in enumerate(_worst_first([5], low=True), 1)}


@cache
def _short_hands(low: bool) -> dict[Ranks, float]:
    found, value = {}, 0.0
    for ranks in _worst_first(range(1, 6), low):
        if len(ranks) < 5:
            found[ranks] = value = value + 1 / 2048  # exact in a 32-bit float
        elif low or category(high_value(ranks)) != "straight":
            value = low_value(ranks) if low else high_value(ranks)
    return found


@total_ordering
@dataclass(frozen=True, eq=False, repr=False)
class FiveCards:
    """The five cards that play, or fewer, most important first. The better hand is greater."""

    value: float
    """A whole number, unless there are fewer than five cards."""
    cards: tuple[Card, ...]
    became: Mapping[Card, Card]
    """What each wild card stands for."""

    @property
    def ranks(self) -> Ranks:
        return tuple([self.became.get(card, card) // 4 for card in self.cards])

    @property
    def category(self) -> str:
        return category(self.value)

    @property
    def description(self) -> str:
        """As a player would say it: 'a pair of eights'."""
        if self.value == NATURAL_HANDS:
            return "a royal flush"
        top, second, *_ = *dict.fromkeys(self.ranks), ACE
        return _spoken(self.category, top, second)

    @property
    def spelled_out(self) -> str:
        """The five cards, and what each wild became."""
        if not self.became:
            return labels(self.cards)
        wilds = [
            f"{wild.label} as {'itself' if card == wild else card.label}"
            for wild, card in self.became.items()
        ]
        return f"{labels(self.cards)}, with {listed(wilds)}"

    def edge_over(self, other: Self) -> str:
        """The card that decides between two hands that sound the same, or ''."""
        if self == other or self.description != other.description:
            return ""
        differences = [(a, b) for a, b in zip(self.ranks, other.ranks, strict=False) if a != b]
        if not differences:
            return "The hand with more cards has the better kicker."
        mine, theirs = differences[0]
        decider = "next card" if self.category == "flush" else "kicker"
        return f"The {decider} decides: {RANK_NAMES[mine]} beats {RANK_NAMES[theirs]}."

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.value == other.value

    def __lt__(self, other: Self) -> bool:
        return self.value < other.value if isinstance(other, type(self)) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.value)

    def __repr__(self) -> str:
        return f"{self.description} ({self.spelled_out})"

    def _repr_html_(self) -> str:
        return f"{cards_html(self.cards)} {self!r}"

    @staticmethod
    def worth(ranks: Ranks, suited: bool) -> float:
        raise NotImplementedError

    @staticmethod
    def height(rank: int, ranks: Ranks) -> int:
        raise NotImplementedError


class Hand(FiveCards):
    """A high poker hand."""

    @staticmethod
    def worth(ranks: Ranks, suited: bool) -> float:
        return high_value(ranks, suited) if len(ranks) == 5 else short_value(ranks)

    @staticmethod
    def height(rank: int, ranks: Ranks) -> int:
        return -1 if rank == ACE and sorted(ranks) == _WHEEL else rank


class Low(FiveCards):
    """A low hand: aces count 1, and straights and flushes don't count at all."""

    @staticmethod
    def worth(ranks: Ranks, suited: bool) -> float:
        return low_value(ranks) if len(ranks) == 5 else short_value(ranks, low=True)

    @staticmethod
    def height(rank: int, ranks: Ranks) -> int:
        return ace_low(rank)

    @property
    def category(self) -> str:
        return category(Hand.worth(self.ranks, False)).replace("straight", "high card")

    @property
    def description(self) -> str:
        return "-".join(map(rank_label, self.ranks)) + " low"

    def qualifies(self, highest: int | None) -> bool:
        """Whether this is an unpaired low with no card above `highest`, if there is such a bar."""
        ranks = self.ranks
        return highest is None or (len(set(ranks)) == len(ranks) and ace_low(ranks[0]) <= highest)


HandT = TypeVar("HandT", bound=FiveCards)
Five = TypeVar("Five", bound=Sequence[Card])


def best_hand(cards: Cards, wild: str | Sequence[str] | None = None) -> Hand:
    """The best high hand among 1 to 12 cards. `wild` is a rank, a card, or a list of them.

    >>> kit.best_hand("As Ks Qs Js 7h 2d", wild="7")
    a royal flush (A♠ K♠ Q♠ J♠ 7♥, with 7♥ as 10♠)
    >>> kit.best_hand("As 3d Kd", wild=["3", "9", "Kd"]).description
    'three aces'
    """
    return best_of(Hand, any_mix(_read_hand(cards)), read_wilds(wild))


def best_low(cards: Cards, wild: str | Sequence[str] | None = None) -> Low:
    """The best low hand among 1 to 12 cards. The lower hand compares greater.

    >>> kit.best_low("As 2d 3c 4h 7s Kd")
    7-4-3-2-A low (7♠ 4♥ 3♣ 2♦ A♠)
    """
    return best_of(Low, any_mix(_read_hand(cards)), read_wilds(wild))


def any_mix(cards: Sequence[Card]) -> list[tuple[Card, ...]]:
    """Each set of five of these cards, or all of them if they are fewer."""
    return list(combinations(cards, min(len(cards), 5)))


def as_cards(wild: Wild) -> frozenset[Card]:
    return of_rank(wild) if isinstance(wild, int) else wild or frozenset()


def best_of(kind: type[HandT], fives: Iterable[Sequence[Card]], wild: Wild = None) -> HandT:
    """The best hand of a kind among the sets of five cards, or fewer, that a game allows."""
    fives, wild = list(fives), as_cards(wild)
    five = best_set(kind, fives, wild) if fives[1:] else fives[0]
    value, stand_ins = _value_and_stand_ins(kind, five, wild)
    flush = kind is Hand and category(value).endswith("flush")
    became = _became(five, wild, stand_ins, flush) if stand_ins else {}

    rank_of = {card: became.get(card, card) // 4 for card in five}
    ranks = tuple(rank_of.values())

    def weight(card: Card) -> tuple[int, int, bool]:
        return ranks.count(rank_of[card]), kind.height(rank_of[card], ranks), card not in became

    return kind(value, tuple(sorted(five, key=weight, reverse=True)), became)


def _became(
    five: Sequence[Card], wild: frozenset[Card], stand_ins: Ranks, flush: bool
) -> dict[Card, Card]:
    """The card that each wild stands for: one that the hand lacks, if there is any."""
    taken, became = [card for card in five if card not in wild], {}
    for card, rank in zip([card for card in five if card in wild], stand_ins, strict=True):
        suits = [taken[0] % 4] if flush else [card % 4, 0, 1, 2, 3]
        options = [DECK[4 * rank + suit] for suit in suits]
        became[card] = next(filterfalse(taken.__contains__, options), options[0])
        taken.append(became[card])
    return became


def best_set(kind: type[FiveCards], fives: Sequence[Five], wild: Wild) -> Five:
    """The first of the sets that make the best hand."""
    worths = values(kind, fives, wild)
    return fives[worths.index(max(worths))]


def values(kind: type[FiveCards], fives: Sequence[Sequence[Card]], wild: Wild) -> list[float]:
    """Each set's value. Fives with the same ranks, and both suited or not, are scored once."""
    wild = as_cards(wild)
    keys, scored = _keys(wild), _SCORED[kind]
    try:
        hands = [
            (_NO_CARDS + keys[a] + keys[b] + keys[c] + keys[d] + keys[e]) & _RANKS_AND_FLUSHES
            for a, b, c, d, e in fives
        ]
    except ValueError:  # some have fewer cards
        return [_value_and_stand_ins(kind, five, wild)[0] for five in fives]
    try:
        return [*map(scored.__getitem__, hands)]
    except KeyError:
        for hand, five in zip(hands, fives, strict=True):
            if hand not in scored:
                scored[hand] = _value_and_stand_ins(kind, five, wild)[0]
        return [*map(scored.__getitem__, hands)]


_SCORED: dict[type[FiveCards], dict[int, float]] = defaultdict(dict)
# A hand's key is the sum of its cards'. Its low bits, by which a dict files it, count each rank in
# base 5. Above those, four bits count each suit, from 3, so that a fifth card sets the top one.
_SUITS_AT = 32
_EVERY_SUIT = 0x1111 << _SUITS_AT
_NO_CARDS, _RANKS_AND_FLUSHES = 3 * _EVERY_SUIT, ~(7 * _EVERY_SUIT)


@lru_cache(maxsize=256)
def _keys(wild: frozenset[Card]) -> list[int]:
    """By card. A wild one has every suit, and no rank."""
    return [
        _EVERY_SUIT if card in wild else 5**card.rank + (1 << _SUITS_AT + 4 * card.suit)
        for card in DECK
    ]


def _value_and_stand_ins(
    kind: type[FiveCards], five: Sequence[Card], wild: frozenset[Card]
) -> tuple[float, Ranks]:
    naturals = sorted([card for card in five if card not in wild])
    suited = len({card % 4 for card in naturals}) == 1
    ranks = tuple([card // 4 for card in naturals])
    return _fill(kind.worth, ranks, suited, len(five) - len(ranks))


@cache
def _fill(
    worth: Callable[[Ranks, bool], float], ranks: Ranks, suited: bool, wilds: int
) -> tuple[float, Ranks]:
    """The best value that these ranks reach with so many wilds, and the wilds' ranks."""
    stand_ins = combinations_with_replacement(range(13), wilds)
    return max((worth(ranks + extra, suited), extra) for extra in stand_ins)


def _read_hand(cards: Cards) -> tuple[Card, ...]:
    held = read_cards(cards)
    if not 1 <= len(held) <= MOST_CARDS:
        raise CardError(f"A hand is made from 1 to {MOST_CARDS} cards, not {len(held)}.")
    return held
