"""From how each option fares on the same deals, to the numbers behind the advice."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from typing import Literal, NamedTuple

import numpy as np

from kit.batch import Array
from kit.engine.decision import Decision

Grade = Literal["best", "close", "guess", "mistake"]
ABOUT_AS_GOOD = 0.03
"""What a choice may give up beside the best, as a part of what is at stake."""


class Estimate(NamedTuple):
    """What one choice is worth."""

    choice: str
    chance: float
    """The part of the pot that you take on average if you choose this and play on.

    With no pot to win, it is the chance of not paying.
    """
    value: float
    """The expected chips from this point on. Chips already in the pot are nobody's."""
    error: float
    """How far the gap to the best choice's value could be out, 95 times in 100."""


class Outcome(NamedTuple):
    """How a choice turns out for the seat, in each deal."""

    share: Array
    chips: Array
    unopposed: Array | float = 0.0
    later: Array | float = 0.0
    next_pot: Array | float = 0.0


class Detail(NamedTuple):
    """What lies behind a choice's value."""

    gain: float
    """The chips that it gains on average when it wins anything."""
    loss: float
    """The chips that it loses on average when it wins nothing."""
    unopposed: float
    """The chance that every rival folds before the next round."""
    later: float
    """The chips that the seat can expect to put in after this choice."""
    next_pot: float
    """The part of the value that is a stake in the next hand's pot."""


class Read(NamedTuple):
    """What the coach makes of one opponent."""

    strength: float = 0.5
    """Where their hidden cards stand among all that they might have been dealt, from 0 to 1."""
    blind: float = 0.0
    """The chance that they play the same way whatever their cards."""


class Forecast(NamedTuple):
    """What a game's coach foresees."""

    outcome: Callable[[str], Outcome]
    weights: Array
    """How well each deal explains what the others have done."""
    assumes: str
    reads: Mapping[int, Read] = {}
    alternatives: Callable[[], Sequence["Forecast"]] = tuple
    """The same, if the others play more loosely or more tightly than was assumed."""


class Weighing:
    """The options compared. Of those that come out exactly equal, the `usual` one is preferred."""

    def __init__(self, decision: Decision, forecast: Forecast, usual: str, stake: int = 1) -> None:
        self.decision, self.forecast, self.stake = decision, forecast, stake
        self.outcome = cache(forecast.outcome)
        self.weights = forecast.weights / forecast.weights.sum()
        self.best = max(decision.sensible, key=lambda choice: (self.value(choice), choice == usual))

    def mean(self, values: Array | float) -> float:
        return round(float((values * self.weights).sum()), 9) + 0.0

    def value(self, choice: str) -> float:
        outcome = self.outcome(choice)
        return self.mean(outcome.chips + outcome.next_pot)

    def estimate(self, choice: str) -> Estimate:
        outcome, error = self.outcome(choice), self.error(self.best, choice)
        return Estimate(choice, self.mean(outcome.share), self.value(choice), error)

    def error(self, one: str, other: str) -> float:
        first, second = self.outcome(one), self.outcome(other)
        gaps = first.chips + first.next_pot - second.chips - second.next_pot
        spread = np.square(self.weights * (gaps - self.mean(gaps))).sum()
        return round(1.96 * float(np.sqrt(spread)), 9)

    @cached_property
    def options(self) -> dict[str, Estimate]:
        return {choice: self.estimate(choice) for choice in self.decision.options}

    @cached_property
    def too_close(self) -> tuple[str, ...]:
        top = self.value(self.best)
        others = (option for option in self.options.values() if option.choice != self.best)
        return tuple(option.choice for option in others if top - option.value <= option.error)

    def detail(self, choice: str) -> Detail:
        share, chips, *rest = self.outcome(choice)
        gain, loss = (
            self.mean(chips * case) / (self.mean(case) or 1) for case in (share > 0, share == 0)
        )
        return Detail(gain, -loss + 0.0, *map(self.mean, rest))

    def is_clearly_worse(self, choice: str, than: str) -> bool:
        gap = self.value(than) - self.value(choice)
        return gap > max(self.error(than, choice), ABOUT_AS_GOOD * self.stake)

    @cached_property
    def alternatives(self) -> list["Weighing"]:
        return [
            Weighing(self.decision, forecast, self.best, self.stake)
            for forecast in self.forecast.alternatives()
        ]

    def grade(self, choice: str) -> Grade:
        if choice == self.best:
            return "best"
        if not self.is_clearly_worse(choice, self.best):
            return "close"
        sure = all(doubt.is_clearly_worse(choice, doubt.best) for doubt in self.alternatives)
        return "mistake" if sure else "guess"
