"""Red and Black's hands as the steady player sizes them up, in many deals at once."""

from functools import partial

import numpy as np

from kit.batch import Array
from kit.coach.halves import HalvesHands
from kit.coach.poker import forecast_with
from kit.engine.table import Table
from kit.games.red_and_black.arrays import VALUES, RedAndBlackScorer, totals
from kit.games.red_and_black.strategy import with_hidden

SIGNS = np.array([[1], [-1]], np.int16)


class RedAndBlackHands(HalvesHands[RedAndBlackScorer]):
    rounds = 6
    bets_usually, raises_usually = 0.48, 0.03

    def round_of(self, table: Table) -> int:
        player = table.seats[table.live[0]]
        return len(player.cards) + len(table.board) + bool(player.declared) - 2

    def _cards(self, seat: int, round: int) -> Array:
        return np.vstack([self.deals.hands[seat], self.deals.board])[: round + 2]

    def strengths(self, seat: int, round: int) -> Array:
        cards = self._cards(seat, round)
        if len(cards) == 6:
            return np.asarray(SIGNS * totals(cards[:5], cards[5:]))
        return np.asarray(SIGNS * VALUES.take(cards).sum(0, dtype=np.int16))

    def guess(self, seat: int, round: int) -> tuple[Array, float]:
        showing = VALUES.take(self._cards(seat, round)[1:])
        return with_hidden(SIGNS * showing.sum(0, dtype=np.int16), 6 - len(showing))


forecast = partial(forecast_with, RedAndBlackHands)
