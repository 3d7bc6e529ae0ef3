"""The chapters' essays work each answer out in view. It must be the one that the stages give."""

import re
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from pytest import approx

import kit
from kit.teaching.chapters import (
    CHAPTERS,
    at_least_one,
    bayes,
    conditional,
    counting,
    expected_value,
    sampling,
    spread,
    strategy,
)
from tests.test_essays import essay, of_kind, outputs, prose, ran, says


@pytest.mark.parametrize("slug", CHAPTERS)
def test_a_figure_in_the_prose_is_one_that_a_cell_prints_or_starts_from(slug):
    def figures(text):
        return set(re.findall(r"\d(?:[\d,./]*\d)?", text))

    printed = [output.get("text", "") for output in outputs(slug)]
    code = [cell.source for cell in of_kind(essay(slug), "code")]
    left_to_work_out = {"at-least-one": {"47"}, "spread": {"10", "7"}}.get(slug, set())
    assert figures(prose(slug)) - figures(" ".join([*printed, *code, "0 1"])) <= left_to_work_out


def test_counting():
    cells, seven = ran("counting"), kit.Card("7s").rank
    counted = cells.two_pair, cells.three_alike, cells.wild_two_pair, cells.wild_three_alike
    cases = product((None, seven), ("two pair", "three of a kind"))
    assert counted == tuple(counting.hands_of(name, wild) for wild, name in cases)
    assert cells.seen["three of a kind"] / len(cells.hands) == approx(0.138, abs=0.005)


def test_at_least_one():
    cells = ran("at-least-one")
    assert cells.at_least_one(9) == approx(at_least_one.ON_THE_BOARD)
    assert cells.lucky.mean() == approx(5 * cells.line, abs=0.01)
    through = np.bincount(np.ravel(list(cells.lines)))
    assert (through[0], through[4], through.min()) == (2, 3, 1)
    says("at-least-one", "a corner is on two", "the centre is on three")


def test_conditional():
    cells, shape = ran("conditional"), conditional.SHAPES["no pair"]
    assert cells.exact == conditional.runs_out(shape)
    assert cells.obvious == conditional.seems_to_run_out(shape)
    seen = np.mean([cells.mine <= ranks for ranks in cells.calls])
    assert seen == approx(cells.exact, rel=0.1)


def test_bayes():
    cells = ran("bayes")
    assert cells.posterior == bayes.higher_once_kept() == approx(cells.beats_you(0))
    assert cells.beats_you(1) == approx(cells.prior)
    seen = np.mean(cells.ranks[cells.keeps] > cells.nine.rank)
    assert seen == approx(cells.beats_you(0.25), abs=0.01)
    assert bayes.higher_once_kept(cells.nine, kit.Card("7s").rank) == Fraction(20, 27)


def test_expected_value():
    cells = ran("expected-value")
    assert cells.wins == approx(expected_value.chance_of_winning())
    assert np.mean(cells.results) == approx(cells.expected(cells.wins, 12, 12))


def test_spread():
    cells = ran("spread")
    assert cells.worth[[kit.Card(text) for text in ("Kh", "6d", "2h", "3s", "8c")]].sum() == 7
    assert cells.dealt.std() == approx(spread.spread_of(5), abs=0.1)
    assert cells.dealt.std() / cells.variance**0.5 == approx(2, abs=0.2)
    assert cells.best.mean() == approx(spread.mean(spread.total_chances(6, 5)), abs=0.1)
    assert np.mean(cells.best >= 20) > 2 * np.mean(cells.dealt >= 20)


def test_simulation():
    cells = ran("simulation")
    assert cells.truth == approx(sampling.true_chance(), abs=0.001)
    assert sampling.not_ahead(100) > 1 / 3 and np.mean(cells.short <= 0.5) > 1 / 3
    scores = [cells.match(100, seed).sum() for seed in range(10)]
    assert min(scores) < 50 < max(scores)
    assert 1_000 < cells.hands[cells.score - cells.margin <= 50].max() < 10_000


def test_strategy():
    cells = ran("strategy")
    for habits in product((5, 6, 7, 8), (7, 8)):
        assert cells.chance(*habits) == strategy.chance(*habits)
    assert cells.best == strategy.even_mix(strategy.wins())
    assert cells.mixed(cells.best, 7) == cells.mixed(cells.best, 8)
