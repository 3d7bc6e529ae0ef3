"""What the coach reads into a hand of Slot Machine."""

from functools import partial
from itertools import combinations

import numpy as np

from kit.batch import Array
from kit.coach.poker import forecast_by
from kit.games.slot_machine.arrays import SlotMachineScorer
from kit.odds.scorer import Deals


def glance(scorer: SlotMachineScorer, deals: Deals, seat: int) -> Array:
    game, hand = scorer.game, deals.hands[seat]
    wilds = (hand // 4 == game.wild_rank).sum(0)
    worth: Array = 250 * wilds * scorer.table.board.count(None)
    lines = list(game.turned_lines(scorer.table).values())
    if not lines:
        pairs = sum(a // 4 == b // 4 for a, b in combinations(hand, 2))
        return np.asarray(worth + 100 * pairs + (hand // 4).sum(0))
    for low in {False, game.hi_lo}:
        worth += scorer.values([hand], deals.board, lines, low)[0]
    return worth


forecast = partial(forecast_by, glance)
