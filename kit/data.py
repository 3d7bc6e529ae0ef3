"""Results as data: rows for pandas and spreadsheets, and charts for screens and matplotlib."""

import csv
import io
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import floor, hypot, log10, nan
from os import PathLike
from pathlib import Path
from typing import Any, Literal, NamedTuple, SupportsFloat, TypeAlias, overload

from kit.engine.errors import KitError, quoted
from kit.engine.words import counted, html_table, rounded, signed

SHOWN = 8
Row: TypeAlias = list[str | float]


class Rows(list[dict[str, Any]]):
    """Tidy data: a dict for each row, all with the same keys."""

    stopped = False
    """Whether the work was cut short."""

    @property
    def columns(self) -> list[str]:
        return list(self[0]) if self else []

    @overload
    def to_csv(self) -> str: ...
    @overload
    def to_csv(self, path: str | PathLike[str]) -> None: ...
    def to_csv(self, path: str | PathLike[str] | None = None) -> str | None:
        """Save the rows for a spreadsheet, or with no path return the text."""
        text = _csv_text([self.columns, *(row.values() for row in self)])
        if path is None:
            return text
        try:
            Path(path).write_bytes(text.encode("utf-8-sig"))  # or Excel guesses wrong
        except (OSError, TypeError) as error:
            why = getattr(error, "strerror", None) or "That is not a file's name"
            raise KitError(f"Can't save the rows to {quoted(path)}. {why}.") from None
        return None

    @property
    def _summary(self) -> str:
        rows = counted(len(self), "row")
        return f"{rows}, of which the first {SHOWN}" if len(self) > SHOWN else rows

    def __repr__(self) -> str:
        return "\n".join([f"{self._summary}:", *map(repr, self[:SHOWN])])

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(repr(self))  # or IPython would print it as any list

    def _repr_html_(self) -> str:
        lines = [["" if cell is None else cell for cell in row.values()] for row in self[:SHOWN]]
        return html_table(self.columns, lines, self._summary)


def as_csv(columns: Sequence[str], rows: Iterable[Row], separator: str = ",") -> bytes:
    """A room's results, with a byte-order mark, without which Excel garbles the suits."""
    return BOM_UTF8 + csv_lines([[*columns], *rows], separator)


def csv_lines(rows: Iterable[Row], separator: str = ",") -> bytes:
    """No cell has a semicolon, at which some spreadsheets would cut it in two."""
    lines = (
        [cell.replace(";", ",") if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return _csv_text(lines, separator).encode()


def _csv_text(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    lines = (
        [_inert(cell, separator) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(lines)
    return text.getvalue()


@lru_cache(maxsize=1_024)  # a long night has the same few cells many times
def _inert(cell: str, separator: str) -> str:
    """Players' names come from pasted codes, and a spreadsheet would run one such as '=1+1'."""
    other = ";" if separator == "," else ","  # a spreadsheet that expects it starts a cell at each
    return re.sub(rf"^(?=[\t\r])|(?:^|(?<={other}))(?=\s*[-=+@＝＋－＠])", "'", cell)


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
    unit: Literal["share", "rate", "edge", "chips", "rating"] = "share"
    """A rate is how often to make a move, and an edge is the difference between two shares."""
    log: bool = False
    moves: tuple[str, str] | None = None
    """In a grid of edges, the move to make when one is above zero, and when it is not."""

    def spell(self, number: float) -> str:
        if self.unit == "edge":
            return signed(100 * number, 1)
        return number_words(number) if self.unit in ("chips", "rating") else percent(number)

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

    def plot(self, ax: Any = None) -> Any:
        """Draw it on some matplotlib axes, or on new ones, and return them."""
        from matplotlib import pyplot, ticker

        about = self.axes
        ax = pyplot.subplots(layout="constrained")[1] if ax is None else ax
        means = [[value.mean if value else nan for value in row] for row in self.rows]
        {"lines": _lines, "grid": _grid}.get(about.kind, _bars)(ax, self, means)
        cases, figures = (ax.xaxis, ax.yaxis) if about.kind == "lines" else (ax.yaxis, ax.xaxis)
        cases.set_ticks(range(len(about.labels)), about.labels, parse_math=False)
        cases.set_label_text(about.along)
        ax.set_title(self.title, wrap=True)
        if about.kind != "grid":
            if about.log:
                ax.set(**{f"{figures.axis_name}scale": "log"})
            if about.unit == "share":
                figures.set_major_formatter(ticker.FuncFormatter(lambda n, _: f"{100 * n:g}%"))
            if about.series[1:]:
                ax.legend()
        return ax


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


def _bars(ax: Any, chart: Chart, means: list[list[float]]) -> None:
    thick = 0.8 / len(means)
    for number, (name, row) in enumerate(zip(chart.axes.series, means, strict=True)):
        places = [place - 0.4 + thick * (number + 0.5) for place in range(len(row))]
        margins = [value.margin if value else 0 for value in chart.rows[number]]
        errors = margins if any(margins) else None
        ax.barh(places, row, thick, xerr=errors, color=COLOURS[number], label=name)
    ax.set_ylim(len(chart.axes.labels) - 0.5, -0.5)


def _lines(ax: Any, chart: Chart, means: list[list[float]]) -> None:
    for name, row, colour, look in zip(chart.axes.series, means, COLOURS, ("o-", "s--", "^:")):  # noqa: B905
        ax.plot(row, look, color=colour, label=name)
    ax.tick_params("x", labelrotation=90 * (len(chart.axes.labels) > 12))


def _grid(ax: Any, chart: Chart, means: list[list[float]]) -> None:
    about = chart.axes
    ax.imshow(list(zip(*means, strict=True)), cmap="Blues", alpha=0.45, aspect="auto")
    ax.set_xticks(range(len(about.series)), about.series)
    for y, label in enumerate(about.labels):
        for x, series in enumerate(about.series):
            words, best = chart.cell(label, series)
            ax.text(x, y, words, ha="center", va="center", weight="bold" if best else "normal")
