"""Which cards a sensible player keeps, in arrays. It follows Steady's `by_merit` closely."""

from typing import NamedTuple

import numpy as np

from kit.engine.cards import ACE
from kit.games.recipes.rules import RecipeGame
from kit.odds.batch import NO_CARD, Array, is_wild
from kit.odds.showdown import Spread, wild_for

WORTH_KEEPING, WILD = 2, 100
_STRAIGHTS = [0b11111 << low for low in range(9)] + [0b1111 | 1 << ACE]
_FOURS_IN_A_ROW = [0b1111 << low for low in range(9)]
_RANKS_IN = np.array([mask.bit_count() for mask in range(2**13)], np.int8)


class Keeping(NamedTuple):
    """Each array has a row for each card of a hand, and a column a deal."""

    worth: Array
    """A card that is worth less than `WORTH_KEEPING` is changed in a draw, if it may be."""
    may_go: Array

    def thrown(self, count: Array | int) -> Array:
        """Which are the so many that are worth least."""
        worth = (
            np.where(self.may_go, self.worth, np.inf) + np.arange(len(self.worth))[:, None] / 1e3
        )
        return np.asarray(((worth[:, None] > worth).sum(1) < count) & self.may_go)

    def drawn(self, most: int) -> Array:
        return self.thrown(np.minimum(((self.worth < WORTH_KEEPING) & self.may_go).sum(0), most))


def keeping(game: RecipeGame, spread: Spread, row: int, hole_only: bool, may_grow: bool) -> Keeping:
    """What each card of one hand is worth to its holder."""
    hand, hole, wild = spread.hands[row], spread.hole_cards(row), wild_for(game, spread, row)
    turned = [place for place in range(len(spread.board)) if spread.shows(place)]
    cards = np.vstack([hand, spread.board[turned]])
    wilds, ways = is_wild(cards, wild), {half.is_low for half in game.halves if half.suit is None}
    wilds = wilds & (cards != NO_CARD)
    ranks = np.where(wilds, ACE + 1, cards // 4).astype(np.int16)
    has_five = game.hand_size + len(game.layout.places) >= 5
    worth = high = _for_high(cards, ranks, wilds.sum(0), has_five, may_grow)[: len(hand)]
    if True in ways:
        low = _for_low(ranks[: len(hand)])
        is_promising = ((low > WORTH_KEEPING + 2).sum(0) >= 3) & (high.max(0) < 6)
        worth = np.where(is_promising | (False not in ways), low, high)
    worth = worth + WILD * wilds[: len(hand)]
    for half in game.halves:
        if half.suit is not None:
            suited = (hole % 4 == half.suit) & (hole != NO_CARD)
            heights = np.where(suited, NO_CARD - hole if half.is_low else hole + 1, 0)
            worth = worth + WILD / 2 * (suited & (heights == heights.max(0)))
    return Keeping(worth, (hole if hole_only else hand) != NO_CARD)


def _for_high(cards: Array, ranks: Array, wilds: Array, has_five: bool, may_grow: bool) -> Array:
    natural = ranks <= ACE
    alike = (ranks[:, None] == ranks).sum(1, dtype=np.int8) * natural
    top, paired = alike.max(0), (alike > 1).sum(0)
    is_best = (paired == 0) & (ranks == (ranks * natural).max(0))
    worth = (ranks * natural / 13 + WORTH_KEEPING * (is_best + alike * (alike > 1))).astype(
        np.float32
    )
    if not has_five:
        return np.asarray(worth)
    suits = np.where(natural, cards % 4, 4)
    suited = ((suits[:, None] == suits).sum(1, dtype=np.int8) + wilds) * natural
    bits = (1 << ranks) * natural
    is_first = ~np.array([(ranks[:at] == ranks[at]).any(0) for at in range(len(ranks))])
    held = np.bitwise_or.reduce(bits)

    def in_a_row(runs: list[int], needed: int) -> Array:
        found = np.zeros_like(held)
        for run in runs:
            found = np.where(_RANKS_IN.take(held & run) + wilds >= needed, run, found)
        return np.asarray((bits & found != 0) & is_first)

    made = np.where((suited >= 5).any(0), suited >= 5, in_a_row(_STRAIGHTS, 5))
    made &= (top + wilds < 4) & ~((top + wilds == 3) & (paired + wilds >= 5))
    if may_grow:
        is_weak = (top + wilds < 2) | ((paired == 2) & (wilds == 0) & (worth.max(0) < 4.45))
        runs = in_a_row(_FOURS_IN_A_ROW, 4) & (top + wilds < 2)
        drawing = np.where((suited == 4).any(0), suited == 4, runs) & is_weak
        made |= drawing & ~made.any(0)
    return np.asarray(np.where(made.any(0), ranks * natural / 13 + 20 * made, worth))


def _for_low(ranks: Array) -> Array:
    """A nine is just worth keeping, and the second card of a pair is worth nothing."""
    repeated = np.array([(ranks[:at] == ranks[at]).any(0) for at in range(len(ranks))])
    numbers = np.where(repeated, 14, (ranks + 1) % 13 + 1)
    return np.asarray(WORTH_KEEPING + 9.5 - numbers)
