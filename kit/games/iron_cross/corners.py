"""Iron Cross against the pot, exactly: billions of boards, counted by kind instead of one by one.

Flushes aside, a board's value depends only on its ranks. So count the boards that the player beats
as if there were no flushes, and then, suit by suit, take back those that a flush saves. Nine cards
hold at most one flush, so none is taken back twice.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, perm

import numpy as np

from kit.batch import every_deal, rank, tables
from kit.batch.tables import RANK_KEYS, RANK_OF, SUIT_OF, Array
from kit.cards import Slot, known
from kit.games.iron_cross.rules import LAYOUT

PASSES = (None, 0, 1, 2, 3)  # no suit, then each
_BOARDS_AT_ONCE = 50_000

# In a pass, a card's kind is its rank, plus 13 if it is of that pass's suit.
_KINDS = np.arange(26)
_KEYS = RANK_KEYS[_KINDS % 13]
_BITS = 1 << _KINDS >> 13


@lru_cache(4 * len(PASSES))  # whoever asks about one declaration asks about the others next
def beat_the_board(
    hand: tuple[int, ...], board: tuple[Slot, ...], deck: tuple[int, ...], suit: int | None
) -> dict[str, float]:
    """One pass's part of each declaration's chance. The parts of all the passes add up to it."""
    cross, missing = board[:5], board[5:].count(None)
    hidden = [place for place, card in enumerate(cross) if card is None]
    turned = np.hstack(list(every_deal(deck, [1] * len(hidden))))
    cards = np.array([[card or 0] for card in (*cross, *hand)]).repeat(turned.shape[1], axis=1)
    cards[hidden] = turned
    mine = np.array([rank(cards[[*line, 5, 6, 7, 8]]) for line in LAYOUT.lines.values()])

    # All that matters about a board is its grade: how many of the player's values it matches.
    grade = (np.bincount(mine.ravel(), minlength=2**13) > 0).cumsum(dtype=np.int16)
    plain, flush = grade.take(tables.by_ranks(False, False)), grade.take(tables.by_suit())
    grades = int(grade[-1]) + 1

    kind_of = RANK_OF + 13 * (suit == SUIT_OF)
    shown, stock = kind_of[list(known(board))], kind_of[list(deck)]
    crosses, cross_of = _distinct(kind_of[turned])
    suited = 0 if suit is None else 5 - int((shown >= 13).sum())
    boards = np.zeros((crosses.shape[1], grades))
    for some, keys, bits, ways in _fill_corners(crosses, missing, stock, suited):
        places = tables.place(keys + _KEYS[shown].sum())
        by_ranks = plain.take(places, mode="clip")  # a fifth ace has no place, but no weight either
        boards[some] = _tally(by_ranks, ways, grades)
        if suit is not None:
            with_flush = np.maximum(by_ranks, flush.take(bits | _BITS[shown].sum()))
            boards[some] = _tally(with_flush, ways, grades) - boards[some]
    wins = boards.cumsum(1, out=boards)[cross_of, grade[mine] - 1].sum(1)
    return dict(zip(LAYOUT.lines, wins / perm(len(deck), len(hidden) + missing), strict=True))


def _distinct(kinds: Array) -> tuple[Array, Array]:
    """The different sets of kinds among these columns, and which of them each column is."""
    codes = 26 ** np.arange(len(kinds), dtype=np.int64) @ np.sort(kinds, axis=0)
    _, examples, which = np.unique(codes, return_index=True, return_inverse=True)
    return kinds[:, examples], which


def _fill_corners(
    crosses: Array, missing: int, stock: Array, suited: int
) -> Iterator[tuple[Array, Array, Array, Array]]:
    """Some crosses at a time, with a row for each filling that makes so many cards suited.

    Gives those crosses' numbers, and the keys, suit bits and number of deals of cross and filling.
    """
    sets = list(combinations_with_replacement(np.unique(stock).tolist(), missing))
    fillings = np.array(sets, int).reshape(len(sets), missing).T
    # A corner can take any card of its kind, less those in the cross and in earlier corners.
    repeats = np.array([(fillings[:n] == fillings[n]).sum(0) for n in range(missing)], np.int16)
    repeats = repeats.reshape(fillings.shape)
    held = np.bincount(stock, minlength=26)
    left = (held[:, None] - (crosses[:, None] == _KINDS[:, None]).sum(0)).astype(np.int16)
    in_cross, in_corners = (crosses >= 13).sum(0), (fillings >= 13).sum(0)
    for count in np.unique(in_cross):
        fits = (count + in_corners >= suited) & (repeats < held[fillings]).all(0)
        kinds, before = fillings[:, fits], repeats[:, fits, None]
        keys, bits = _KEYS[kinds].sum(0)[:, None], _BITS[kinds].sum(0)[:, None]
        orders = factorial(missing) / (before + 1).prod(0)
        alike = np.flatnonzero(in_cross == count)
        for some in np.array_split(alike, len(alike) * len(keys) // _BOARDS_AT_ONCE + 1):
            ways = (left[:, some].take(kinds, axis=0) - before).prod(0, dtype=np.int16) * orders
            cross = crosses[:, some]
            yield some, keys + _KEYS[cross].sum(0), bits | _BITS[cross].sum(0), ways


def _tally(grades: Array, weights: Array, size: int) -> Array:
    """For each column, a row with the total weight of each grade."""
    columns = grades.shape[1]
    cells = grades + size * np.arange(columns)
    return np.bincount(cells.ravel(), weights.ravel(), size * columns).reshape(columns, size)
