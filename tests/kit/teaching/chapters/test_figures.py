"""The chapters' figures, against values that were counted without the engine, and against it."""

import re
from fractions import Fraction as F
from itertools import combinations, product
from math import comb, sqrt
from random import Random
from statistics import NormalDist

import nbformat
import numpy as np
import pytest

import kit
from kit.engine.cards import DECK, read_cards
from kit.engine.hands import CATEGORIES, ace_low
from kit.teaching.chapters import (
    CHAPTERS,
    at_least_one,
    bayes,
    conditional,
    counting,
    expected_value,
    experiments,
    sampling,
    spread,
    strategy,
)
from kit.teaching.chapters import strategy as le_her
from kit.teaching.chapters.plan import at_least_one as any_among
from kit.teaching.chapters.plan import set_problem
from kit.work import result
from widgets.hosts.lessons import LESSONS

PLAIN = [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40, 0]
SEVENS = [802740, 1234080, 95040, 358320, 46860, 14844, 12672, 31600, 2132, 672]
DEUCES = [799680, 1225008, 95040, 355080, 62232, 14472, 12672, 31552, 2552, 672]


@pytest.mark.parametrize(("wild", "counts"), [(None, PLAIN), (5, SEVENS), (0, DEUCES)])
def test_every_hand_is_counted(wild, counts):
    assert [counting.hands_of(name, wild) for name in CATEGORIES] == counts


def test_whichever_hand_ranks_higher_is_the_commoner():
    for higher in 0, 1:
        totals = [
            int(row[-1].replace(",", "")) for row in counting.reordering.show(higher).figure.rows
        ]
        assert totals.index(max(totals)) == higher and sum(totals) == 358320 + 95040


def test_the_sevens():
    assert [any_among(4), at_least_one.ON_THE_BOARD] == [F(15229, 54145), F(4209, 7735)]
    assert [any_among(9, it, 48) for it in (3, 4)] == [F(8157, 17296), F(12481, 21620)]
    assert [
        "57.7%" in at_least_one.holding.show(0).words,
        "47.2%" in at_least_one.holding.show(1).words,
    ] == [True] * 2


def test_running_out():
    chances = [
        round(100 * float(conditional.runs_out(it)), 3) for it in conditional.SHAPES.values()
    ]
    assert chances == [0.632, 1.694, 3.783, 2.852, 5.606]
    assert conditional.seems_to_run_out((1,) * 5) == F(7, 429)


def test_the_neighbors_card():
    assert (len(bayes.higher_than(bayes.NINE)), bayes.higher_once_kept()) == (20, F(20, 31))
    assert "is 64.5%" in bayes.bluffing.show(0).words and "is 39.2%" in bayes.bluffing.show(4).words


@pytest.mark.parametrize("bluffs", range(5))
def test_the_sum_of_keeps_is_the_lit_tips_and_its_results_are_on_no_other_branch(bluffs):
    tree, words = bayes.bluffing.show(bluffs)
    tips = [tip for branch in tree.branches for tip in branch.then]
    *added, total, share = re.findall(r"[\d.]+%", words)
    assert added == [tip.worth for tip in tips if tip.lit] and len(added) == 3
    assert sum(float(it[:-1]) for it in added) == pytest.approx(float(total[:-1]))
    assert bluffs == 4 or not {total, share} & {*re.findall(r"[\d.]+%", repr(tree))}


@pytest.mark.parametrize("news", range(4))
def test_the_cells_that_the_words_compare_are_the_lit_ones(news):
    table, words = conditional.being_told.show(news)
    lit = [table.rows[row][column + 1] for row, column in sorted(table.lit)]
    assert re.findall(r"(\d+) in (\d+)", words) == [tuple(lit[2:]), tuple(lit[:2])]


def test_a_chart_and_the_words_beside_it_show_the_same_digits():
    shown = [*map(conditional.whole_hand.show, range(5))]
    for name in "StayingIn", "TwoBots":
        experiment = getattr(experiments, name)(kit.Bingo(), 2)
        shown.append((truth := experiment.truth(), experiment.finding(truth)))
    for chart, words in shown:
        figures = re.findall(r"−?\d+(?:\.\d+)?%?", words)
        assert all(chart.axes.spell(value.mean) in figures for value in chart.rows[0]), words


