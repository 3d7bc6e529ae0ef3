"""A small, seeded share of each long run."""

import pytest

import kit
from kit.engine.scoring import WildRule
from kit.games.recipes.rules import RecipeGame
from tests.proof import betting, fuzz, hands, showdowns


@pytest.mark.parametrize("kind", kit.GAMES.values(), ids=kit.GAMES)
def test_random_hands(kind):
    tally = hands.play_hands(kind, 100)
    assert tally["hands"] >= 100 and tally["pots judged"]


@pytest.mark.parametrize("limit", betting.STRUCTURES)
def test_betting_and_side_pots_agree_with_pokerkit(limit):
    tally = betting.compare_hands(limit, 200)
    assert tally["hands paid alike"] > 170 and tally["with side pots"] > 80


@pytest.mark.parametrize("target", fuzz.TARGETS)
def test_fuzzed_input_gives_a_result_or_our_own_error(target):
    tally = fuzz.fuzz(target, 600)
    assert tally["accepted"] > 10 and tally["refused"] > 10


@pytest.mark.parametrize("name", kit.RECIPES)
def test_a_recipes_showdowns_agree_with_the_plain_referee(name):
    tally = showdowns.check_named(name, 2)
    assert tally["showdowns"]
    assert bool(tally["showdowns as in PokerKit"]) == (name in showdowns.POKERKIT)


def test_odd_recipes_showdowns_agree_with_the_plain_referee():
    tally = showdowns.check_odd(60)
    assert tally["showdowns"] > 200 and tally["openers"] > 10


def follower_of_the_first(table, rank):
    pairs = zip(table.dealt_up, table.dealt_up[1:], strict=False)
    return next((card for leader, card in pairs if leader.rank == rank), None)


def lowest_of_all(table, seat):
    cards = table.seats[seat].cards
    return None if None in cards else min(cards, default=None)


FAULTS = {
    "follow-the-queen": (WildRule, "follower", staticmethod(follower_of_the_first)),
    "low-hole-wild": (WildRule, "lowest_hole_card", staticmethod(lowest_of_all)),
    "razz": (RecipeGame, "showing_opens", lambda game, dealer, rule: dealer.table.live[0]),
}


@pytest.mark.parametrize("name", FAULTS)
def test_the_plain_referee_catches_a_planted_fault(name, monkeypatch):
    monkeypatch.setattr(*FAULTS[name])
    with pytest.raises(AssertionError, match=r"the engine gives|should open"):
        showdowns.check_named(name, 40)
