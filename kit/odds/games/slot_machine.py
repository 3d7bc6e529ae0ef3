"""Slot Machine, many deals at once."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

import numpy as np

from kit.batch import rank_two_and_three
from kit.batch.tables import Array
from kit.games.slot_machine import SlotMachine
from kit.hands import low_value
from kit.odds.scorer import Deals, Declared, FastScorer
from kit.odds.splitting import best, shared

_TWOS = list(combinations(range(9, 13), 2))  # of a hand that lies after the square


class SlotMachineScorer(FastScorer[SlotMachine]):
    assumes = (
        "Each player's share of the pot, and what one payline alone would win, if nobody folds"
    )

    def options(self, seat: int) -> Sequence[str]:
        return list(self.game.layout.lines)

    def shares(self, deals: Deals, cases: Sequence[Declared]) -> Iterator[Array]:
        """A seat that 'declares' a payline may use no other."""
        lines, wild = self.game.layout.lines, self.game.wild_rank

        @cache
        def values(seats: tuple[int, ...], line: str, low: bool) -> Array:
            cards = np.vstack([deals.board, *(deals.hands[seat] for seat in seats)])
            twos = [[(a + 4 * n, b + 4 * n) for a, b in _TWOS] for n in range(len(seats))]
            threes = [lines[line]] if line else list(lines.values())
            return rank_two_and_three(cards, twos, threes, wild, low)

        def everyone(declared: Declared, low: bool) -> Array:
            free = values(tuple(declared), "", low)
            held = zip(declared.items(), free, strict=True)
            return np.array([values((s,), line, low)[0] if line else v for (s, line), v in held])

        for declared in cases:
            prizes = [best(everyone(declared, low=False))]
            if self.game.hi_lo:
                lows = everyone(declared, low=True)
                prizes.append(best(lows, lows >= self._worst_low()))
            yield shared(*prizes)

    def _worst_low(self) -> int:
        """The value of the worst low that qualifies, such as 8-7-6-5-4."""
        if (top := self.game.low_qualifier) is None:
            return 0
        return low_value(tuple((number - 2) % 13 for number in range(top - 4, top + 1)))
