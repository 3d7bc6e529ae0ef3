"""What is plotted is the data: read back from the figure, and from its pixels."""

import re
from itertools import combinations
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.text import Text

import kit
from kit.bots.standings import Standing, Standings
from tests.kit.course.lore.test_experiments import ALL, experiment, truth
from widgets import plots


def of_kind(kind):
    return [title for title in ALL if experiment(title).axes.kind == kind]


def tries(title, count=200):
    return experiment(title).tally(1, count).results


def drawn(make, narrow=False):
    """The figure, laid out in the style that `svg` uses."""
    with mpl.rc_context(plots.style(narrow)):
        figure = make()
        FigureCanvasAgg(figure).draw()
    return figure


def means(row):
    return [value.mean if value else np.nan for value in row]


def words(texts):
    return [" ".join(text.get_text().split()) for text in texts]


def dots(axes):
    return [line for line in axes.lines if line.get_marker() in set(plots.SHAPES)]


@pytest.mark.parametrize("title", of_kind("bars"))
def test_bars_reach_their_values_beside_their_labels(title):
    tally, true = tries(title), truth(title)
    figure = drawn(lambda: plots.lab_figure(tally, true))
    for dot in dots(figure.axes[0]):  # one may cover the end of its bar
        dot.set_alpha(0)
    drawn(lambda: figure)
    (axes,), pixels = figure.axes, np.asarray(figure.canvas.buffer_rgba())[::-1, :, :3] / 255
    assert words(axes.get_yticklabels()) == list(true.axes.labels)
    assert words(axes.texts) == [true.axes.spell(m) for row in true.rows for m in means(row)]
    for number, (bars, row) in enumerate(zip(axes.containers, true.rows, strict=True)):
        assert bars.get_label() == true.axes.series[number] or not true.axes.series[number]
        assert list(dots(axes)[number].get_xdata()) == means(tally.rows[number])
        for tick, bar, mean in zip(axes.get_yticks(), bars, means(row), strict=True):
            assert abs(bar.get_center()[1] - tick) < 0.4
            if mean > 0.01 or (mean and true.axes.log):
                x, y = axes.transData.transform((mean, bar.get_center()[1]))
                strip = pixels[int(y) - 6 : int(y) + 7]
                inked = (abs(strip - to_rgb(plots.COLOURS[number])).max(2) < 0.02).any(0)
                assert np.flatnonzero(inked).max() == pytest.approx(x, abs=3)


@pytest.mark.parametrize("narrow", [False, True])
@pytest.mark.parametrize("title", of_kind("lines"))
def test_lines_pass_through_their_values(title, narrow):
    tally, true = tries(title), truth(title)
    (axes,) = drawn(lambda: plots.lab_figure(tally, true, narrow), narrow).axes
    lines = {line.get_label(): line for line in axes.lines}
    for number, name in enumerate(true.axes.series):
        assert lines[name].get_xydata().tolist() == [
            [*p] for p in enumerate(means(true.rows[number]))
        ]
        np.testing.assert_equal(dots(axes)[number].get_ydata(), means(tally.rows[number]))
        bottom, top = axes.get_ylim()
        assert all(bottom <= mean <= top for mean in means(true.rows[number]))
    assert words(axes.get_xticklabels()) == [true.axes.labels[x] for x in axes.get_xticks()]
    assert len({lines[name].get_linestyle() for name in true.axes.series}) == len(true.rows)


@pytest.mark.parametrize("title", of_kind("grid"))
def test_a_grid_has_each_figure_in_its_cell_and_marks_the_best(title):
    true = truth(title)
    (axes,) = drawn(lambda: plots.lab_figure(None, true)).axes
    columns, rows = words(axes.get_xticklabels()), words(axes.get_yticklabels())
    assert len(axes.texts) == len(columns) * len(rows)
    for text in axes.texts:
        x, y = text.get_position()
        row = true.at(rows[round(y)])
        mean = row[columns[round(x)]].mean
        assert int(re.search(r"\d+", text.get_text())[0]) == round(100 * abs(mean))
        best = mean > 0 if true.axes.moves else mean == max(v.mean for v in row.values())
        assert (text.get_weight() == "bold") == best
        if true.axes.moves:
            assert text.get_text().startswith("swap" if mean > 0 else "keep")


