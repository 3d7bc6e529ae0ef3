"""What an experiment finds: a figure for each label in each series."""

from dataclasses import dataclass
from math import floor, hypot, log10
from typing import Literal, NamedTuple

from kit.engine.steps import Step

SURE = 1.96  # standard errors, for 19 times in 20


class Trial(NamedTuple):
    """One try: the table at its end, and what happened."""

    step: Step
    text: str


class Value(NamedTuple):
    mean: float
    margin: float = 0
    """The true value is within this of `mean`, 19 times in 20."""

    def beats(self, other: "Value") -> bool:
        """Whether this is the greater by more than luck can explain."""
        return self.mean - other.mean > hypot(self.margin, other.margin) + 1e-9


@dataclass(frozen=True)
class Axes:
    """What is measured, and for what."""

    measure: str
    along: str
    """What the labels are."""
    labels: tuple[str, ...]
    series: tuple[str, ...] = ("",)
    kind: Literal["bars", "lines", "grid"] = "bars"
    unit: Literal["share", "edge", "chips"] = "share"
    """An edge is the difference between two shares."""
    log: bool = False
    moves: tuple[str, str] | None = None
    """In a grid of edges, the move to make when one is above zero, and when it is not."""

    def spell(self, number: float) -> str:
        if self.unit == "share":
            return percent(number)
        if self.unit == "edge":
            return f"{100 * number:+.1f}".replace("-", "−")
        return chips(number)

    def spell_margin(self, number: float) -> str:
        return "± " + self.spell(number).lstrip("+")


@dataclass(frozen=True)
class Results:
    axes: Axes
    rows: tuple[tuple[Value | None, ...], ...]
    """A row for each series. None is a case that has not come up."""
    trials: int | None = None
    """None if the figures are exact."""

    def of(self, series: str = "") -> dict[str, Value]:
        """One series, by label."""
        row = zip(self.axes.labels, self.rows[self.axes.series.index(series)], strict=True)
        return {label: value for label, value in row if value}

    def at(self, label: str) -> dict[str, Value]:
        """One label, by series."""
        return {name: self.of(name)[label] for name in self.axes.series if label in self.of(name)}

    @property
    def method(self) -> str:
        """How far the figures can be trusted."""
        if self.trials is None:
            return "Exact: every possible deal is counted."
        widest = max(value.margin for row in self.rows for value in row if value)
        size = f"{chips(widest)} chips"
        if self.axes.unit != "chips":
            size = f"{percent(widest)[:-1]} percentage points"
        return (
            f"Not exact, but a long run of {self.trials:,} tries. Even the shakiest figure is "
            f"within {size} of the truth, 19 times in 20."
        )


def leaders(values: dict[str, Value]) -> list[str]:
    """The greatest first, then any that are too close to it to call."""
    order = sorted(values, key=lambda name: -values[name].mean)
    return [name for name in order if not values[order[0]].beats(values[name])]


def percent(share: float) -> str:
    """'51.3%', '0.026%', '0%': never rounded to nothing."""
    if share in (0, 1):
        return f"{share:.0%}"
    doubt = min(abs(share), abs(1 - share))
    return f"{share:.{min(max(1, -1 - floor(log10(doubt))), 5)}%}"


def chips(number: float) -> str:
    digits = 0 if abs(number) >= 100 else 1 if abs(number) >= 2 else 2
    return f"{number:,.{digits}f}".replace("-", "−")


def one_in(share: float) -> str:
    """'about 1 in 12'."""
    return f"about 1 in {1 / share:,.0f}" if share else "never"
