"""Ranking and dealing many hands at once, with NumPy."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, reduce
from itertools import accumulate, combinations, combinations_with_replacement, permutations, product
from math import comb, prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from kit.engine.cards import (
    ACE,
    DECK,
    Card,
    Cards,
    ranks_and_cards,
    read_cards,
    read_wilds,
)
from kit.engine.errors import CardError
from kit.engine.hands import CATEGORIES, MOST_CARDS, high_value, low_value, short_value
from kit.engine.reading import read_bool, whole_number

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
Lines: TypeAlias = Sequence[Sequence[int]]
Wilds: TypeAlias = "int | frozenset[Card] | Array | list[Wilds] | None"
"""A rank, some cards, a rank for each deal, a flag for each card, or a list of any of those."""

MOST_IN_TABLE = 9
RANK_OF, SUIT_OF = np.divmod(np.arange(52), 4)
WILD_RANK, JOKER = 13, 52  # a wild card is ranked as a fifty-third card, of a fourteenth rank
NO_CARD = 53
"""It fills out a hand that has fewer cards in some deals than in others."""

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
_PAIR_KEYS = np.add.outer(CARD_KEYS, CARD_KEYS).ravel()
_FIVE_JOKERS = 5 * RANK_KEYS[WILD_RANK]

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
    runs = sizes[smallest_first].searchsorted(MOST_IN_TABLE - sizes, "right")
    return (runs.cumsum() - runs).astype(np.int32), smallest_first.argsort().astype(np.int32)


@cache
def by_ranks(jokers: bool, low: bool) -> Array:
    """The value of any five to nine ranks, flushes aside, at their `place`."""
    ranks = range(WILD_RANK + jokers)
    fives = np.array([r for r in combinations_with_replacement(ranks, 5) if r[0] != r[4]]).T
    keys = RANK_KEYS[fives].sum(0)
    values = _by_each_rank(5, low)[tuple(fives)]
    table = np.zeros(_places()[0][-1 if jokers else 5**6], np.int16)
    table[place(keys)] = values
    for _ in range(5, MOST_IN_TABLE):  # a hand is as good as the best that is one card smaller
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


@cache
def by_two_and_three(low: bool) -> tuple[Array, Array, Array]:
    """A key for any two cards, a key for any three, and the value of all five at `two & three`.

    A key has 4 bits for the suits that could make a flush, 7 for two ranks and 10 for three, with
    the other key's field all ones. Most hands share no suit, so the part in use is small.
    """
    two_ranks, twos, two_suits = _kinds(2)
    three_ranks, threes, three_suits = _kinds(3)
    table = np.zeros((2**4, 2**7, 2**10), np.int16)
    for suits, suited in ([0], False), ([1, 2, 4, 8, 0b1111], True):
        values = _by_each_rank(5, low, suited).reshape(14**2, 14**3)
        table[suits, : len(two_ranks), : len(three_ranks)] = values[two_ranks][:, three_ranks]
    two_keys, three_keys = (
        two_suits << 17 | twos << 10 | 0x3FF,
        three_suits << 17 | 0x1FC00 | threes,
    )
    return two_keys, three_keys, table.ravel()


def _kinds(size: int) -> tuple[Array, Array, Array]:
    """The sets of so many ranks; and for any so many cards, which set and which common suits."""
    cards = np.indices((JOKER + 1,) * size, np.uint8).reshape(size, -1)
    ranks = _as_digits(np.sort(cards // 4, axis=0).astype(np.int16), 14)
    is_a_set = np.bincount(ranks) > 0
    suits = np.bitwise_and.reduce(np.append(1 << SUIT_OF, 0b1111)[cards])
    return np.flatnonzero(is_a_set), (is_a_set.cumsum() - 1)[ranks], suits


def _by_each_rank(size: int, low: bool, suited: bool = False) -> Array:
    """The value of up to five ranks, with an axis for each card."""
    sets = list(combinations_with_replacement(range(13), size))
    values: Array
    if size < 5:
        values = np.array([short_value(ranks, low) for ranks in sets], np.float32)
    else:
        worth = low_value if low else high_value
        values = np.array([worth(ranks, suited) for ranks in sets], np.int16)
    table = np.zeros((14,) * size, values.dtype)
    for order in permutations(np.array(sets).T):
        table[order] = values
    for card in range(size):  # a wild card is the best of the thirteen ranks
        np.moveaxis(table, card, 0)[WILD_RANK] = table.max(card)
    return table


@cache
def _short_hands(size: int, low: bool) -> Array:
    return _by_each_rank(size, low).ravel()


@cache
def _spare_cards(size: int) -> list[list[int]]:
    """Ways to leave out all but nine cards. Whichever five are best, one way keeps them.

    The cards fall into so few groups that one group must have enough that are not among the five.
    """
    spare = size - MOST_IN_TABLE
    groups = (size - 6) // (spare - 1) if spare > 1 else 1
    places = range(size if spare > 1 else 6)
    return [[*some] for at in range(groups) for some in combinations(places[at::groups], spare)]


_ROWS_AT_ONCE = 16_384  # few enough to stay in the processor's cache


def rank_hands(
    hands: ArrayLike, wild: str | Sequence[str] | Array | None = None, low: bool = False
) -> Array:
    """The value of the best high (or low) hand in each row of 1 to 12 cards; greater is better.

    A card is 4 * rank + suit, where a deuce is rank 0 and the suits run s, h, d, c. `wild` is as
    for `best_hand`, or else an array of the same shape that is True for each wild card.

    >>> kit.rank_hands([[48, 44, 40, 36, 32], [0, 5, 10, 15, 20]]).tolist()
    [7462, 1]
    """
    low = read_bool("low", low, CardError) if isinstance(low, str) else low  # 0 and 1 will do
    rows = _rows(hands)
    wilds = _flags(wild, rows) if isinstance(wild, np.ndarray) else read_wilds(wild) or None
    values = np.empty(len(rows), np.float32 if rows.shape[1] < 5 else np.int16)
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some = slice(start, start + _ROWS_AT_ONCE)
        theirs = wilds[some].T if isinstance(wilds, np.ndarray) else wilds
        values[some] = rank(_columns(rows[some], start), theirs, bool(low))
    return values


def rank(cards: Array, wild: Wilds = None, low: bool = False) -> Array:
    """The value of the best hand in each column of up to 12 cards."""
    cards = _with_jokers(cards, wild)
    return _best(cards, _keys(cards), wild is not None, low)


def categories(values: Array) -> Array:
    """Each high hand's category as a number, from 0 for high card."""
    return np.searchsorted(list(CATEGORIES.values()), values)


