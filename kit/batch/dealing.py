"""Many deals from what is left of a deck: at random, or every one in turn."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import comb, prod

import numpy as np

from kit.batch.tables import Array
from kit.cards import DECK, Cards, read_cards
from kit.errors import whole_number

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
