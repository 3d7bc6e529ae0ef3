"""The chips of a hand, in many sampled deals at once.

Arrays have a row for each seat that is in now, and a column for each deal.
"""

from typing import NamedTuple, Self

import numpy as np

from kit.batch import Array
from kit.coach.hands import Showdown
from kit.engine.table import Table
from kit.strategy.betting import Spot


class Stakes(NamedTuple):
    """What each seat has put in, and whether it is still in, deal by deal."""

    table: Table
    reach: Array
    """The most that each can put in."""
    sides: Array
    """1 where two seats are on the same side."""
    dead: float
    """The chips that folded seats have left in the pot."""
    staying: Array
    staked: Array
    level: Array
    """What a player must have put in this hand, to stay."""
    base: Array | int
    """The level when this round began."""

    @classmethod
    def on(cls, table: Table, seat: int, deals: int) -> Self:
        players = [table.seats[other] for other in table.live]
        staked = np.array([[player.staked] for player in players], float)
        reach = staked + [[player.chips] for player in players]
        teams = np.array(
            [-1 - n if player.team is None else player.team for n, player in enumerate(players)]
        )
        fixed = table, reach, (teams == teams[:, None]).astype(float), table.pot - staked.sum()
        staying, level = np.ones((len(players), deals), bool), np.full(deals, staked.max())
        base = table.seats[seat].staked - table.seats[seat].bet
        return cls(*fixed, staying, staked.repeat(deals, 1), level, base)

    @property
    def pot(self) -> Array:
        return np.asarray(self.dead + self.staked.sum(0))

    @property
    def able(self) -> Array:
        """Who could put in more."""
        return np.asarray(self.staying & (self.reach > self.level))

    def is_opposed(self, row: int) -> Array:
        return np.asarray(self.staying[self.sides[row] == 0].any(0))

    def matched_by(self, who: Array) -> Self:
        owed = np.minimum(self.level, self.reach) * who
        return self._replace(staked=np.maximum(self.staked, owed))

    def raised_by(self, who: Array, size: Array | float) -> Self:
        """Where any of these seats can, the level goes up by so much."""
        level = np.minimum(self.level + size, (self.reach * who).max(0))
        return self._replace(level=np.maximum(level, self.level)).matched_by(who)

    @property
    def spots(self) -> Spot:
        """Each player's, all at once."""
        cost = np.maximum(np.minimum(self.level, self.reach) - self.staked, 0) * self.staying
        players, owing = np.maximum(self.staying.sum(0), 2), cost > 0
        has_teams = self.sides.sum() > len(self.sides)
        partners = np.maximum(self.sides @ self.staying, 1) if has_teams else 1
        yet_to_call, was_raised = np.maximum(owing.sum(0) - 1, 0), owing & (self.staked > self.base)
        return Spot(players, partners, self.pot, cost, yet_to_call, was_raised, self.staked)

    def winnings(self, row: int, showdown: Showdown) -> Array:
        """A seat's part of the main pot, and of each side pot that it is in."""
        folded = np.array([seat.staked for seat in self.table.seats if seat.status != "in"])
        top = min(self.reach[row, 0], self.level.max())
        won, below = np.zeros(len(self.level)), 0.0
        for depth in *np.unique(self.reach[self.reach < top]), top:
            too_deep = (folded - depth).clip(0).sum() * (depth < self.level.max())
            pot = self.dead - too_deep + np.minimum(self.staked, depth).sum(0)
            won += (pot - below) * showdown(self.staying & (self.reach >= depth))[row]
            below = pot
        return won
