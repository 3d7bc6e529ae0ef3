"""Charts from data, in the page's own colours."""

from collections.abc import Iterator
from math import ceil, floor, log10
from textwrap import wrap
from typing import NamedTuple

from markupsafe import Markup

from kit.data import COLOURS, Axes, Chart, Value
from kit.teaching.labs import Results
from widgets.draw.pieces import NARROW_WIDTH, Box, path, picture, rect, text
from widgets.markup import Child, join, tag

INK, SIZE, LINE = "currentColor", 15, 18
DASHES = (None, "9 5", "2 5")  # series differ by more than colour


class Scale(NamedTuple):
    """Round numbers that cover the figures."""

    ticks: list[float]
    log: bool

    @classmethod
    def of(cls, charts: list[Chart], most: int) -> "Scale":
        about = charts[0].axes
        values = [v for chart in charts for row in chart.rows for v in row if v]
        reach = [
            v.mean + side * v.margin * (about.kind == "intervals")
            for v in values
            for side in (-1, 1)
        ]
        if about.log:
            powers = [log10(figure) for figure in reach if figure > 0] or [0]
            low, high = ceil(min(powers)) - 1, ceil(max(powers))
            every = ceil((high - low) / most)
            return cls([10.0**n for n in range(high, low - every, -every)][::-1], True)
        reach += [] if about.unit == "rating" else [0]  # a rating has no true zero
        least, greatest = min(reach), max(reach)
        rough = (greatest - least or 1) / most
        step = next(s for n in (1, 2, 5, 10) if (s := n * 10.0 ** floor(log10(rough))) >= rough)
        first = floor(least / step)
        return cls(
            [n * step for n in range(first, max(ceil(greatest / step), first + 1) + 1)], False
        )

    def at(self, figure: float) -> float:
        """How far along the scale a figure is, from 0 to 1."""
        ends = self.ticks[0], self.ticks[-1], max(figure, self.ticks[0])
        low, high, here = map(log10, ends) if self.log else ends
        return (here - low) / (high - low)


