"""What a class counts comes true as often as it is said to."""

from collections import Counter
from fractions import Fraction
from math import sqrt

import pytest

import kit
from kit.teaching.examples import events, observed

HANDS = 250


@pytest.mark.parametrize("kind", kit.GAMES.values())
def test_each_event_happens_at_its_chance(kind):
    def stay_in(_, asked):
        return "swap" if "swap" in asked.options else asked.options[0]

    def is_settled(_, asked):
        """These games' events are over before anybody bets."""
        return asked.kind == "bet" and kind in (kit.Bingo, kit.RedAndBlack, kit.PickAPartner)

    plays = (kind().start(4, seed, deals=1).advance(stay_in, is_settled) for seed in range(HANDS))
    seen = Counter(outcome for play in plays for outcome in observed(play))
    assert events(kind)
    for number, event in enumerate(events(kind)):
        tries, chance = seen[number, True] + seen[number, False], float(event.chance)
        assert tries >= HANDS
        error = sqrt(chance * (1 - chance) / tries)
        assert seen[number, True] / tries == pytest.approx(chance, abs=3.5 * error), event.words


def test_the_chances_that_can_be_worked_out_by_hand():
    assert events(kit.IronCross)[0].chance == Fraction(3, 51)
    assert events(kit.SlotMachine)[0].chance == 1 - Fraction(48 * 47 * 46, 52 * 51 * 50)
    assert events(kit.Bingo)[0].chance == 1 - Fraction(46 * 45 * 44, 51 * 50 * 49)


def test_a_king_is_counted_whether_or_not_it_blocks():
    def counted(deck, *choices):
        play = kit.ScrewYourNeighbor().start(3, 1, deck=deck, deals=1)
        for choice in ("swap", *choices, "keep", "keep"):
            play = play.choose(choice)
        return list(observed(play))

    assert counted("2c Kd 9h", "block") == counted("2c Kd 9h", "allow") == [(0, True)]
    assert counted("2c Qd 9h") == [(0, False)]


def test_cards_that_were_never_turned_up_are_not_counted():
    play = kit.SlotMachine().start(2, 1).choose("fold")
    assert not play.decision and list(observed(play)) == []