def rank_lines(
    hands: Sequence[Array],
    board: Array,
    lines: Lines,
    used: int | None = None,
    wild: Wilds = None,
    low: bool = False,
) -> Array:
    """Each hand's best value, a row each, with the cards of any one line of the board.

    Exactly `used` of its own cards play, or else any mix. A hand may hold `NO_CARD`.
    """
    if used is not None:
        parts = (some for line in lines for some in combinations(line, min(5 - used, len(line))))
        lines = list(dict.fromkeys(parts))
    shared = _Board(_with_jokers(board, wild), lines, used, wild is not None, low)
    return np.array([shared.best_with(_with_jokers(hand, wild)) for hand in hands])


@dataclass
class _Board:
    """The shared cards. Their keys are found once, however many hands are tried with them."""

    cards: Array
    lines: Lines
    used: int | None
    jokers: bool
    low: bool

    @cached_property
    def keyed_lines(self) -> list[tuple[Array, Array]]:
        return list(_keyed(self.cards, self.lines))

    @cached_property
    def two_or_three_keys(self) -> list[Array]:
        return _two_or_three_keys(self.cards, self.lines, self.low)

    def best_with(self, hand: Array) -> Array:
        if hand.max(initial=0) == NO_CARD:
            return self.size_by_size(hand)
        size = len(hand) if self.used is None else min(self.used, len(hand))
        parts = list(combinations(range(len(hand)), size))
        if self.used and all({size, len(line)} == {2, 3} for line in self.lines):
            return self.two_and_three(_two_or_three_keys(hand, parts, self.low))
        values = (
            _best(np.concatenate([own, line]), own_keys + line_keys, self.jokers, self.low)
            for own, own_keys in _keyed(hand, parts)
            for line, line_keys in self.keyed_lines
        )
        return reduce(np.maximum, values)

    def two_and_three(self, own_keys: Sequence[Array]) -> Array:
        *_, table = by_two_and_three(self.low)
        best = np.zeros(self.cards.shape[1], np.int16)
        for own, line in product(own_keys, self.two_or_three_keys):
            np.maximum(best, table.take(own & line, mode="wrap"), out=best)
        return best

    def size_by_size(self, hand: Array) -> Array:
        hand, sizes = np.sort(hand, axis=0), (hand != NO_CARD).sum(0, dtype=np.uint8)
        values = np.empty(len(sizes), np.float32)
        for size in np.flatnonzero(np.bincount(sizes)):
            deals = np.flatnonzero(sizes == size)
            board = replace(self, cards=self.cards.take(deals, axis=1))
            values[deals] = board.best_with(hand[:size].take(deals, axis=1))
        return values


def _keyed(cards: Array, parts: Lines) -> Iterator[tuple[Array, Array]]:
    piles = (cards[[*part]] for part in parts)
    return ((pile, _keys(pile)) for pile in piles)


def _two_or_three_keys(cards: Array, parts: Lines, low: bool) -> list[Array]:
    size = len(parts[0])
    keys, rows = (
        by_two_and_three(low)[size - 2],
        list(cards.astype(np.int16 if size == 2 else np.int32)),
    )
    return [
        keys.take(_as_digits([rows[at] for at in part], JOKER + 1), mode="wrap") for part in parts
    ]


