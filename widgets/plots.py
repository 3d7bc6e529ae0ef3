"""Plots of a lab's results and a tournament's standings, as SVG that takes the page's colours."""

import re
import warnings
from collections.abc import Callable
from io import StringIO
from textwrap import fill
from typing import Any

import matplotlib as mpl
from markupsafe import Markup, escape
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from kit.bots import Standings
from kit.course.lore import Results
from kit.engine.table import spoken
from widgets.draw.svg import FONT

# These two stand in for the page's own colours, and are swapped for them in the SVG.
INK, PAPER = "#010203", "#fdfeff"
# From Okabe and Ito's palette for colour-blind eyes. Series also differ in hatch or shape.
COLOURS = ("#2f8fd0", "#e69f00", "#009e73")
HATCHES, DASHES, SHAPES = ("", "///", "..."), ("-", "--", ":"), "os^"
STYLE: dict[Any, Any] = {
    **dict.fromkeys(["text.color", "axes.labelcolor", "axes.edgecolor", "grid.color"], INK),
    **dict.fromkeys(["xtick.color", "ytick.color"], INK),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.alpha": 0.18,
    "hatch.color": PAPER,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "kitchen-table",
    "text.parse_math": False,  # a bot may have a dollar sign in its name
}
LOG_SCALE = "Log scale: each step multiplies"
YOURS: dict[str, Any] = {"ls": "", "marker": "o", "ms": 7, "mfc": INK, "mec": PAPER, "zorder": 4}


def style(narrow: bool) -> dict[Any, Any]:
    return STYLE | {"font.size": 12 if narrow else 14}


def svg(draw: Callable[[], Figure], description: str, narrow: bool) -> Markup:
    """Draw a figure in our style, whatever the notebook's own, and fit it for a page."""
    with mpl.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the browser draws the letters
        mpl.rcdefaults()
        mpl.rcParams.update(style(narrow))
        draw().savefig(out := StringIO(), format="svg", transparent=True)
    text = out.getvalue()
    box = re.findall(r'viewBox="[^"]+"', text)[0]
    # Inside a page, the style sheet would apply to everything and the ids would clash.
    text = re.sub(r'<g id="[^"]*"', "<g", text[text.index("</defs>") + len("</defs>") :])
    text = re.sub(r'style="[^"<]*"(?=[^<]*>)', _in_page_style, text).replace("xlink:href", "href")
    head = f'class="kt-plot{" kt-narrow" * narrow}" role="img" aria-label="{escape(description)}"'
    return Markup(
        f'<svg xmlns="http://www.w3.org/2000/svg" {box} {head} fill="currentColor">{text}'
    )


def _in_page_style(match: re.Match[str]) -> str:
    style = match[0].replace(INK, "currentColor").replace(PAPER, "var(--kt-paper, #fff)")
    return re.sub(r"'DejaVu Sans'[^;\"]*", FONT, style)


def _canvas(narrow: bool, inches_when_narrow: float, inches: float = 5.2) -> tuple[Figure, Axes]:
    figure = Figure((4.2, inches_when_narrow) if narrow else (9, inches), layout="constrained")
    return figure, figure.add_subplot()


def lab_figure(tally: Results | None, truth: Results | None, narrow: bool = False) -> Figure:
    """The tries so far, until the truth is known. Then the truth, with the tries laid over it."""
    shown = truth or tally
    assert shown
    tries, about = tally if truth else None, shown.axes
    rows = len(about.labels)
    tall = {
        "bars": 1.8 + rows * (0.1 + 0.22 * len(about.series)) + 0.7 * (rows < 7),
        "lines": 4.6,
        "grid": 1.4 + rows * (0.33 if about.moves else 0.68),
    }
    figure, axes = _canvas(narrow, tall[about.kind])
    {"bars": _bars, "lines": _lines, "grid": _grid}[about.kind](axes, shown, tries, narrow)
    whose = "true values" if truth else f"after {_tries(shown)}"
    _title(figure, about.measure, whose, narrow)
    handles, names = axes.get_legend_handles_labels()
    if tries and (about.kind != "grid" or about.moves):
        yours = f"your {_tries(tries)}" + " chose the other move" * bool(about.moves)
        handles, names = [*handles, Line2D([], [], **YOURS)], [*names, yours]
    if handles:
        columns = 2 if narrow else 4
        figure.legend(handles, names, loc="outside lower center", ncols=columns, columnspacing=1)
    return figure


def _title(figure: Figure, what: str, whose: str, narrow: bool) -> None:
    title = f"{fill(what, 40)}\n({whose})" if narrow else f"{what} ({whose})"
    figure.suptitle(title, fontsize="medium", fontweight="bold")


def _tries(results: Results) -> str:
    return f"{results.trials:,} {'try' if results.trials == 1 else 'tries'}"


def _means(results: Results) -> list[list[float]]:
    return [[value.mean if value else float("nan") for value in row] for row in results.rows]


def _scale(axis: Any, results: Results, ticks: int) -> None:
    share = results.axes.unit == "share"
    axis.set_major_formatter(FuncFormatter(lambda n, _: f"{100 * n:g}%" if share else f"{n:,g}"))
    log = results.axes.log
    axis.set_major_locator(
        LogLocator(numticks=ticks) if log else MaxNLocator(ticks, steps=[1, 2, 5])
    )
    axis.set_minor_locator(NullLocator())
    axis.grid(True)


