"""Charts drawn with matplotlib, in the notebook's own style. It loads when a plot is asked for."""

from math import nan
from typing import Any

from kit.chart import COLOURS, Chart


def plot(chart: Chart, ax: Any = None) -> Any:
    """Draw a chart on some matplotlib axes, or on new ones, and return them."""
    from matplotlib import pyplot, ticker

    about = chart.axes
    ax = pyplot.subplots(layout="constrained")[1] if ax is None else ax
    means = [[value.mean if value else nan for value in row] for row in chart.rows]
    {"lines": _lines, "grid": _grid}.get(about.kind, _bars)(ax, chart, means)
    cases, figures = (ax.xaxis, ax.yaxis) if about.kind == "lines" else (ax.yaxis, ax.xaxis)
    cases.set_ticks(range(len(about.labels)), about.labels, parse_math=False)
    cases.set_label_text(about.along)
    ax.set_title(chart.title, wrap=True)
    if about.kind != "grid":
        if about.log:
            ax.set(**{f"{figures.axis_name}scale": "log"})
        if about.unit == "share":
            figures.set_major_formatter(ticker.FuncFormatter(lambda n, _: f"{100 * n:g}%"))
        if about.series[1:]:
            ax.legend()
    return ax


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
