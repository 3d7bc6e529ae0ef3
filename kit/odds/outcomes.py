"""How often each seat wins, ties, takes a half or scoops, counted beside its share."""

from typing import Any

import numpy as np

from kit.batch import Array
from kit.engine.odds import Outcomes
from kit.odds.scorer import Deals, Prizes, Scorer


class OutcomeCount:
    """Adds up the `Outcomes` of the deals that a scorer scores."""

    def __init__(self, scorer: Scorer[Any]) -> None:
        self.scorer, table = scorer, scorer.table
        teams = np.array(
            [seat if (team := table.seats[seat].team) is None else team for seat in table.live]
        )
        self.rivals = (teams[:, None] != teams) & scorer.is_a_contest
        self.weight, self.totals = 0.0, np.zeros((len(Outcomes._fields), len(teams)))

    def add(self, deals: Deals) -> None:
        self.tally(self.scorer.prizes(deals), deals.weights)

    def tally(self, winners: Prizes, weights: Array) -> None:
        prizes = np.array(np.broadcast_arrays(*winners), bool)
        shared = np.array([prizes[:, rivals].any(1) for rivals in self.rivals]).swapaxes(0, 1)
        outright, anything = (prizes & ~shared).any(0), prizes.any(0)
        _, high, low = prizes
        cases = [outright, anything & ~outright, high, low, anything & ~shared.any(0)]
        self.totals += np.array(cases) @ weights
        self.weight += weights.sum()

    def found(self, shares: Array) -> Outcomes:
        """A count that saw no single deal is of one player against the board, who can't tie."""
        table = self.scorer.table
        by_seat = np.zeros((len(self.totals), len(table.seats)))
        by_seat[:, table.live] = self.totals / (self.weight or 1)
        if not self.weight:
            by_seat[0, table.live] = shares
        win, tie, *halves = map(tuple, by_seat.round(12).clip(0, 1).tolist())
        return Outcomes(win, tie, *(halves if self.scorer.game.splits_pot else ()))
