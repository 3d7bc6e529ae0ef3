"""Sampled hands of a betting game, as their holders will see them round by round.

Arrays have a row for each seat, and a column for each deal.
"""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

import numpy as np

from kit.batch import Array
from kit.coach.deals import sample_deals
from kit.engine.table import Table
from kit.odds.lines import LineScorer
from kit.odds.scorer import Deals, Scorer
from kit.odds.splitting import best, shared
from kit.strategy.turn import Turn

S = TypeVar("S", bound=Scorer[Any])
L = TypeVar("L", bound=LineScorer[Any])
Showdown = Callable[[Array], Array]
"""From who has stayed, to everyone's share of the pot. Its rows are the seats that are in now."""


class Hands(Generic[S]):
    """What a betting game tells the coach."""

    rounds = 1
    """Of betting, in a whole hand."""
    bets_usually, raises_usually = 0.3, 0.2
    """How often the steady player bets rather than checks, or raises rather than calls."""

    def __init__(self, scorer: S, turn: Turn, deals: Deals, choice: str = "") -> None:
        """`choice` is the seat's own, if it is now asked for something other than a bet."""
        self.scorer, self.game, self.turn = scorer, scorer.game, turn
        self.deals, self.choice, self.live = deals, choice, turn.table.live

    @classmethod
    def sample_deals(cls, scorer: S, turn: Turn, count: int) -> Deals:
        return sample_deals(scorer, count)

    def round_of(self, table: Table) -> int:
        """The round that is being played on a table, from 0."""
        return 0

    def bet(self, round: int) -> int:
        """The smallest bet."""
        return int(self.game.bet)

    def equity(self, seat: int, round: int, seats: Sequence[int], staying: Array) -> Array:
        """The share of the pot that a player expects at a glance, given who is in."""
        raise NotImplementedError

    def showdown(self, staying: Array) -> Showdown:
        """How the pot is divided, once these seats have come to the last round."""
        raise NotImplementedError

    def is_over(self, round: int, staying: Array) -> Array | bool:
        """Whether the hand ends before a round, whoever is in."""
        return False

    def explains(self, seat: int) -> Array | float:
        """How likely a player was to make the choices that they did, bets aside."""
        return 1.0


class LineHands(Hands[L]):
    """For a game in which a hand is made with one line of the board."""

    def leads(self, seat: int, round: int) -> list[Array]:
        """The log-odds that a hand beats a typical one: for high, and in hi-lo for low."""
        raise NotImplementedError

    @cached_property
    def _odds(self) -> Callable[[int, int], Array]:
        return cache(lambda seat, round: np.exp(np.array(self.leads(seat, round))))

    def equity(self, seat: int, round: int, seats: Sequence[int], staying: Array) -> Array:
        odds, rivals = self._odds(seat, round), np.maximum(staying.sum(0) - 1, 1)
        return np.asarray((odds / (odds + _CROWD.take(rivals))).mean(0))

    @cached_property
    def _values(self) -> list[Array]:
        hands = [self.deals.hands[seat] for seat in self.live]
        lines = list(self.game.layout.lines.values())
        halves = sorted({False, self.game.hi_lo})
        return [self.scorer.values(hands, self.deals.board, lines, low) for low in halves]

    def showdown(self, staying: Array) -> Showdown:
        high, *lows = self._values
        worst = self.scorer.worst_low
        return lambda stay: shared(best(high, stay), *(best(v, stay & (v >= worst)) for v in lows))


_CROWD = np.arange(16) ** 1.3


def pairs(ranks: Array, counted: Array | bool = True) -> Array:
    """How many cards repeat the rank of another."""
    repeats = [(ranks[:at] == ranks[at]).any(0) for at in range(len(ranks))]
    return np.asarray((np.array(repeats) & counted).sum(0))
