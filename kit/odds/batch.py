"""Ranking and dealing many hands at once, with NumPy."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, combinations, combinations_with_replacement, permutations
from math import comb, prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from kit.engine.cards import DECK, Cards, read_cards, read_rank
from kit.engine.errors import CardError
from kit.engine.hands import high_value, low_value
from kit.engine.reading import read_bool, whole_number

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


_ROWS_AT_ONCE = 32_768  # few enough to stay in the processor's cache


def rank_hands(hands: ArrayLike, wild: str | None = None, low: bool = False) -> Array:
    """The value of the best high (or low) hand in each row of 5 to 9 cards; greater is better.

    A card is 4 * rank + suit, where a deuce is rank 0 and the suits run s, h, d, c.

    >>> kit.rank_hands([[48, 44, 40, 36, 32], [0, 5, 10, 15, 20]]).tolist()
    [7462, 1]
    """
    wild_rank = None if wild is None else read_rank(wild)
    low = read_bool("low", low, CardError) if isinstance(low, str) else low  # 0 and 1 will do
    rows = _rows(hands)
    values = np.empty(len(rows), np.int16)
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some = slice(start, start + _ROWS_AT_ONCE)
        values[some] = rank(_columns(rows[some], start), wild_rank, bool(low))
    return values


def rank(cards: Array, wild: int | Array | None = None, low: bool = False) -> Array:
    """The value of the best five in each column of 5 to 9 cards. `wild` may differ by column."""
    if wild is not None:
        cards = np.where(cards // 4 == wild, JOKER, cards)
    keys = _total(CARD_KEYS, cards)
    values: Array = by_ranks(wild is not None, low).take(place(keys))
    if not low:
        flushes = np.flatnonzero((keys + NO_CARDS) & FLUSH_BITS != 0)
        suits = _total(CARD_SUITS, cards.take(flushes, axis=1)).view(np.uint16)
        best = by_suit().take(suits.reshape(-1, 4).T).max(0)
        values[flushes] = np.maximum(values[flushes], best)
    return values


def rank_two_and_three(
    cards: Array,
    twos: Sequence[Sequence[Sequence[int]]],
    threes: Sequence[Sequence[int]],
    wild: int | None = None,
    low: bool = False,
) -> Array:
    """Each player's best value, a row each, from one of their `twos` and one of the `threes`.

    Twos and threes are given as row numbers in `cards`.
    """
    two_keys, three_keys, table = by_two_and_three(wild, low)
    wide = cards.astype(np.int32)
    lines = [three_keys.take((wide[a] * 52 + wide[b]) * 52 + wide[c]) for a, b, c in threes]
    values = np.zeros((len(twos), cards.shape[1]), np.int16)
    for best, own in zip(values, twos, strict=True):
        for a, b in own:
            two = two_keys.take(wide[a] * 52 + wide[b], mode="wrap")
            for three in lines:
                np.maximum(best, table.take(two & three, mode="wrap"), out=best)
    return values


def _total(worth: Array, cards: Array) -> Array:
    total: Array = worth.take(cards[0], mode="wrap")  # quicker than checking the bounds again
    for card in cards[1:]:
        total += worth.take(card, mode="wrap")
    return total


def _rows(hands: ArrayLike) -> Array:
    try:
        rows = np.asarray(hands)
    except ValueError:
        raise CardError("Every row of hands must have the same number of cards.") from None
    if rows.dtype.kind not in "iu":
        raise CardError(f"Cards must be whole numbers (4 * rank + suit), not of type {rows.dtype}.")
    if rows.ndim != 2 or not 5 <= rows.shape[1] <= MOST_CARDS:
        raise CardError(f"Hands must be rows of 5 to 9 cards, not an array of shape {rows.shape}.")
    if np.ma.is_masked(hands):
        raise CardError("Some cards are masked, and every card has to be known here.")
    return rows


def _columns(rows: Array, first_row: int) -> Array:
    """The hands as columns of bytes, provided that each holds real cards, once each."""
    if rows.min() < 0 or rows.max() >= len(DECK):
        row, at = np.argwhere((rows < 0) | (rows >= len(DECK)))[0]
        raise CardError(f"Row {first_row + row} holds {rows[row, at]}, but cards run from 0 to 51.")
    cards = rows.astype(np.uint8).T.copy()
    for at in range(1, len(cards)):
        if (repeats := cards[:at] == cards[at]).any():
            row = repeats.any(0).argmax()
            card = DECK[cards[at, row]]
            raise CardError(f"Row {first_row + row} holds {card:d} ({card!r}) twice.")
    return cards


MOST_CARDS_DEALT = 100_000_000


def deal_hands(hands: int, cards: int = 5, seed: int = 0, without: Cards = "") -> Array:
    """So many rows of so many cards, each row from a fresh deck that lacks the cards `without`.

    A card is 4 * rank + suit, as for `rank_hands`.

    >>> kit.deal_hands(1000, cards=7, without="As").shape
    (1000, 7)
    """
    deck = sorted(set(DECK).difference(read_cards(without)))
    cards = whole_number("cards", cards, 1, len(deck))
    hands = whole_number("hands", hands, 1, MOST_CARDS_DEALT // cards)
    rows, done = np.empty((hands, cards), np.int16), 0
    for some in random_deals(deck, cards, hands, whole_number("seed", seed, 0, 2**64 - 1)):
        rows[done : (done := done + some.shape[1])] = some.T
    return rows


def random_deals(
    deck: Sequence[int], cards: int, deals: int, seed: int, at_once: int = 8_192
) -> Iterator[Array]:
    """Seeded deals of so many cards, as bytes with a deal in each column, some at a time."""
    # NumPy promises the raw stream of a seeded PCG64 in every version, but not its shuffles.
    stream = np.random.PCG64(seed % 2**128)
    left = len(deck) - np.arange(cards, dtype=np.uint32)[:, None]
    for done in range(0, deals, at_once):
        size = min(at_once, deals - done)
        noise = stream.random_raw((cards, (size + 1) // 2)).astype("<u8", copy=False).view("<u4")
        noise >>= 6  # a 26-bit fraction of the cards left: fair to one part in a million
        noise *= left
        noise >>= 26
        yield _picked(deck, noise[:, :size].astype(np.uint8))


def count_deals(deck: int, groups: Sequence[int]) -> int:
    """The ways to deal groups of these sizes, when the order within a group doesn't matter."""
    return prod(comb(left, size) for left, size in _groups_left(deck, groups))


