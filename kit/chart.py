"""A chart as data: a figure for each label in each series. Screens and matplotlib both draw it."""

from dataclasses import dataclass
from math import floor, hypot, log10
from typing import Literal, NamedTuple, SupportsFloat

from kit.words import rounded, signed

COLOURS = ("#2f8fd0", "#e69f00", "#009e73")  # from Okabe and Ito's palette for colour-blind eyes


class Value(NamedTuple):
    """One figure in a chart, with its margin of error."""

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
        return number_words(number) if self.unit == "chips" else percent(number)

    def spell_margin(self, number: float) -> str:
        words = percent(number, 2) if self.unit in ("share", "rate") else self.spell(number)
        return "± " + words.lstrip("+")


@dataclass(frozen=True)
class Chart:
    """Figures, and the axes that say what they are."""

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
            return f"{moves[mean <= 0]} +{rounded(100 * abs(mean), '.0f')}", mean > 0
        top = max(value.mean for value in row.values())
        return rounded(mean, ".0%"), mean > 0.5 if self.axes.unit == "rate" else mean == top > 0


def percent(share: SupportsFloat, digits: int = 3) -> str:
    """'51.3%', '0.0260%', '0%': never rounded to nothing or to everything."""
    if (share := float(share)) in (0, 1):
        return rounded(share, ".0%")
    doubt, digits = (abs(share), digits) if share < 1 / 2 else (abs(1 - share), 2)
    return rounded(share, f".{min(max(1, digits - 3 - floor(log10(doubt))), 6)}%")


def number_words(number: SupportsFloat) -> str:
    """'1,326', '−2.72', '0.0224'. A chart and the words beside it show the same digits."""
    size = round(abs(float(number)), 12)
    places = max(0, 2 - floor(log10(size))) if size else 0
    words = rounded(number if size else 0, f",.{places}f")
    return (words.rstrip("0").rstrip(".") if places else words).replace("-", "−")


def gain_words(chips: SupportsFloat) -> str:
    words = number_words(chips)
    return f"+{words}" if float(chips) > 0 and words != "0" else words
