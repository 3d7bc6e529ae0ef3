"""Criss Cross's hands as the steady player sizes them up, in many deals at once."""

from functools import partial

import numpy as np

from kit.batch import Array, rank
from kit.coach.deals import hand_scores
from kit.coach.hands import LineHands, pairs
from kit.coach.poker import forecast_with
from kit.engine.table import Table
from kit.games.criss_cross.arrays import CrissCrossScorer
from kit.games.criss_cross.rules import ARMS, CENTRE, TURNS
from kit.games.criss_cross.strategy import high_lead, low_lead


class CrissCrossHands(LineHands[CrissCrossScorer]):
    rounds = len(TURNS) + 1
    bets_usually, raises_usually = 0.24, 0.1

    def round_of(self, table: Table) -> int:
        return len(table.showing(table.board))

    def leads(self, seat: int, round: int) -> list[Array]:
        game, board, up = self.game, self.deals.board, list(TURNS.values())[:round]
        wild = board[CENTRE] // 4 if game.centre_wild and CENTRE in up else None
        arms = [board[[place for place in arm if place in up]] for arm in ARMS.values()]
        piles = [np.vstack([self.deals.hands[seat], arm]) for arm in arms]
        known = max(map(len, piles)), len(TURNS) - round, wild is not None
        row, column = (pairs(arm // 4) if len(arm) > 1 else 0 for arm in arms)
        lift = np.maximum(row, column)
        leads = [
            high_lead(game, np.maximum(*(heights(pile, wild) for pile in piles)), lift, *known)
        ]
        if game.hi_lo:
            leads.append(low_lead(game, np.minimum(*(pips(pile, wild) for pile in piles)), *known))
        return leads


def heights(cards: Array, wild: Array | None) -> Array:
    if len(cards) < 5:
        return np.asarray(pairs(cards // 4) + (cards // 4).max(0) / 13)
    return hand_scores(rank(cards, wild))


def pips(cards: Array, wild: Array | None) -> Array:
    """The five lowest different cards added up. A wild counts 2, and a missing card 14."""
    ranks = cards // 4
    repeated = np.array([(ranks[:at] == ranks[at]).any(0) for at in range(len(ranks))])
    numbers = np.where(ranks == wild, 2, np.where(repeated, 14, (ranks + 1) % 13 + 1))
    return np.asarray(np.sort(numbers, 0)[:5].sum(0, dtype=int) + 14 * max(5 - len(cards), 0))


forecast = partial(forecast_with, CrissCrossHands)
