"""Scoring many deals of a game in which a hand is made with one line of the board."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TypeVar

import numpy as np

from kit.batch import Array
from kit.hands import low_value
from kit.odds.scorer import Deals, Declared, FastScorer, Prizes
from kit.odds.splitting import best, shared
from kit.poker.lines import LineGame

LineGameT = TypeVar("LineGameT", bound=LineGame)
Lines = Sequence[Sequence[int]]


def worst_low(top: int) -> int:
    """The value of the worst unpaired low with this top card, such as 8-7-6-5-4."""
    return low_value(tuple((number - 2) % 13 for number in range(top - 4, top + 1)))


class LineScorer(FastScorer[LineGameT]):
    """The fast scorer of a `LineGame`, given the `values` of hands with lines."""

    @property
    def worst_low(self) -> int:
        """The value of the worst low that counts."""
        return 0 if self.game.low_qualifier is None else worst_low(self.game.low_qualifier)

    def values(self, hands: Sequence[Array], board: Array, lines: Lines, low: bool) -> Array:
        """Each hand's best value with any of these lines, a row each."""
        raise NotImplementedError

    def options(self, seat: int) -> Sequence[str]:
        return list(self.game.layout.lines)

    def shares(self, deals: Deals, cases: Sequence[Declared]) -> Iterator[Array]:
        return (shared(*halves) for halves in self.winners(deals, cases))

    def prizes(self, deals: Deals) -> Prizes:
        (halves,) = self.winners(deals, [self.declared])
        return Prizes(False, *halves) if self.game.hi_lo else Prizes(*halves)

    def winners(self, deals: Deals, cases: Sequence[Declared]) -> Iterator[list[Array]]:
        """For high, and perhaps for low. A seat that 'declares' a line may use no other."""
        lines = self.game.layout.lines

        @cache
        def values(seats: tuple[int, ...], line: str, low: bool) -> Array:
            allowed = [lines[line]] if line else list(lines.values())
            return self.values([deals.hands[seat] for seat in seats], deals.board, allowed, low)

        def everyone(declared: Declared, low: bool) -> Array:
            held = zip(declared.items(), values(tuple(declared), "", low), strict=True)
            return np.array([values((s,), line, low)[0] if line else v for (s, line), v in held])

        for declared in cases:
            prizes = [best(everyone(declared, low=False))]
            if self.game.hi_lo:
                lows = everyone(declared, low=True)
                prizes.append(best(lows, lows >= self.worst_low))
            yield prizes