def chart(shown: Chart, tries: Results | None = None, narrow: bool = False) -> Markup:
    """A chart, with the learner's own tries laid over it."""
    about, width = shown.axes, NARROW_WIDTH if narrow else 640
    title = wrap(shown.title, width // 9)
    series = () if about.kind == "grid" else about.series
    keys = [(name, _swatch(n, about.kind)) for n, name in enumerate(series) if name]
    if tries and (about.kind != "grid" or about.moves):
        keys += _keys_for_tries(about, tries)
    rows = [
        max(len(_label(label, narrow)) * LINE, len(about.series) * 20 * (about.kind == "bars"))
        for label in about.labels
    ]
    row = max(*rows, 26, 38 * (about.kind == "grid" and not about.moves)) + 8
    head = Box(0, 0, width, LINE * len(title) + 10)
    plot = 260 if narrow and len(rows) < 10 else 340
    body = Box(0, head.bottom, width, plot if about.kind == "lines" else row * len(rows) + 2 * LINE)
    columns = 1 if about.moves else 2 if narrow else 4
    foot = Box(0, body.bottom + 4, width, 22 * ceil(len(keys) / columns))
    draw = {"lines": _lines, "grid": _grid}.get(about.kind, _bars)
    parts = [_words(title, head, bold=True), list(draw(shown, tries, body, narrow))]
    for (name, mark), cell in zip(
        keys, foot.cells(len(keys), columns) if keys else [], strict=True
    ):
        parts.append(tag("g", mark, transform=f"translate({cell.x:.1f} {cell.centre[1]:.1f})"))
        parts.append(_words([name], cell.cut_left(30)[1], "start"))
    name = f"Chart. {shown.title}. The same figures are in the table beside or below it."
    figures = tag("desc", _in_words(shown))  # for a saved notebook, which has no such table
    return picture(
        width,
        foot.bottom + 4,
        name,
        figures,
        parts,
        cls="kt-plot kt-narrow" if narrow else "kt-plot",
    )


def _keys_for_tries(about: Axes, tries: Results) -> list[tuple[str, Markup]]:
    yours = f"your {tries.tries}"
    if about.kind == "lines":
        return [(yours, join(_dot(4 + 11 * n, 0, COLOURS[n]) for n in range(len(about.series))))]
    if about.kind == "intervals":
        return [("the true value", _dot(12, 0, COLOURS[0])), (yours, _reach(0, 12, 24, 0, INK))]
    return [(f"{yours} chose the other move" if about.moves else yours, _dot(12, 0))]


def _in_words(shown: Chart) -> str:
    figures = (
        f"{label}{f', {series}' if series else ''}: {shown.axes.spell(value.mean)}"
        for label in shown.axes.labels
        for series, value in shown.at(label).items()
    )
    return f"Chart. {shown.title}. {'; '.join(figures)}."


def _bars(shown: Chart, tries: Chart | None, box: Box, narrow: bool) -> Iterator[Child]:
    about = shown.axes
    steps = (3 if narrow else 6) - about.log  # a log scale has longer labels
    scale = Scale.of([shown, tries or shown], steps)
    rows, axis = box.cut_top(box.height - 2 * LINE)
    names, rest = rows.cut_left(rows.width * (0.35 if narrow else 0.28))
    field, numbers = rest.inset(14, 0).cut_left(rest.width - 88)

    def x(figure: float) -> float:
        return field.x + field.width * scale.at(figure)

    def interval(value: Value, y: float, hue: str) -> Markup:
        return _reach(
            x(value.mean - value.margin), x(value.mean), x(value.mean + value.margin), y, hue
        )

    for tick in scale.ticks:
        yield _rule((x(tick), field.y), (x(tick), field.bottom), strong=tick == 0)
        yield _words([_tick(shown, tick)], Box(x(tick) - 32, axis.y, 64, LINE))
    yield _words(
        ["Log scale: each step multiplies" if about.log else ""], axis.cut_top(LINE)[1], "end"
    )
    for place, cell in enumerate(names.cells(len(about.labels), 1)):
        yield _words(_label(about.labels[place], narrow), cell, "end")
        lanes = cell.middle(1, 20 * len(about.series)).cells(len(about.series), 1)
        for number, lane in enumerate(lanes):
            if value := shown.rows[number][place]:
                y, (start, end) = lane.centre[1], sorted([x(0), x(value.mean)])
                if about.kind == "intervals":
                    yield interval(value, y - 6 if tries else y, COLOURS[number])
                else:
                    yield _bar(Box(start, lane.y + 2, end - start, lane.height - 4), number)
                yield _words([about.spell(value.mean)], Box(numbers.x + 8, lane.y, 66, 20), "end")
            if yours := tries and tries.rows[number][place]:
                y = lane.centre[1]  # a lane of their own, or they would hide the true value
                yield (
                    interval(yours, y + 6, INK)
                    if about.kind == "intervals"
                    else _dot(x(yours.mean), y)
                )


def _lines(shown: Chart, tries: Chart | None, box: Box, narrow: bool) -> Iterator[Child]:
    about, scale = shown.axes, Scale.of([shown, tries or shown], 6)
    field = Box(box.x + 66, box.y + 8, box.width - 86, box.height - 2 * LINE - 16)

    def point(place: int, figure: float) -> tuple[float, float]:
        across = place / max(len(about.labels) - 1, 1)
        return field.x + field.width * across, field.bottom - field.height * scale.at(figure)

    for tick in scale.ticks:
        y = point(0, tick)[1]
        yield _rule((field.x, y), (field.right, y), strong=tick == 0)
        yield _words([_tick(shown, tick)], Box(0, y - 9, 58, LINE), "end")
    every = ceil(len(about.labels) * (8 + 10 * len(about.labels[-1])) / field.width)
    for place in range(len(about.labels) // 2 % every, len(about.labels), every):
        yield _words(
            [about.labels[place]], Box(point(place, 0)[0] - 20, field.bottom + 6, 40, LINE)
        )
    along = f"{about.along} (log scale upwards)" if about.log else about.along
    yield _words([along], Box(field.x, field.bottom + 6 + LINE, field.width, LINE))
    for number, row in enumerate(shown.rows):
        points = [point(place, value.mean) for place, value in enumerate(row) if value]
        yield _stroke(path(*points), number) if points else None
        dots = tries.rows[number] if tries else row
        yield [_dot(*point(at, dot.mean), COLOURS[number]) for at, dot in enumerate(dots) if dot]


def _grid(shown: Chart, tries: Chart | None, box: Box, narrow: bool) -> Iterator[Child]:
    """A cell for each case. The ones to act on are tinted, outlined and bold."""
    about = shown.axes
    side = min(box.width * 0.34, 44 + 9 * max(map(len, about.labels)))
    for place, row in enumerate(
        [box.cut_top(2 * LINE)[0], *box.cut_top(2 * LINE)[1].cells(len(about.labels), 1)]
    ):
        name, rest = row.cut_left(side)
        label = about.labels[place - 1] if place else about.along
        yield _words(wrap(label, int(side / 7.6)), name.inset(3, 0), "end", bold=not place)
        for series, cell in zip(
            about.series, rest.cells(len(about.series), len(about.series)), strict=True
        ):
            if not place:
                yield _words([series], cell)
                continue
            (words, lit), cell = shown.cell(label, series), cell.inset(1.5)
            hue = COLOURS[0] if lit else INK
            yield rect(cell, 4, fill=hue, fill_opacity=0.28 if lit else 0.06, stroke=lit and hue)
            yours = tries.cell(label, series) if tries and series in tries.at(label) else None
            both = [words, f"you: {yours[0]}"] if yours and not about.moves else [words]
            yield _words(both, cell.inset(1, 0), bold=lit)
            if yours and about.moves and yours[1] != lit:
                yield _dot(cell.right - 4, cell.y + 4)


def _label(words: str, narrow: bool) -> list[str]:
    return wrap(words, 16 if narrow else 25)


def _tick(shown: Chart, tick: float) -> str:
    return (f"{100 * tick:g}%" if shown.axes.unit == "share" else f"{tick:,g}").replace("-", "−")


def _words(lines: list[str], box: Box, align: str = "middle", bold: bool = False) -> Child:
    cells = box.middle(box.width, LINE * len(lines)).cells(len(lines), 1) if lines else []
    return [text(line, at, SIZE, align, INK, bold) for line, at in zip(lines, cells, strict=True)]


def _rule(*ends: tuple[float, float], strong: bool) -> Markup:
    return tag("path", d=path(*ends), stroke=INK, opacity=0.7 if strong else 0.18, cls="kt-tick")


def _bar(box: Box, series: int) -> Markup:
    hue = COLOURS[series]
    return rect(box, fill=hue, fill_opacity=0.3 if series % 2 else 1, stroke=hue, cls="kt-bar-mark")


def _stroke(d: str, series: int) -> Markup:
    look = {"stroke": COLOURS[series], "stroke_width": 3, "stroke_dasharray": DASHES[series]}
    return tag("path", d=d, fill="none", cls="kt-series", **look)


def _reach(low: float, middle: float, high: float, y: float, hue: str) -> Markup:
    line = tag("path", d=path((low, y), (high, y)), stroke=hue, stroke_width=3, cls="kt-series")
    return line + _dot(middle, y, hue)


def _swatch(series: int, kind: str) -> Markup:
    return _stroke("M0 0H24", series) if kind == "lines" else _bar(Box(1, -7, 22, 14), series)


def _dot(x: float, y: float, fill: str = INK) -> Markup:
    return tag("circle", cx=x, cy=y, r=4.5, fill=fill, style="stroke:var(--kt-paper,#fff)")
