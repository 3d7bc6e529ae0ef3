"""Red and Black, many deals at once."""

from collections.abc import Iterator, Sequence

import numpy as np

from kit.batch.tables import Array
from kit.cards import DECK
from kit.games.red_and_black import RedAndBlack, value
from kit.odds.scorer import Deals, Declared, FastScorer
from kit.odds.splitting import LEANING, high_low

_VALUES = np.array([value(card) for card in DECK], np.int16)


class RedAndBlackScorer(FastScorer[RedAndBlack]):
    assumes = LEANING

    def options(self, seat: int) -> Sequence[str]:
        return self.game.declarations

    def shares(self, deals: Deals, cases: Sequence[Declared]) -> Iterator[Array]:
        six = _VALUES.take([np.vstack([deals.hands[seat], deals.board]) for seat in self.declared])
        total = six.sum(1, dtype=np.int16)
        high, low = total - six.min(1), total - six.max(1)
        for declared in cases:
            yield high_low(high, low, declared, 0, self.game.pig_may_tie)
