"""`plot(ax=None)`, read back from matplotlib's own objects."""

import matplotlib as mpl
import pytest
from matplotlib import pyplot

import kit
from kit.bots.tournaments import Standing, Standings
from tests.kit.teaching.labs.test_experiments import ALL, experiment, truth

mpl.use("agg")


@pytest.fixture(autouse=True)
def no_figures_left():
    yield
    pyplot.close("all")


def labels(texts):
    return tuple(text.get_text() for text in texts)


def sort_of_chart(title):
    axes = experiment(title).axes
    return axes.kind, axes.log, axes.unit, len(axes.series) > 1


@pytest.mark.parametrize("title", {sort_of_chart(title): title for title in reversed(ALL)}.values())
def test_a_lab_plots_its_figures(title):
    true = truth(title)
    ax, about = true.plot(), true.axes
    ax.figure.canvas.draw()
    means = [[value.mean for value in row] for row in true.rows]
    if about.kind == "bars":
        bars = [it for it in ax.containers if isinstance(it, mpl.container.BarContainer)]
        assert [[bar.get_width() for bar in row] for row in bars] == means
    elif about.kind == "lines":
        assert [list(line.get_ydata()) for line in ax.lines] == means
    else:
        assert ax.images[0].get_array().T.tolist() == means
        assert labels(ax.get_xticklabels()) == about.series
    assert (
        labels(ax.get_xticklabels() if about.kind == "lines" else ax.get_yticklabels())
        == about.labels
    )
    assert ("log" in (ax.get_xscale(), ax.get_yscale())) == about.log
    assert "true values" in ax.get_title()


def test_standings_go_on_the_axes_that_are_given_and_leave_the_style_alone():
    rows = Standing("$\\x{$", 1, 0.25), Standing("b", -1, 0.5)
    figure, (left, right) = pyplot.subplots(1, 2)
    before = dict(mpl.rcParams)
    assert Standings(kit.Bingo(), 4, 120, rows).plot(ax=right) is right
    figure.canvas.draw()
    assert not left.has_data() and dict(mpl.rcParams) == before and len(pyplot.get_fignums()) == 1
    assert [bar.get_width() for bar in right.patches] == [1, -1]
    assert [ends[:, 0].tolist() for ends in right.collections[0].get_segments()] == [
        [0.75, 1.25],
        [-1.5, -0.5],
    ]
    assert labels(right.get_yticklabels()) == ("$\\x{$", "b")


def test_the_solvers_chart():
    solution = kit.ScrewYourNeighbor(ace_low=True).solve(players=3)
    for ax in solution.plot(), solution.chart.plot():
        assert ax.images[0].get_array().T.tolist() == list(map(list, solution.chart))
        assert labels(ax.get_yticklabels()) == solution.ranks
        assert labels(ax.texts[:3] + ax.texts[-3:]) == ("100%",) * 3 + ("0%",) * 3
