"""A recipe's lab: its tries agree with the engine, and its findings with known figures."""

from random import Random

import pytest

import kit
from kit.engine.hands import ace_low
from kit.games.recipes.analysis import EXPERIMENTS
from kit.games.recipes.lessons import recipe_beliefs
from tests.kit.recipes.writing import game
from tests.proof.random_recipes import random_recipe
from widgets import draw


def experiments(ours):
    kinds = {kind.__name__: kind for kind in EXPERIMENTS}
    return {one.title: kinds[one.tested_by](ours, one.players) for one in recipe_beliefs(ours)}


def test_a_lab_asks_about_the_games_own_rules():
    titles = {name: list(experiments(kit.recipe(name))) for name in kit.RECIPES}
    assert titles["texas-holdem"] == ["What wins"]
    assert titles["dr-pepper"] == ["What wins", "The wild cards", "Changing cards"]
    assert titles["omaha-hi-lo"][1:] == ["What wins the low half", "Exactly two", "Both halves"]


@pytest.mark.parametrize("name", [*kit.RECIPES, *range(25)])
def test_every_experiment_can_be_tried_and_has_a_finding(name):
    ours = kit.recipe(name if name in kit.RECIPES else random_recipe(Random(name)))
    for experiment in experiments(ours).values():
        results = experiment.tally(1, experiment.at_once // 10).results
        assert "%" in experiment.finding(results)
        trial = experiment.once(1)
        assert trial.text.endswith(".") and draw.table(trial.step, narrow=True)


@pytest.mark.parametrize(
    "name", ["omaha", "baseball", "follow-the-queen", "low-hole-wild", "spit-in-the-ocean"]
)
def test_a_try_counts_the_hand_that_the_engine_names(name):
    experiment = experiments(kit.recipe(name))["What wins"]
    for seed in range(15):
        table = experiment.once(seed).step.table
        winner = max(experiment.game.claim(table, seat).hand for seat in table.live)
        assert experiment.tally(seed, 1).results.of()[winner.category].mean == 1


def test_a_try_counts_the_low_and_the_spade_that_the_engine_names():
    lows = experiments(kit.recipe("omaha-hi-lo"))["What wins the low half"]
    spades = experiments(kit.recipe("low-chicago"))["What wins the low spade half"]
    for seed in range(25):
        found = lows.game.contenders(lows.once(seed).step.table, lows.half).values()
        top = min((ace_low(claim.hand.ranks[0]) for claim in found), default=9)
        assert lows.observe(seed, 1)[max(top - 6, 0), 0]
        lit = spades.once(seed).step.spotlight.cards
        assert spades.observe(seed, 1)[min(lit[0].rank, 4) if lit else 5, 0]


def test_the_figures_agree_with_ones_worked_by_hand():
    def shares(ours, title="What wins"):
        return experiments(ours)[title].tally(1, 40_000).results.of()

    # Twelve face-down cards among four players hold the ace of spades 12 times in 52.
    ace = shares(kit.recipe("high-chicago"), "What wins the high spade half")["the ace"]
    assert ace.mean == pytest.approx(12 / 52, abs=0.01)
    # Each of four two-card hands is a pair 1 time in 17, almost independently.
    assert shares(game("{ deal = 2 }"))["pair"].mean == pytest.approx(1 - (16 / 17) ** 4, abs=0.01)