def test_the_variance_is_worked_from_distances_to_the_mean_as_it_is_taught():
    for seed in range(20):
        problem = set_problem(spread.the_variance, seed)
        squares = re.findall(r"\((-?\d+) ([-+] [\d.]+)\) \*\* 2", problem.form.working)
        assert len(squares) == 4 and sum(eval(" ".join(square)) for square in squares) == 0


def test_a_deal_of_two_bots_ends_in_cards_that_bear_out_its_winner():
    experiment = experiments.TwoBots(le_her.LE_HER, 2)
    for seed in range(150):
        text = experiment.once(seed).text
        lead, dealer = read_cards(
            " ".join(re.search(r"leaves (\S+) against (\S+),", text).groups())
        )
        lead_won = text.split()[0].lower() == text.split()[-3]
        assert lead_won == (ace_low(lead.rank) > ace_low(dealer.rank)), text


def test_only_a_heart_beats_ben_as_the_engine_judges_it():
    it, chips = expected_value, []
    spare = [card for card in DECK if card in it.UNSEEN]
    for centre, right in combinations(it.UNSEEN, 2):
        bottom = next(card for card in spare if card not in (centre, right))
        board = [it.TOP, it.LEFT, centre, right, bottom]
        verdict = kit.IronCross().judge([it.MINE, it.BENS], board, ["row", "knowns"], it.POT)
        chips.append(verdict.wins[0] - verdict.pays[0])
    assert F(sum(chips), len(chips)) == it.worth(it.chance_of_winning(), it.POT, it.POT) < 0
    assert it.worth(F(1, 2), it.POT, it.POT) == 0


def test_the_bell():
    assert spread.variance(spread.total_chances(1, 1)) == F(685, 13)
    assert round(sqrt(spread.variance(spread.total_chances(5, 5))), 2) == 15.58
    assert round(spread.spread_of(5), 2) == 15.58 and spread.spread_of(52) == 0
    assert round(float(spread.mean(spread.total_chances(6, 5))), 3) == 8.781


def test_le_her_is_played_as_the_engine_plays_it():
    roll = Random(1)
    for _ in range(400):
        cards, habits = roll.sample(DECK, 3), (roll.randint(3, 9), roll.randint(3, 9))
        lead, dealer, top = (ace_low(card.rank) for card in cards)
        swaps, draws = le_her.moves(lead, dealer, *habits)
        play = le_her.LE_HER.start(2, deck=cards, deals=1).choose("swap" if swaps else "keep")
        play = play.choose("block") if play.decision.kind == "block" else play
        play = play.choose("swap" if draws else "keep")
        assert play.verdicts[0].pays[1] == le_her.lead_wins(lead, dealer, top, *habits)


def test_le_hers_solution():
    wins = strategy.wins()
    mix = strategy.even_mix(wins)
    assert (mix, strategy.even_mix(strategy.columns(wins))) == (F(3, 8), F(5, 8))
    assert strategy.against(strategy.columns(wins)[0], mix) / strategy.DEALS == F(11327, 22100)
    years = [strategy.outguessing.show(year).figure.lit for year in range(5)]
    assert years[0] == years[4] and len({min(it) for it in years}) == 4
    one, other = (strategy.card_by_card.show(dealer).figure.lit for dealer in (0, 1))
    assert {row for row, _ in one ^ other} == {2}, "only the seven's move changes"


def test_a_matchs_luck():
    win = sampling.true_chance()
    exact = sum(comb(100, it) * win**it * (1 - win) ** (100 - it) for it in range(51))
    assert sampling.not_ahead(100) == pytest.approx(exact)
    assert sampling.margin(win, sampling.hands_needed(win)) == pytest.approx(win - 0.5)


def test_each_guess_is_marked_by_the_figures():
    rights = {slug: chapter.guess().right[0] for slug, chapter in CHAPTERS.items()}
    assert counting.hands_of(rights["counting"].lower(), 5) > 3 * counting.hands_of("two pair", 5)
    assert 0.5 < at_least_one.ON_THE_BOARD < 0.56 and "half" in rights["at-least-one"]
    assert round(10 * at_least_one.IF_SEPARATE) == 7
    assert rights["conditional"] == "About 1 in 158"
    assert round(3 * bayes.higher_once_kept()) == 2 and "2 times in 3" in rights["bayes"]
    assert rights["spread"] == f"About +{round(spread.mean(spread.total_chances(6, 5)))}"
    for chapter in CHAPTERS.values():
        guess = chapter.guess()
        assert len(guess.right) == 1 and not guess.mark(guess.form.tempting).right