def _best(cards: Array, keys: Array, jokers: bool, low: bool) -> Array:
    if not len(cards):
        return np.zeros(cards.shape[1], np.float32)
    if len(cards) < 5:
        return _short_hands(len(cards), low).take(_as_digits((cards // 4).astype(np.int32), 14))
    nines = [keys]
    if len(cards) > MOST_IN_TABLE:  # a table for twelve cards would be ten times the size
        each = CARD_KEYS.take(cards)
        nines = [keys - each[spare].sum(0) for spare in _spare_cards(len(cards))]
    table = by_ranks(jokers, low)
    values: Array = reduce(np.maximum, (table.take(place(nine), mode="wrap") for nine in nines))
    if not low:
        flushes = np.flatnonzero((keys + NO_CARDS) & FLUSH_BITS != 0)
        suits = _total(CARD_SUITS, cards.take(flushes, axis=1)).view(np.uint16)
        best = by_suit().take(suits.reshape(-1, 4).T, mode="clip").max(0)
        values[flushes] = np.maximum(values[flushes], best)
    if jokers:  # the tables stop at four
        values[keys >= _FIVE_JOKERS] = (
            low_value((ACE, 0, 1, 2, 3)) if low else high_value((ACE,) * 5)
        )
    return values


def _with_jokers(cards: Array, wild: Wilds) -> Array:
    if wild is None:
        return cards
    return np.asarray(np.maximum(cards, is_wild(cards, wild).view(np.uint8) * np.uint8(JOKER)))


def is_wild(cards: Array, wild: Wilds) -> Array:
    if isinstance(wild, frozenset | list) and not wild:
        return np.zeros(cards.shape, bool)
    if isinstance(wild, frozenset):  # a few comparisons are far quicker than one look-up
        ranks, singles = ranks_and_cards(wild)
        tests = [cards // 4 == rank for rank in ranks] + [cards == int(card) for card in singles]
        return np.asarray(reduce(np.logical_or, tests))
    if isinstance(wild, list):
        return reduce(np.logical_or, (is_wild(cards, one) for one in wild))
    is_flags = isinstance(wild, np.ndarray) and wild.dtype == bool
    return np.asarray(wild if is_flags else cards // 4 == wild)


def _keys(cards: Array) -> Array:
    """Each hand's key. Looking its cards up two at a time is quicker."""
    half = len(cards) // 2
    keys = _total(_PAIR_KEYS, cards[:half] * np.uint16(len(CARD_KEYS)) + cards[half : 2 * half])
    if len(cards) % 2:
        keys += CARD_KEYS.take(cards[-1], mode="wrap")
    return keys


def _total(worth: Array, cards: Array) -> Array:
    if not len(cards):
        return np.zeros(cards.shape[1], worth.dtype)
    total: Array = worth.take(cards[0], mode="wrap")  # quicker than checking the bounds again
    for card in cards[1:]:
        total += worth.take(card, mode="wrap")
    return total


def _as_digits(rows: Iterable[Array], base: int) -> Array:
    return reduce(lambda number, digit: number * base + digit, rows)


def _flags(wild: Array, rows: Array) -> Array:
    if wild.dtype != bool or wild.shape != rows.shape:
        raise CardError(
            f"An array of wilds needs True or False for each card, in the shape {rows.shape}. "
            f"This one has the type {wild.dtype} and the shape {wild.shape}."
        )
    return wild


def _rows(hands: ArrayLike) -> Array:
    try:
        rows = np.asarray(hands)
    except ValueError:
        raise CardError("Every row of hands must have the same number of cards.") from None
    if rows.dtype.kind not in "iu":
        raise CardError(f"Cards must be whole numbers (4 * rank + suit), not of type {rows.dtype}.")
    if rows.ndim != 2 or not 1 <= rows.shape[1] <= MOST_CARDS:
        raise CardError(
            f"Hands must be rows of 1 to {MOST_CARDS} cards, not an array of shape {rows.shape}."
        )
    if np.ma.is_masked(hands):
        raise CardError("Some cards are masked, and every card has to be known here.")
    return rows


def _columns(rows: Array, first_row: int) -> Array:
    """The hands as columns of bytes, provided that each holds real cards, once each."""
    unsigned = rows.view(rows.dtype.str.replace("i", "u"))  # in which a negative card is huge
    if unsigned.max() >= len(DECK):
        row, at = np.argwhere(unsigned >= len(DECK))[0].tolist()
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


_FEW_GONE = 8  # stepping over so many cards is quicker than looking each pick up


def _picked(deck: Sequence[int], picks: Array) -> Array:
    """The cards, when each pick counts only among the cards that earlier picks left."""
    for at in reversed(range(len(picks) - 1)):
        later = picks[at + 1 :]
        later += (later >= picks[at]).view(np.uint8)
    gone = sorted(set(range(len(DECK))).difference(deck))
    if len(gone) > _FEW_GONE or [*deck] != sorted(deck):
        return np.array(deck, np.uint8).take(picks)
    for card in gone:
        picks += (picks >= card).view(np.uint8)
    return picks
