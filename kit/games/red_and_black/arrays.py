"""Red and Black, many deals at once."""

from collections.abc import Iterator, Sequence

import numpy as np

from kit.batch import Array
from kit.cards import DECK
from kit.games.red_and_black.rules import RedAndBlack, value
from kit.odds.scorer import Deals, Declared, FastScorer, Prizes
from kit.odds.splitting import LEANING, declared_winners, high_low

PAR = 0
VALUES = np.array([value(card) for card in DECK], np.int16)


def totals(hand: Array, shared: Array) -> Array:
    """The best five's total for high, and for low."""
    six = VALUES.take(np.vstack([hand, shared]))
    return np.asarray(six.sum(0, dtype=np.int16) - [six.min(0), six.max(0)])


class RedAndBlackScorer(FastScorer[RedAndBlack]):
    assumes = LEANING

    def options(self, seat: int) -> Sequence[str]:
        return self.game.declarations

    def shares(self, deals: Deals, cases: Sequence[Declared]) -> Iterator[Array]:
        high, low = self.totals(deals)
        for declared in cases:
            yield high_low(high, low, declared, PAR, self.game.pig_may_tie)

    def prizes(self, deals: Deals) -> Prizes:
        high, low = self.totals(deals)
        return Prizes(*declared_winners(high, low, self.declared, PAR, self.game.pig_may_tie))

    def totals(self, deals: Deals) -> Array:
        return np.stack([totals(deals.hands[s], deals.board) for s in self.declared], axis=1)
