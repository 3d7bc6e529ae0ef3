"""What a position's odds come out as. `kit.odds` finds them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from kit.cards import cards_html
from kit.engine.table import Table
from kit.show import html_table
from kit.words import counted, rounded

# Odds, which `kit.odds` finds


class Chance(NamedTuple):
    """A number from 0 to 1 with its standard error, which is 0 only if it is exact."""

    share: float
    error: float

    def __str__(self) -> str:
        digits = 1
        while digits < 6 and self._hides_something(digits):
            digits += 1
        share, error = (rounded(part, f".{digits}%") for part in self)
        return f"{share} ± {error}" if self.error else share

    def _hides_something(self, digits: int) -> bool:
        """Whether rounding would make a doubt look like a certainty."""
        doubt = self.error or min(self.share, 1 - self.share)
        return doubt > 0 and round(100 * doubt, digits) == 0


class Outcomes(NamedTuple):
    """By seat, the chance of each. The last three are None unless the pot splits."""

    win: tuple[float, ...]
    """Taking the pot, or a half of it, with no rival sharing."""
    tie: tuple[float, ...]
    """Taking only what is shared with a rival."""
    high: tuple[float, ...] | None = None
    """Winning or sharing that half."""
    low: tuple[float, ...] | None = None
    scoop: tuple[float, ...] | None = None
    """Taking everything."""


@dataclass(frozen=True, repr=False)
class Odds:
    """Each seat's expected share of the pot in a position, and how that was found."""

    table: Table
    share: tuple[float, ...]
    """By seat, the expected part of the pot, unless `measure` names something else."""
    error: tuple[float, ...]
    """By seat, the standard error."""
    exact: bool
    trials: int
    """The deals that were sampled or counted."""
    stopped: bool = False
    measure: str = "Share of the pot"
    recount: Callable[[], Outcomes] | Outcomes | None = field(default=None, compare=False)
    """Counting outcomes slows a run, so the same deals are dealt again if they are asked for."""

    @cached_property
    def outcomes(self) -> Outcomes:
        assert self.recount
        return self.recount() if callable(self.recount) else self.recount

    @property
    def win(self) -> tuple[float, ...]:
        return self.outcomes.win

    @property
    def tie(self) -> tuple[float, ...]:
        return self.outcomes.tie

    @property
    def high(self) -> tuple[float, ...] | None:
        return self.outcomes.high

    @property
    def low(self) -> tuple[float, ...] | None:
        return self.outcomes.low

    @property
    def scoop(self) -> tuple[float, ...] | None:
        return self.outcomes.scoop

    @property
    def chances(self) -> tuple[Chance, ...]:
        return tuple(map(Chance, self.share, self.error))

    @property
    def method(self) -> str:
        """How the odds were found, in one sentence."""
        if self.exact:
            return "Exact." if self.trials == 1 else f"Exact, over all {self.trials:,} deals."
        how = "Stopped early, and estimated" if self.stopped else "Estimated"
        return f"{how} from {counted(self.trials, 'random deal')}; ± is one standard error."

    def __repr__(self) -> str:
        seats = (f"{self.table.name(seat)} {chance}" for seat, chance in enumerate(self.chances))
        return f"{self.measure}: {', '.join(seats)}.\n{self.method}"

    def _repr_html_(self) -> str:
        rows = (
            (self.table.name(number), cards_html(seat.cards), self.chances[number])
            for number, seat in enumerate(self.table.seats)
        )
        return html_table(["Player", "Cards", self.measure], rows, self.method)
