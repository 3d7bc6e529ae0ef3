"""Lookup tables of hand values, grown on first use from the order of five-card hands."""

from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, permutations
from typing import Any, TypeAlias

import numpy as np

from kit.hands import high_value, low_value

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]

MOST_CARDS = 9
RANK_OF, SUIT_OF = np.divmod(np.arange(52), 4)
WILD_RANK, JOKER = 13, 52  # a wild card is ranked as a fifty-third card, of a fourteenth rank

# A hand's key is the sum of its cards' keys, and has three fields. Two count the cards of each
# rank in base 5, deuces to eights and nines to jokers. Between them is a counter for each suit.
_LOW_RANKS, _SUITS_AT, _HIGH_AT = (1 << 20) - 1, 20, 40
_FIVES = 5 ** np.arange(7, dtype=np.int64)  # in a browser, the default integer has only 32 bits
RANK_KEYS = np.concatenate([_FIVES, _FIVES << _HIGH_AT])
_EVERY_SUIT = 0x1111 << _SUITS_AT
NO_CARDS = 3 * _EVERY_SUIT  # counters start at 3, so that a fifth card sets their top bit
FLUSH_BITS = 8 * _EVERY_SUIT
CARD_KEYS = np.append(
    RANK_KEYS[RANK_OF] + (np.int64(1) << _SUITS_AT + 4 * SUIT_OF),
    RANK_KEYS[WILD_RANK] + _EVERY_SUIT,
)

# One suit of a hand is 16 bits: a bit for each rank, and above those a count of wild cards.
_A_WILD = 1 << 13
_SUITS = np.vstack([np.eye(4)[SUIT_OF] * (1 << RANK_OF)[:, None], [_A_WILD] * 4])
CARD_SUITS = _SUITS.astype(np.uint16).view(np.uint64).ravel()  # all four, packed in one integer


def place(keys: Array) -> Array:
    """A perfect hash: where each key's ranks are found in `by_ranks`."""
    starts, steps = _places()
    places: Array = starts.take(keys >> _HIGH_AT, mode="wrap")
    places += steps.take(keys & _LOW_RANKS, mode="wrap")
    return places


@cache
def _places() -> tuple[Array, Array]:
    """Each set of high ranks starts a run of all the sets of low ranks that fit beside it."""
    sizes = np.indices((5,) * 7, np.int8).sum(0, dtype=np.int8).ravel()
    smallest_first = sizes.argsort(kind="stable")
    runs = sizes[smallest_first].searchsorted(MOST_CARDS - sizes, "right")
    return (runs.cumsum() - runs).astype(np.int32), smallest_first.argsort().astype(np.int32)


@cache
def by_ranks(jokers: bool, low: bool) -> Array:
    """The value of any five to nine ranks, flushes aside, at their `place`."""
    ranks = range(WILD_RANK + jokers)
    fives = np.array([r for r in combinations_with_replacement(ranks, 5) if r[0] != r[4]]).T
    keys = RANK_KEYS[fives].sum(0)
    values = _five_ranks(low, suited=False)[tuple(fives)]
    table = np.zeros(_places()[0][-1 if jokers else 5**6], np.int16)
    table[place(keys)] = values
    for _ in range(5, MOST_CARDS):  # a hand is as good as the best that is one card smaller
        larger = []
        for key in RANK_KEYS[ranks]:
            has_room = (keys if key > _LOW_RANKS else keys & _LOW_RANKS) // key % 5 < 4
            places = place(keys[has_room] + key)
            table[places] = np.maximum(table[places], values[has_room])
            larger.append(keys[keys < 4 * key] + key)  # each hand once: from its top card
        keys = np.concatenate(larger)
        values = table[place(keys)]
    return table


@cache
def by_suit() -> Array:
    """The value of the best flush in one suit of a hand, or 0."""
    table = np.zeros((5, _A_WILD), np.int16)
    for ranks in combinations(range(13), 5):
        table[0, sum(1 << rank for rank in ranks)] = high_value(ranks, suited=True)
    suits, bits = np.arange(_A_WILD), 1 << np.arange(13)[:, None]
    for bit in bits:  # a card more never hurts
        table[0] = np.maximum(table[0], table[0, suits & ~bit])
    for wilds in range(1, 5):
        table[wilds] = table[wilds - 1, suits | bits].max(0)
    return table.ravel()


@lru_cache(4)
def by_two_and_three(wild: int | None, low: bool) -> tuple[Array, Array, Array]:
    """A key for any two cards, a key for any three, and the value of all five at `two & three`.

    A key has 4 bits for the suits that could make a flush, 7 for two ranks and 9 for three, with
    the other key's field all ones. Most hands share no suit, so the part in use is small.
    """
    two_ranks, twos, two_suits = _kinds(2, wild)
    three_ranks, threes, three_suits = _kinds(3, wild)
    table = np.zeros((2**4, 2**7, 2**9), np.int16)
    for suits, suited in (slice(1), False), (slice(1, None), True):
        values = _five_ranks(low, suited).reshape(14**2, 14**3)
        table[suits, : len(two_ranks), : len(three_ranks)] = values[two_ranks][:, three_ranks]
    return two_suits << 16 | twos << 9 | 0x1FF, three_suits << 16 | 0xFE00 | threes, table.ravel()


def _kinds(size: int, wild: int | None) -> tuple[Array, Array, Array]:
    """The sets of so many ranks; and for any so many cards, which set and which common suits."""
    cards = np.indices((52,) * size, np.uint8).reshape(size, -1)
    rank_of = np.where(wild == RANK_OF, WILD_RANK, RANK_OF).astype(np.uint8)
    ranks = np.ravel_multi_index(tuple(np.sort(rank_of[cards], axis=0)), (14,) * size)
    suits = np.bitwise_and.reduce(np.where(wild == RANK_OF, 0b1111, 1 << SUIT_OF)[cards])
    return *np.unique(ranks, return_inverse=True), suits


def _five_ranks(low: bool, suited: bool) -> Array:
    """The value of five ranks, with an axis for each card."""
    fives = list(combinations_with_replacement(range(13), 5))
    worth = low_value if low else high_value
    values = np.array([worth(ranks, suited) for ranks in fives], np.int16)
    table = np.zeros((14,) * 5, np.int16)
    for order in permutations(np.array(fives).T):
        table[order] = values
    for card in range(5):  # a wild card is the best of the thirteen ranks
        np.moveaxis(table, card, 0)[WILD_RANK] = table.max(card)
    return table
