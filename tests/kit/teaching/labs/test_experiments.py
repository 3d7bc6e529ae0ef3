"""What must hold for every experiment."""

import re
import subprocess
import sys
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import kit
from kit.data import Axes, Value, percent
from kit.teaching import drills
from kit.teaching.experiment import RunningTotals
from kit.teaching.labs import Results, beliefs, leaders
from kit.teaching.levels import level_titles
from widgets import Lab

ALL = {belief.title: (game(), belief) for game in kit.GAMES.values() for belief in beliefs(game())}
EXACT = {"Order of rarity", "The spread of totals", "Keep or swap", "The no-look rule", "Le Her"}


def experiment(title, game=None):
    default, belief = ALL[title]
    return belief.experiment(game or default)


@cache
def truth(title):
    return experiment(title).truth()


def cells(results):
    return [value for row in results.rows for value in row]


def test_every_game_has_beliefs_of_its_own():
    assert [len(beliefs(game())) for game in kit.GAMES.values()] == [3, 3, 2, 1, 2, 3, 3]
    assert len(ALL) == 17


def test_the_sayings_load_without_numpy():
    code = "import sys, kit.teaching.labs; kit.teaching.labs.beliefs(kit.Bingo())"
    code += "; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("game", [int, "bingo", None])
def test_anything_but_a_game_is_refused(game):
    with pytest.raises(kit.RuleError, match="needs a game"):
        Lab(game)


