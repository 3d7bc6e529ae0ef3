"""Which cards a sensible player keeps, in arrays. It follows Steady's `by_merit` closely."""

from functools import cache
from typing import NamedTuple

import numpy as np

from kit.engine.cards import ACE, RANKS
from kit.games.recipes.rules import RecipeGame
from kit.odds.batch import NO_CARD, Array, is_wild
from kit.odds.showdown import Spread, wild_for

# Worths are small whole numbers, since arrays of those are several times quicker than of floats.
# A card adds twice its rank, which is less than a `POINT`.
POINT = 26
WORTH_KEEPING, MADE, WILD = (np.int16(points * POINT) for points in (2, 20, 100))
_LOW_PAIR = 2 * WORTH_KEEPING + 2 * RANKS.index("7")
_STRAIGHTS = (*(0b11111 << low for low in range(9)), 0b1111 | 1 << ACE)
_FOURS_IN_A_ROW = tuple(0b1111 << low for low in range(9))


class Keeping(NamedTuple):
    """Each array has a row for each card of a hand, and a column a deal."""

    worth: Array
    """A card that is worth less than `WORTH_KEEPING` is changed in a draw, if it may be."""
    may_go: Array

    def thrown(self, count: Array | int) -> Array:
        """Which are the so many that are worth least. Of two equals, the earlier goes first."""
        worth = self.worth if self.may_go.all() else self.worth + 4 * WILD * ~self.may_go
        places = np.zeros(worth.shape, np.int8)
        for at in range(1, len(worth)):
            is_earlier = worth[:at] <= worth[at]
            places[at] += _count(is_earlier)
            places[:at] += (~is_earlier).view(np.int8)
        return np.asarray((places < count) & self.may_go)

    def drawn(self, most: int) -> Array:
        return self.thrown(np.minimum(_count((self.worth < WORTH_KEEPING) & self.may_go), most))


def keeping(game: RecipeGame, spread: Spread, row: int, hole_only: bool, may_grow: bool) -> Keeping:
    """What each card of one hand is worth to its holder."""
    hand, hole, wild = spread.hands[row], spread.hole_cards(row), wild_for(game, spread, row)
    turned = [place for place in range(len(spread.board)) if spread.shows(place)]
    cards = np.vstack([hand, spread.board[turned]])
    wilds, ways = is_wild(cards, wild), {half.is_low for half in game.halves if half.suit is None}
    wilds = wilds & (cards != NO_CARD)
    ranks = np.maximum(cards.astype(np.int8) // 4, wilds.view(np.int8) * (ACE + 1))
    has_five = game.hand_size + len(game.layout.places) >= 5
    worth = high = _for_high(cards, ranks, _count(wilds), has_five, may_grow)[: len(hand)]
    if True in ways:
        low = _for_low(ranks[: len(hand)])
        is_promising = (_count(low > 2 * WORTH_KEEPING) >= 3) & (high.max(0) < 3 * WORTH_KEEPING)
        worth = np.where(is_promising | (False not in ways), low, high)
    worth = worth + WILD * wilds[: len(hand)] if wild else worth
    for half in game.halves:
        if half.suit is not None:
            suited = (hole % 4 == half.suit) & (hole != NO_CARD)
            heights = np.where(suited, NO_CARD - hole if half.is_low else hole + 1, 0)
            worth = worth + WILD // 2 * (suited & (heights == heights.max(0)))
    return Keeping(worth, (hole if hole_only else hand) != NO_CARD)


def _for_high(cards: Array, ranks: Array, wilds: Array, has_five: bool, may_grow: bool) -> Array:
    natural = (ranks <= ACE).view(np.int8)
    heights, alike = 2 * ranks * natural, _count(ranks[:, None] == ranks) * natural
    top, paired = alike.max(0) + wilds, _count(alike > 1)
    is_best = ((paired == 0) & (heights == heights.max(0))).view(np.int8) * natural
    worth = heights + WORTH_KEEPING * (is_best + alike * (alike > 1).view(np.int8))
    if not has_five:
        return np.asarray(worth)

    suits = (cards & 3).astype(np.int8) + 4 * (1 - natural)
    suited = (_count(suits[:, None] == suits) + wilds) * natural
    bits = (natural & ~_is_repeated(ranks)).astype(np.int16) << ranks
    held = np.bitwise_or.reduce(bits)

    def in_a_row(runs: tuple[int, ...], needed: int) -> Array:
        lacking = np.maximum(needed - wilds, 0).astype(np.intp)
        return np.asarray(bits & _best_runs(runs).take(lacking << 13 | held) != 0)

    made = _or_else(suited >= 5, in_a_row(_STRAIGHTS, 5))
    made &= (top < 4) & ~((top == 3) & (paired + wilds >= 5))
    if may_grow:
        is_weak = (top < 2) | ((paired == 2) & (wilds == 0) & (worth.max(0) <= _LOW_PAIR))
        drawing = _or_else(suited == 4, in_a_row(_FOURS_IN_A_ROW, 4) & (top < 2))
        made = _or_else(made, drawing & is_weak)
    return np.asarray(worth + made.any(0) * (heights + MADE * made - worth))


@cache
def _best_runs(runs: tuple[int, ...]) -> Array:
    """By a number and a set of ranks, the last of the runs that has so many of those ranks."""
    sets, needed = np.arange(2**13), np.arange(6)[:, None]
    sizes = np.array([ranks.bit_count() for ranks in range(2**13)])
    found = np.zeros((len(needed), len(sets)), np.int16)
    for run in runs:
        found[sizes[sets & run] >= needed] = run
    return found


def _for_low(ranks: Array) -> Array:
    """A nine is just worth keeping, and the second card of a pair is worth nothing."""
    numbers = np.where(_is_repeated(ranks), 14, (ranks + 1) % 13 + 1).astype(np.int16)
    return np.asarray(WORTH_KEEPING + POINT * (9 - numbers) + POINT // 2)


def _is_repeated(ranks: Array) -> Array:
    return np.array([(ranks[:at] == ranks[at]).any(0) for at in range(len(ranks))])


def _or_else(cards: Array, others: Array) -> Array:
    """In each deal, the cards if there are any, and otherwise the others."""
    return np.asarray(cards | others & ~cards.any(0))


def _count(flags: Array) -> Array:
    return np.asarray(flags.view(np.int8).sum(0, dtype=np.int8))