def _bars(axes: Axes, shown: Results, tries: Results | None, narrow: bool) -> None:
    about, means = shown.axes, _means(shown)
    thick, dots = 0.8 / len(about.series), _means(tries) if tries else means
    start = 0.0
    if about.log:  # which has no zero for the bars to start from
        start = min(mean for row in means for mean in row if mean > 0) / 3
        axes.set(xscale="log", xlim=(start, 1), xlabel=LOG_SCALE)
    else:
        axes.axvline(0, color=INK, lw=0.8)
    for number, (name, row) in enumerate(zip(about.series, means, strict=True)):
        places = [place - 0.4 + thick * (number + 0.5) for place in range(len(row))]
        lengths = [mean - start if mean else 0 for mean in row]
        look: dict[str, Any] = {"color": COLOURS[number], "hatch": HATCHES[number], "label": name}
        axes.barh(places, lengths, thick, left=start, **look)
        if tries:
            axes.plot(dots[number], places, **YOURS, clip_on=about.log)
        for place, mean in zip(places, row, strict=True):  # in a column, clear of bars and dots
            where = axes.get_yaxis_transform()
            size = "small" if len(about.series) * len(row) > 12 else "medium"
            axes.text(1.03, place, about.spell(mean), transform=where, va="center", size=size)
    labels = [fill(label, 15 if narrow else 24) for label in about.labels]
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.set_ylabel("" if narrow else about.along)
    axes.tick_params("y", length=0)
    axes.spines["left"].set_visible(about.log)
    _scale(axes.xaxis, shown, 4 if narrow else 7)


def _lines(axes: Axes, shown: Results, tries: Results | None, narrow: bool) -> None:
    about, places = shown.axes, range(len(shown.axes.labels))
    for number, (name, row) in enumerate(zip(about.series, _means(shown), strict=True)):
        colour, marker = COLOURS[number], "" if tries else "."
        axes.plot(places, row, DASHES[number], color=colour, lw=3, marker=marker, label=name)
        if tries:
            dots: dict[str, Any] = YOURS | {"mfc": colour, "mec": INK, "marker": SHAPES[number]}
            axes.plot(places, _means(tries)[number], **dots)
    most = (6 if narrow else 11) * (2 if len(about.labels[-1]) < 3 else 1)
    every = -(-len(places) // most)
    ticks = places[len(places) // 2 % every :: every]
    axes.set_xticks(ticks, [about.labels[place] for place in ticks])
    axes.set_xlabel(about.along)
    if about.log:
        axes.set(yscale="log", ylabel=LOG_SCALE)
    axes.set_ylim(bottom=1 if about.log else 0)
    _scale(axes.yaxis, shown, 7)


def _grid(axes: Axes, shown: Results, tries: Results | None, narrow: bool) -> None:
    """A cell for each case. The ones to act on are tinted, outlined and bold."""
    about = shown.axes
    for y, label in enumerate(about.labels):
        cells, yours = shown.at(label), tries.at(label) if tries else {}
        top = max((value.mean for value in cells.values()), default=0)
        for x, name in enumerate(about.series):
            mean = cells[name].mean if name in cells else None
            lit = mean is not None and (mean > 0 if about.moves else mean == top > 0)
            cell = Rectangle((x - 0.47, y - 0.45), 0.94, 0.9, lw=1.5 * lit, ec=COLOURS[0])
            cell.set_facecolor((COLOURS[0], 0.3) if lit else (INK, 0.06))
            axes.add_patch(cell)
            text = "–" if mean is None else f"{mean:.0%}"
            if about.moves and mean is not None:
                text = f"{about.moves[not lit]} +{100 * abs(mean):.0f}"
                if name in yours and yours[name].mean * mean < 0:
                    axes.plot(x + 0.43, y - 0.3, **YOURS)
            words: dict[str, Any] = {"ha": "center", "va": "center"}
            size = "small" if narrow and about.moves else "medium"
            both = name in yours and not about.moves
            axes.text(
                x, y - 0.14 * both, text, size=size, weight="bold" if lit else "normal", **words
            )
            if both:
                axes.text(x, y + 0.22, f"you: {yours[name].mean:.0%}", size="small", **words)
    axes.set_xticks(range(len(about.series)), about.series, size="small" if narrow else "medium")
    axes.set_yticks(range(len(about.labels)), [fill(s, 16 if narrow else 24) for s in about.labels])
    axes.set(xlim=(-0.5, len(about.series) - 0.5), ylim=(len(about.labels) - 0.5, -0.5))
    axes.set_ylabel(about.along)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)


def standings_figure(standings: Standings, narrow: bool = False) -> Figure:
    """Each bot's winnings, with the interval in which its true average lies."""
    rows = standings.rows
    figure, axes = _canvas(narrow, 1.7 + 0.5 * len(rows), max(4, 1.5 + 0.4 * len(rows)))
    means, errors = [row.mean for row in rows], [row.error for row in rows]
    axes.axvline(0, color=INK, lw=1, ls="--")
    axes.errorbar(
        means, range(len(rows)), xerr=errors, fmt="o", color=COLOURS[0], ms=10, lw=3, capsize=6
    )
    axes.set_yticks(range(len(rows)), [fill(spoken(row.name), 12) for row in rows])
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.xaxis.set_major_locator(MaxNLocator(4 if narrow else 8, steps=[1, 2, 5]))
    axes.xaxis.grid(True)
    axes.set_xlabel("Chips won a hand")
    _title(figure, f"Standings after {standings.hands:,} hands", "with 95% intervals", narrow)
    return figure
