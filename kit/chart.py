"""A chart as data: a figure for each label in each series. Screens and matplotlib both draw it."""

from dataclasses import dataclass
from math import floor, hypot, log10
from typing import Literal, NamedTuple

from kit.words import signed

COLOURS = ("#2f8fd0", "#e69f00", "#009e73")  # from Okabe and Ito's palette for colour-blind eyes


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
    kind: Literal["bars", "intervals", "lines", "grid"] = "bars"
    unit: Literal["share", "rate", "edge", "chips"] = "share"
    """A rate is how often to make a move, and an edge is the difference between two shares."""
    log: bool = False
    moves: tuple[str, str] | None = None
    """In a grid of edges, the move to make when one is above zero, and when it is not."""

    def spell(self, number: float) -> str:
        if self.unit == "edge":
            return signed(100 * number, 1)
        return chips(number) if self.unit == "chips" else percent(number)

    def spell_margin(self, number: float) -> str:
        return "± " + self.spell(number).lstrip("+")


@dataclass(frozen=True)
class Chart:
    axes: Axes
    rows: tuple[tuple[Value | None, ...], ...]
    """A row for each series. None is a case that has not come up."""

    def of(self, series: str = "") -> dict[str, Value]:
        """One series, by label."""
        row = zip(self.axes.labels, self.rows[self.axes.series.index(series)], strict=True)
        return {label: value for label, value in row if value}

    def at(self, label: str) -> dict[str, Value]:
        """One label, by series."""
        return {name: self.of(name)[label] for name in self.axes.series if label in self.of(name)}

    @property
    def title(self) -> str:
        return self.axes.measure

    def cell(self, label: str, series: str) -> tuple[str, bool]:
        """In a grid: a cell's words, and whether it is one to act on."""
        row, moves = self.at(label), self.axes.moves
        if series not in row:
            return "–", False
        mean = row[series].mean
        if moves:
            return f"{moves[mean <= 0]} +{100 * abs(mean):.0f}", mean > 0
        top = max(value.mean for value in row.values())
        return f"{mean:.0%}", mean > 0.5 if self.axes.unit == "rate" else mean == top > 0


def percent(share: float) -> str:
    """'51.3%', '0.026%', '0%': never rounded to nothing."""
    if share in (0, 1):
        return f"{share:.0%}"
    doubt = min(abs(share), abs(1 - share))
    return f"{share:.{min(max(1, -1 - floor(log10(doubt))), 5)}%}"


def chips(number: float) -> str:
    digits = 0 if abs(number) >= 100 else 1 if abs(number) >= 2 else 2
    return f"{number:,.{digits}f}".replace("-", "−")
