"""What the coach reads into a hand of Criss Cross."""

from functools import partial
from itertools import chain, combinations

import numpy as np

from kit.batch import Array
from kit.coach.poker import forecast_by
from kit.games.criss_cross.arrays import CrissCrossScorer, hand_values
from kit.odds.scorer import Deals


def glance(scorer: CrissCrossScorer, deals: Deals, seat: int) -> Array:
    game, hand = scorer.game, deals.hands[seat]
    arms = game.arms_so_far(scorer.table)
    if full := [arm for arm in arms if game.hole + len(arm) >= 5]:
        wild = game.wild_on(scorer.table) is not None
        halves = (hand_values([hand], deals.board, full, wild, low) for low in {False, game.hi_lo})
        return np.asarray(sum(values[0] for values in halves))
    ranks = np.vstack([hand, deals.board[[*chain(*arms)]]]).astype(int) // 4
    pairs = sum(a == b for a, b in combinations(ranks, 2))
    return np.asarray(100 * pairs + ranks.sum(0))


forecast = partial(forecast_by, glance)
