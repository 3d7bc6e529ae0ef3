"""From how each option fares on the same deals, to numbers and a sentence."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np

from kit import show
from kit.batch import Array
from kit.engine.decision import Decision
from kit.words import capital, listed

FEWEST_TELLING_DEALS = 0.05  # as a part of all the deals


class Estimate(NamedTuple):
    choice: str
    chance: float
    """The expected part of the pot; with no pot to win, the chance of not paying."""
    value: float
    """The expected chips from this point on. Chips already in the pot are nobody's."""
    error: float
    """How far the gap to the best choice's value could be out, 95 times in 100."""


class Forecast(NamedTuple):
    """What a game's coach foresees."""

    outcome: Callable[[str], tuple[Array, Array]]
    """For a choice, the seat's share and the chips that it gains, in each deal."""
    weights: Array
    """How well each deal explains what the others have done."""
    reason: Callable[[Estimate, Mapping[str, Estimate]], str]
    """The case for the best choice, given all the estimates, as the end of a sentence."""
    assumes: str


@dataclass(frozen=True, repr=False)
class Advice:
    options: tuple[Estimate, ...]
    """In the order of the decision's options."""
    best: str
    too_close: tuple[str, ...]
    """The other choices that are within their error of the best."""
    why: str
    assumes: str
    decision: Decision
    _estimate: Callable[[str], Estimate] = field(compare=False)

    def __getitem__(self, choice: str) -> Estimate:
        """The estimate for any choice that is allowed, whether or not it is listed."""
        choice = self.decision.read(choice)
        known = {option.choice: option for option in self.options}
        return known[choice] if choice in known else self._estimate(choice)

    def cost(self, choice: str) -> float:
        """The chips that a choice gives up beside the best, or 0 if that is within the error."""
        gap = self[self.best].value - self[choice].value
        return gap if gap > self[choice].error else 0.0

    def __repr__(self) -> str:
        return self.why

    def _repr_html_(self) -> str:
        rows = (
            (self.decision.said(o.choice), f"{o.chance:.0%}", f"{o.value:+.2f}", f"± {o.error:.2f}")
            for o in self.options
        )
        return show.table(["Choice", "Chance", "Chips", "Error"], rows, f"{self} {self.assumes}")


def weigh_up(decision: Decision, forecast: Forecast, usual: str) -> Advice:
    """Compare the options. Of those that come out exactly equal, the `usual` one is preferred."""
    outcome, weights = cache(forecast.outcome), _tempered(forecast.weights)

    def mean(values: Array) -> float:
        return round(float((values * weights).sum()), 9) + 0.0

    best = max(decision.options, key=lambda choice: (mean(outcome(choice)[1]), choice == usual))

    def estimate(choice: str) -> Estimate:
        shares, chips = outcome(choice)
        gaps = outcome(best)[1] - chips
        error = 1.96 * np.sqrt(np.square(weights * (gaps - mean(gaps))).sum())
        return Estimate(choice, mean(shares), mean(chips), round(float(error), 9))

    options = {choice: estimate(choice) for choice in decision.options}
    top = options[best]
    close = tuple(c for c, o in options.items() if c != best and top.value - o.value <= o.error)
    why = f"{capital(decision.said(best))}: {forecast.reason(top, options)}"
    if close:
        named = [f"“{decision.said(choice)}”" for choice in close]
        others = listed(named, "or") if len(close) < 3 else f"{len(close)} other choices"
        why += f", though it is too close to call between that and {others}"
    return Advice(
        tuple(options.values()), best, close, why + ".", forecast.assumes, decision, estimate
    )


def about(chance: float) -> str:
    """A sampled chance, which never claims to be certain."""
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"about {chance:.0%}"


def _tempered(weights: Array) -> Array:
    """Weights that sum to 1, softened if they would let a handful of deals decide."""
    while weights.sum() ** 2 < FEWEST_TELLING_DEALS * len(weights) * np.square(weights).sum():
        weights = weights**0.8
    return np.asarray(weights / weights.sum())
