"""Bingo's hands as the steady player sizes them up, in many deals at once."""

from functools import cached_property, partial

import numpy as np

from kit.batch import Array
from kit.coach.halves import HalvesHands
from kit.coach.poker import forecast_with
from kit.engine.table import Table
from kit.games.bingo.arrays import POINTS, BingoScorer, dead_by_call, rank_bits
from kit.games.bingo.rules import CALLS, dead_ranks
from kit.games.bingo.strategy import from_count
from kit.odds.splitting import best, shared

SIGNS = np.array([[1], [-1]], np.int16)


class BingoHands(HalvesHands[BingoScorer]):
    rounds = CALLS + 1
    bets_usually, raises_usually = 0.22, 0.03

    def round_of(self, table: Table) -> int:
        if table.seats[table.live[0]].declared:
            return CALLS
        return len(dead_ranks(table.showing(table.board))) - 1

    @cached_property
    def _dead(self) -> Array:
        return dead_by_call(self.deals.board)

    def _kept(self, seat: int, round: int) -> Array:
        dead = self._dead[min(round, CALLS - 1)]
        return np.asarray(rank_bits(self.deals.hands[seat]) & dead == 0)

    def strengths(self, seat: int, round: int) -> Array:
        hand, kept = self.deals.hands[seat], self._kept(seat, round)
        totals = [(points.take(hand) * kept).sum(0, dtype=np.int16) for points in POINTS.values()]
        return np.asarray(SIGNS * totals)

    def guess(self, seat: int, round: int) -> tuple[Array, float]:
        held = self.game.hand_size - (~self._kept(seat, round)).sum(0)
        total, spread = from_count(held, max(CALLS - 1 - round, 0))
        return SIGNS * total, spread

    @cached_property
    def _lasted(self) -> Array:
        """Through how many calls each seat still holds a card."""
        held = [np.bitwise_or.reduce(rank_bits(self.deals.hands[seat])) for seat in self.live]
        return np.array([(ranks & ~self._dead != 0).sum(0, dtype=np.int16) for ranks in held])

    def is_over(self, round: int, staying: Array) -> Array:
        return np.asarray((staying & (self._lasted <= min(round, CALLS - 1))).any(0))

    def _shares(self, ways: Array, staying: Array) -> Array:
        first_out = best(-self._lasted, staying & (self._lasted < CALLS))
        return np.where(first_out.any(0), shared(first_out), super()._shares(ways, staying))


forecast = partial(forecast_with, BingoHands)
