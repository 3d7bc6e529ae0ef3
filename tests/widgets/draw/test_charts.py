"""What is drawn is the data, read back against the chart's own axis."""

import re
from itertools import pairwise
from math import log10
from xml.etree import ElementTree

import pytest

import kit
from kit.bots.tournaments import Standing, Standings
from kit.data import COLOURS
from tests.kit.teaching.labs.test_experiments import ALL, experiment, truth
from tests.markup import parse, with_class, words
from widgets import draw

both_widths = pytest.mark.parametrize("narrow", [False, True])


def of_kind(kind):
    return [title for title in ALL if experiment(title).axes.kind == kind]


def tries(title, count=200):
    return experiment(title).tally(1, count).results


def standings(*names):
    rows = (Standing(name, 1.0 - place, 0.25 * (place + 1)) for place, name in enumerate(names))
    return Standings(kit.Bingo(), 4, 120, tuple(rows))


def points(path):
    return [tuple(map(float, pair.split())) for pair in re.split("[ML]", path.get("d"))[1:]]


def reader(svg, axis, log=False):
    """From a coordinate to the figure that the labelled ticks give it."""
    parts, ticks = list(svg), []
    for tick in with_class(svg, "kt-tick"):
        label = words(parts[parts.index(tick) + 1]).replace("−", "-").replace(",", "")
        figure = float(label.rstrip("%")) / (100 if "%" in label else 1)
        ticks.append((points(tick)[0][axis], log10(figure) if log else figure))
    (start, low), (end, high) = ticks[0], ticks[-1]

    def read(at):
        figure = low + (float(at) - start) / (end - start) * (high - low)
        return 10**figure if log else figure

    return read


def drawn(*chart):
    return parse(draw.chart(*chart))[0]


def means(rows):
    return [value.mean for row in rows for value in row if value]


@both_widths
@pytest.mark.parametrize("title", of_kind("bars"))
def test_bars_reach_their_values_beside_their_labels(title, narrow):
    tally, true = tries(title), truth(title)
    svg = drawn(true, tally, narrow)
    read, about = reader(svg, 0, true.axes.log), true.axes
    floor, wanted = read(points(with_class(svg, "kt-tick")[0])[0][0]), zip(*true.rows, strict=True)
    close = {"rel": 0.02} if about.log else {"abs": 0.002}
    bars, wanted = [bar for bar in svg if bar.tag == "rect"], means(wanted)
    ends = [read(float(bar.get("x")) + float(bar.get("width"))) for bar in bars]
    assert ends == pytest.approx([max(mean, floor) for mean in wanted], **close)
    dots = [read(dot.get("cx")) for dot in svg if dot.tag == "circle"]
    assert dots == pytest.approx(
        [max(m, floor) for m in means(zip(*tally.rows, strict=True))], **close
    )
    parts = list(svg)
    assert [words(parts[parts.index(bar) + 1]) for bar in bars] == list(map(about.spell, wanted))
    said = " ".join(map(words, svg))
    assert re.search(".*".join(map(re.escape, about.labels)), said) and "…" not in said


@both_widths
@pytest.mark.parametrize("title", of_kind("lines"))
def test_lines_pass_through_their_values(title, narrow):
    tally, true = tries(title), truth(title)
    svg = drawn(true, tally, narrow)
    read = reader(svg, 1, true.axes.log)
    close = {"rel": 0.01} if true.axes.log else {"abs": 0.002}
    lines = [line for line in svg if line.get("class") == "kt-series"]
    assert [read(y) for line in lines for _, y in points(line)] == pytest.approx(
        means(true.rows), **close
    )
    dots = [read(dot.get("cy")) for dot in svg if dot.tag == "circle"]
    assert dots == pytest.approx(means(tally.rows), **close)
    across = dict(zip(true.axes.labels, points(lines[0]), strict=True))
    labels = [text for text in svg if text.get("text-anchor") == "middle" and words(text) in across]
    assert len(labels) > 3
    assert all(float(it.get("x")) == pytest.approx(across[words(it)][0], abs=0.1) for it in labels)
    assert len({line.get("stroke-dasharray") for line in lines}) == len(true.rows)


@pytest.mark.parametrize("title", of_kind("grid"))
def test_a_grid_has_each_figure_in_its_cell_and_marks_the_best(title):
    true = truth(title)
    parts = list(drawn(true))
    cells = (after for cell, after in pairwise(parts) if cell.tag == "rect")
    for row in map(true.at, true.axes.labels):
        for mean in (value.mean for value in row.values()):
            cell = next(cells)
            assert int(re.search(r"\d+", words(cell))[0]) == round(100 * abs(mean))
            best = mean > 0 if true.axes.moves else mean == max(v.mean for v in row.values())
            assert bool(cell.get("font-weight")) == best
            assert not true.axes.moves or words(cell).startswith("swap" if mean > 0 else "keep")
    assert next(cells, None) is None


def test_the_chart_marks_where_the_tries_chose_the_other_move():
    tally, true = tries("Keep or swap"), truth("Keep or swap")
    cells = [
        (tally.at(at).get(name), value)
        for at in true.axes.labels
        for name, value in true.at(at).items()
    ]
    wrong = [
        n for n, (seen, value) in enumerate(cells) if seen and (seen.mean > 0) != (value.mean > 0)
    ]
    tags = [part.tag for part in drawn(true, tally)]
    assert (
        wrong
        and [tags[:at].count("rect") - 1 for at, it in enumerate(tags) if it == "circle"] == wrong
    )


@pytest.mark.parametrize("title", ALL)
def test_a_single_try_can_be_drawn(title):
    assert "after 1\xa0try" in drawn(tries(title, 1)).get("aria-label")


def test_standings_show_each_mean_and_interval_by_its_name():
    svg = drawn(standings("a", "b", "c").chart)
    read = reader(svg, 0)
    assert [words(text) for text in svg if words(text) in ("a", "b", "c")] == ["a", "b", "c"]
    assert [read(dot.get("cx")) for dot in svg.iter("circle")] == pytest.approx(
        [1, 0, -1], abs=0.01
    )
    ends = [read(x) for line in with_class(svg, "kt-series") for x, _ in points(line)]
    assert ends == pytest.approx([0.75, 1.25, -0.5, 0.5, -1.75, -0.25], abs=0.01)


def test_names_stay_text():
    names = ["<b>&", "$\\x{$", "🃏שלום", "x" * 500]
    root = ElementTree.fromstring(draw.chart(standings(*names).chart, narrow=True))
    shown = " ".join(root.itertext())
    assert all(name in shown for name in names[:-1]) and "x" * 30 not in shown


def test_a_chart_takes_the_colours_of_the_page():
    page = draw.chart(truth("Big hands"), tries("Big hands"))
    assert set(re.findall(r'(?:fill|stroke)="(#\w+)', page)) == set(COLOURS[:2])
    assert "currentColor" in page and "<style" not in page