@pytest.mark.parametrize("chapter", CHAPTERS.values(), ids=CHAPTERS)
def test_the_deals_agree_with_the_count(chapter):
    experiment = getattr(experiments, chapter.experiment)(chapter.game, 2)
    truth, tried = experiment.truth(), result(experiment.trying(None, 60_000, 1)).results
    assert truth.trials is None
    for exact, seen in zip(
        np.ravel(np.array(truth.rows)[..., 0]), sum(tried.rows, ()), strict=True
    ):
        assert abs(seen.mean - exact) < 2 * seen.margin
    assert len({experiment.once(seed).text for seed in range(40)}) > 1


@pytest.mark.parametrize(
    ("name", "words", "place"),
    [
        ("SevensOnLines", "There is a seven", -1),
        ("RunningOutOfCards", "3 cards left", 3),
        ("KeptCards", "is higher", 2),
        ("StayingIn", "You win", 0),
        ("TwoBots", "your bot wins", 0),
        ("TheSeven", "Swapping wins", 0),
        ("WildHands", "You have three", -1),
    ],
)
def test_a_single_deal_is_counted_as_it_is_told(name, words, place):
    experiment = getattr(experiments, name)(kit.Bingo(), 2)
    told = [words in experiment.once(seed).text for seed in range(80)]
    assert told == [experiment.observe(seed, 1).ravel()[place] > 0 for seed in range(80)]
    assert any(told)


@pytest.mark.parametrize("chapter", CHAPTERS.values(), ids=CHAPTERS)
def test_every_dial_changes_what_is_shown(chapter):
    for scene in chapter.slides:
        places = [range(min(len(dial.options), 52)) for dial in scene.dials.values()]
        shown = [scene.show(**dict(zip(scene.dials, it, strict=True))) for it in product(*places)]
        assert len({it.words for it in shown}) > 1 and len({repr(it.figure) for it in shown}) > 1


def stated():
    """Every figure in each chapter's prose, from the engine. Those up to 2 are in formulas."""
    win, (a, b), (c, d) = expected_value.chance_of_winning(), *strategy.wins()
    three, hands = counting.hands_of("three of a kind", 5), counting.census(5).total()
    mix, pot = strategy.even_mix(strategy.wins()), expected_value.POT
    within = [f"{2 * NormalDist().cdf(it) - 1:.0%}" for it in (1, 2)]
    second = conditional.two_calls.show(0).figure.branches[0]
    return {
        "counting": f"{three:,} {hands:,} {three / hands:.1%}",
        "at-least-one": f"48 52 47 51 {48 - 8} {52 - 8} {float(at_least_one.ON_THE_BOARD):.1%}",
        "conditional": f"{second.chance} {second.then[0].chance} {second.then[0].worth}",
        "bayes": f"51 {bayes.higher_once_kept()} {float(bayes.higher_once_kept()):.1%}",
        "expected-value": f"{pot} {float(win):.3f} {float(1 - win):.3f} "
        f"{float(expected_value.worth(win, pot, pot)):.1f}",
        "spread": f"{spread.spread_of(1):.2f} {spread.spread_of(1) * sqrt(5):.1f} {within} "
        f"{spread.spread_of(5):.1f} {float(spread.mean(spread.total_chances(6, 5))):.2f}",
        "simulation": f"{sampling.SURE} {2 * NormalDist().cdf(sampling.SURE) - 1:.0%}",
        "strategy": f"{a} {b} {c} {d} {mix} {strategy.even_mix([[a, c], [b, d]])} "
        f"{float(strategy.against([a, c], mix) / strategy.DEALS):.2%} 1713",  # Waldegrave's letter
    }


@pytest.mark.parametrize("slug", CHAPTERS)
def test_prose_states_only_the_engines_figures(slug):
    def figures(text):
        return set(re.findall(r"\d(?:[\d,.]*\d)?", re.sub(r"\]\(.*?\)", "", text))) - {*"012"}

    (path,) = LESSONS.glob(f"*-{slug}.ipynb")
    cells = nbformat.read(path, 4).cells
    prose = (it.source for it in cells if it.cell_type == "markdown" and not it.metadata)
    assert figures(" ".join(prose)) == figures(stated()[slug])
