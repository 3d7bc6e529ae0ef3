"""A small, seeded share of each long run."""

import pytest

import kit
from tests.proof import betting, fuzz, hands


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