@pytest.mark.parametrize("title", ALL)
def test_samples_converge_on_the_true_values(title):
    tried, true = experiment(title), truth(title)
    few = [tried.tally(seed, tried.at_once // 50) for seed in (1, 3, 4)]
    many = few[0] + tried.tally(2, 2_500 if tried.at_once < 1_000 else 40_000)
    for seen, value in zip(cells(many.results), cells(true), strict=True):
        assert abs(seen.mean - value.mean) <= 2 * (seen.margin + value.margin) + 1e-9

    def miss(tally):
        pairs = zip(cells(tally.results), cells(true), strict=True)
        return np.mean([abs(seen.mean - value.mean) for seen, value in pairs if seen])

    assert miss(many) < np.mean([*map(miss, few)]) / 2


@pytest.mark.parametrize("title", ALL)
def test_the_truth_says_whether_it_is_exact(title):
    true = truth(title)
    assert true.method.startswith("Exact") == (title in EXACT)
    assert any(value.margin for value in cells(true)) == (title not in EXACT)
    if title not in EXACT:
        assert f"{experiment(title).long_run:,} tries" in true.method


@pytest.mark.parametrize("title", ALL)
def test_a_seed_repeats_its_tries(title):
    tried = experiment(title)
    assert tried.tally(5, 30).results == tried.tally(5, 30).results != tried.tally(6, 30).results
    assert tried.once(5).text == tried.once(5).text
    assert len({tried.once(seed).step.table for seed in range(5)}) == 5


def reweighed(title, change):
    """The true results, with each mean replaced by change(series, label, mean)."""
    true = truth(title)
    rows = tuple(
        tuple(Value(change(name, label, v.mean), v.margin) for label, v in true.of(name).items())
        for name in true.axes.series
    )
    return replace(true, rows=rows)


@pytest.mark.parametrize(
    ("title", "verdict", "change", "other_verdict"),
    [
        ("Beat the board", "Too gloomy", lambda s, x, m: m / 10, "Nearly true"),
        ("Best declaration", "False", lambda s, x, m: m + (s == "unknowns") / 2, "True"),
        ("The growing pot", "True", lambda s, x, m: min(m, 9), "Overblown"),
        ("Big hands", "Not quite", lambda s, x, m: m + (x == "flush") / 5, "Mostly true"),
        ("What wins", "False", lambda s, x, m: m / 2, "More often than not"),
        ("Order of rarity", "False", lambda s, x, m: 0.1, "True"),
        ("Running out", "False", lambda s, x, m: m / 10, "Nearly true"),
        ("Going pig", "False: of these", lambda s, x, m: 0.95 if s == "pig" else m, "True"),
        ("Going pig", "False: of these", lambda s, x, m: m * (s != "pig"), "False: pig is never"),
        ("Which card to show", "Nearly", lambda s, x, m: m + (x == "your highest card"), "True"),
        ("Which card to show", "Nearly", lambda s, x, m: m + ("lowest" in x) / 2, "False"),
        ("Which card to show", "Nearly", lambda s, x, m: 0.25, "As good as any"),
        ("The spread of totals", "False", lambda s, x, m: m + (x == "0") / 2, "Mostly true"),
        ("Good enough", "It depends", lambda s, x, m: 0.9, "True"),
        ("Good enough", "It depends", lambda s, x, m: 0.1, "False"),
        ("Keep or swap", "Only in some", lambda s, x, m: 1 if x in "23456" else -1, "True"),
        ("Keep or swap", "Only in some", lambda s, x, m: 1 if x == "2" else -1, "False"),
        ("The no-look rule", "False", lambda s, x, m: 0.5, "True"),
        ("The no-look rule", "False", lambda s, x, m: m if s == "no look" else len(x), "It helps"),
        ("Two arms", "Not quite", lambda s, x, m: m * (1 + (s == "either arm")), "Nearly true"),
        ("Starting hands", "True", lambda s, x, m: m * 0.8, "Only a high one"),
        ("Starting hands", "True", lambda s, x, m: m / 2, "False"),
        ("The deciding card", "False", lambda s, x, m: 0.3, "True enough"),
        ("Le Her", "False", lambda s, x, m: 1 - m, "True"),
    ],
)
def test_a_finding_follows_from_the_numbers(title, verdict, change, other_verdict):
    found = experiment(title).finding(truth(title))
    assert found.startswith(verdict)
    assert experiment(title).finding(reweighed(title, change)).startswith(other_verdict)


@pytest.mark.parametrize("title", ALL)
def test_no_percentage_in_a_finding_is_fixed(title):
    def figures(results):
        return re.findall(r"\d+\.\d+%", experiment(title).finding(results))

    shrunk = reweighed(title, lambda s, x, mean: mean * 0.93)
    assert all(a != b for a, b in zip(figures(truth(title)), figures(shrunk), strict=True))


@pytest.mark.parametrize(
    ("title", "words"),
    [
        ("Best declaration", "neither, take the unknowns; if the top, take the column"),
        ("Best declaration", "the left, take the row; if both, take the knowns"),
        ("What wins", "commonest winner is four of a kind"),
        ("Order of rarity", "three of a kind (13.8%) is commoner than two pair (3.66%)"),
        ("Going pig", "only when you hold 2+ aces alone, against hands of 1 or 2 cards."),
        ("Keep or swap", "6 in the lead, 7 when second, 8 when third and 8 when last"),
        ("Le Her", "lead wins 51.25% of hands"),
        ("Le Her", "swap a six or less and a seven 3"),
    ],
)
def test_the_findings(title, words):
    assert words in experiment(title).finding(truth(title))


@pytest.mark.parametrize(
    "game",
    [
        kit.IronCross(cap=True, ante=5),
        kit.SlotMachine(wild=None, hi_lo=True),
        kit.SlotMachine(wild="2", paylines="all"),
        kit.Bingo(pig_may_tie=True),
        kit.RedAndBlack(pig=True),
        kit.ScrewYourNeighbor(lives=1, ace_low=True, dealer_wins_ties=True),
        kit.CrissCross(hole=2, centre_wild=True, hi_lo=True),
    ],
    ids=repr,
)
def test_house_rules_reach_the_experiments(game):
    differs = []
    for belief in beliefs(game):
        tried = belief.experiment(game)
        for seed in range(10):
            assert tried.once(seed).text.endswith((".", "!"))
        results = tried.truth() if any(tried.count()) else tried.tally(1, 50_000).results
        assert tried.finding(results).endswith(".")
        usual = experiment(belief.title)
        differs.append(tried.tally(1, 300).results != usual.tally(1, 300).results)
    assert any(differs) == (game != kit.RedAndBlack(pig=True))  # nobody goes pig in those


class DealerTakesAll(kit.PokerGame):
    rules = kit.RuleSheet("Dealer Takes All", only="The dealer's card always wins.")
    hand_size = 1

    def hand(self, dealer):
        self.antes(dealer)
        dealer.deal(1)
        self.showdown(dealer)

    def claim(self, table, seat):
        return kit.Claim(seat == table.dealer, "a card")


def test_a_new_game_gets_an_experiment_that_plays_it():
    (belief,) = beliefs(game := DealerTakesAll())
    tried = belief.experiment(game)
    results = tried.tally(1, 10).results
    assert [value.mean for value in cells(results)] == [-1, -1, -1, 3]
    assert tried.finding(results).startswith("True: the dealer averages 3 chips")
    assert tried.once(1).text.endswith("The dealer is 3 chips up.")
    for means, verdict in [([1, 0, 0, -1], "False"), ([0, 0, 0, 0], "Too close")]:
        other = Results(results.axes, (tuple(map(Value, means)),))
        assert tried.finding(other).startswith(verdict)


def test_a_variant_is_not_taken_for_its_parent():
    class Variant(kit.Bingo):
        def first_out(self, table):
            return [], []

    with pytest.warns(kit.VariantWarning, match="An early win"):
        assert [belief.title for belief in beliefs(Variant())] == ["The best seat"]
    assert "Bingo!" not in level_titles(Variant()) and "bingo" not in drills.kinds(Variant())


def test_a_margin_is_two_standard_errors_and_a_few_tries_never_look_certain():
    def value(unit, *sums):
        axes = Axes("", "", ("x",), unit=unit)
        return RunningTotals(axes, sums[0], np.array(sums, float).reshape(3, 1, 1)).results.rows[0][
            0
        ]

    assert value("share", 10_000, 5_000, 5_000) == pytest.approx((0.5, 0.0098), rel=1e-3)
    assert value("chips", 100, 300, 1_300) == pytest.approx((3, 1.96 * 2 / 10))
    assert value("share", 100, 0, 0).margin > 0.02
    assert value("edge", 3, 3, 3).margin > 0.5
    assert value("share", 0, 0, 0) is None


def test_leaders_include_whatever_is_too_close_to_call():
    values = {"c": Value(0.1, 0.01), "b": Value(0.49, 0.01), "a": Value(0.5, 0.01)}
    assert leaders(values) == ["a", "b"]


def test_a_small_chance_is_not_rounded_to_nothing():
    shares = [0, 0.000154, 0.0049, 0.5125, 0.9996, 1]
    assert list(map(percent, shares)) == ["0%", "0.0154%", "0.490%", "51.3%", "99.960%", "100%"]
