"""The values of `best_hand` and `best_low`, for many hands at once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from kit.batch import tables
from kit.batch.tables import MOST_CARDS, Array
from kit.cards import DECK
from kit.errors import CardError, read_bool
from kit.reading.cards import read_rank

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
        cards = np.where(cards // 4 == wild, tables.JOKER, cards)
    keys = _total(tables.CARD_KEYS, cards)
    values: Array = tables.by_ranks(wild is not None, low).take(tables.place(keys))
    if not low:
        flushes = np.flatnonzero((keys + tables.NO_CARDS) & tables.FLUSH_BITS != 0)
        suits = _total(tables.CARD_SUITS, cards.take(flushes, axis=1)).view(np.uint16)
        best = tables.by_suit().take(suits.reshape(-1, 4).T).max(0)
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
    two_keys, three_keys, table = tables.by_two_and_three(wild, low)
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