def test_the_chart_marks_where_the_tries_chose_the_other_move():
    tally, true = tries("Keep or swap"), truth("Keep or swap")
    (axes,) = drawn(lambda: plots.lab_figure(tally, true)).axes
    wrong = {
        (x, y)
        for x, rows in enumerate(zip(tally.rows, true.rows, strict=True))
        for y, (seen, value) in enumerate(zip(*rows, strict=True))
        if seen and seen.mean * value.mean < 0
    }
    assert wrong
    assert {tuple(dot.get_xydata()[0].round()) for dot in dots(axes)} == wrong


def test_before_the_truth_the_bars_are_the_tries():
    tally = tries("Running out")
    figure = drawn(lambda: plots.lab_figure(tally, None))
    assert [bar.get_width() for bar in figure.axes[0].containers[0]] == means(tally.rows[0])
    assert "after 200 tries" in figure.get_suptitle()


def test_a_percentage_axis_is_labelled_in_percent():
    (axes,) = drawn(lambda: plots.lab_figure(None, truth("Beat the board"))).axes
    assert words(axes.get_xticklabels()) == [f"{tick:.0%}" for tick in axes.get_xticks()]


@pytest.mark.parametrize("narrow", [False, True])
@pytest.mark.parametrize("title", ALL)
def test_no_words_overlap_or_leave_the_picture(title, narrow):
    figure = drawn(lambda: plots.lab_figure(tries(title), truth(title), narrow), narrow)
    (axes,) = figure.axes
    ticks = []
    for axis in (axes.xaxis, axes.yaxis):
        low, high = sorted(axis.get_view_interval())
        places = zip(axis.get_ticklabels(), axis.get_ticklocs(), strict=True)
        ticks += [label for label, place in places if low <= place <= high]
    legend = [text for legend in figure.legends for text in legend.findobj(Text)]
    texts = [*figure.texts, *axes.texts, *ticks, *legend, axes.xaxis.label, axes.yaxis.label]
    boxes = [(t.get_text(), t.get_window_extent().padded(-1.5)) for t in texts if t.get_text()]
    assert [text for text, box in boxes if figure.bbox.count_contains(box.corners()) < 4] == []
    assert [(a, b) for (a, one), (b, two) in combinations(boxes, 2) if one.overlaps(two)] == []


def standings(*names):
    rows = (Standing(name, 1.0 - place, 0.25 * (place + 1)) for place, name in enumerate(names))
    return Standings(kit.Bingo(), 4, 120, tuple(rows))


def test_standings_show_each_mean_and_interval_by_its_name():
    (axes,) = drawn(lambda: plots.standings_figure(standings("a", "b", "c"))).axes
    points, _, (intervals,) = axes.containers[0]
    assert words(axes.get_yticklabels()) == ["a", "b", "c"]
    assert points.get_xydata().tolist() == [[1, 0], [0, 1], [-1, 2]]
    ends = [segment[:, 0].tolist() for segment in intervals.get_segments()]
    assert ends == [[0.75, 1.25], [-0.5, 0.5], [-1.75, -0.25]]


@pytest.mark.filterwarnings("error")
def test_names_stay_text():
    names = ["<b>&", "$\\x{$", "🃏שלום", "#010203", 'style="#010203"'[:12], "x" * 500]
    page = plots.svg(lambda: plots.standings_figure(standings(*names), True), '"<', True)
    root = ElementTree.fromstring(page)
    assert root.get("aria-label") == '"<'
    shown = " ".join(root.itertext())
    assert all(name in shown for name in names[:-1])
    assert "x" * 30 not in shown


def test_a_plot_takes_the_colours_of_the_page_and_leaves_the_notebook_style_alone():
    with mpl.rc_context({"axes.facecolor": "#abcdef", "font.family": "serif"}):
        before = dict(mpl.rcParams)
        page = plots.svg(
            lambda: plots.lab_figure(tries("Big hands"), truth("Big hands")), "", False
        )
        assert dict(mpl.rcParams) == before
    assert set(re.findall(r'(?:fill|stroke)(?:: |=")(#\w+)', page)) == set(plots.COLOURS[:2])
    assert "currentColor" in page
    assert "<style" not in page
    assert "DejaVu" not in page