def every_deal(deck: Sequence[int], groups: Sequence[int], at_once: int = 8_192) -> Iterator[Array]:
    """Each of those ways once, as bytes with a deal in each column, some at a time."""
    deals = count_deals(len(deck), groups)
    for done in range(0, deals, at_once):
        numbers = np.arange(done, min(done + at_once, deals), dtype=np.int64)
        picks = np.empty((sum(groups), len(numbers)), np.uint8)
        rows = iter(picks)
        for left, size in _groups_left(len(deck), groups):
            numbers, number = np.divmod(numbers, comb(left, size))
            for place in range(size, 0, -1):  # the combinatorial number system, top pick first
                steps = np.array([comb(pick, place) for pick in range(left)])
                next(rows)[:] = pick = steps.searchsorted(number, "right") - 1
                number -= steps[pick]
        yield _picked(deck, picks)


def _groups_left(deck: int, groups: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Each group's size, after the number of cards that are left for it."""
    dealt = accumulate(groups, initial=0)
    return ((deck - gone, size) for gone, size in zip(dealt, groups, strict=False))


def _picked(deck: Sequence[int], picks: Array) -> Array:
    """The cards, when each pick counts only among the cards that earlier picks left."""
    for at in reversed(range(len(picks) - 1)):
        later = picks[at + 1 :]
        later += (later >= picks[at]).view(np.uint8)
    return np.array(deck, np.uint8).take(picks)
