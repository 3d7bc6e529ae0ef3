"""Steady's choices in recipes, where any sensible player would agree."""

import pytest

import kit
from kit.engine.cards import read_cards
from tests.kit.recipes.writing import game
from tests.kit.stacking import checked_down

STEADY = kit.BOTS["steady"]


def choice(ours, hand, players=2):
    if isinstance(ours, str):
        ours = kit.recipe(ours)
    cards = read_cards(hand)
    rest = [card for card in map(kit.Card, range(52)) if card not in cards]
    others = [rest[seat :: players - 1][: len(cards)] for seat in range(players - 1)]
    return STEADY(checked_down(ours.start(hands=[cards, *others], seed=1)).view(0))


@pytest.mark.parametrize(
    ("name", "hand", "chosen"),
    [
        ("five-card-draw", "Ks Kh 7d 4c 9s", "change 7d 4c 9s"),
        ("five-card-draw", "Ks Kh 7d 7c 9s", "change 9s"),
        ("five-card-draw", "Ks 9s 7s 3s Qd", "change Qd"),
        ("five-card-draw", "9s Th Jd Qc 3s", "change 3s"),
        ("five-card-draw", "9s Th Jd Qc Ks", "keep all"),
        ("dr-pepper", "2s Th Ad 6c 9s", "change 6c 9s"),
        ("lowball", "As 2h 5d 5c Ks", "change 5d Ks"),
        ("lowball", "As 2h 5d 7c 8s", "keep all"),
        ("pineapple", "8s 8h Ad", "discard Ad"),
        ("anaconda", "Ks Kh Kd Ac 7s 5h 3d", "pass 7s 5h 3d"),
        ("roll-your-own", "8s 8h Ad 2c 3c 4c 5c", "show Ad"),
        ("two-card-guts", "As Ah", "in"),
        ("two-card-guts", "8s 3h", "out"),
        ("stud-hi-lo", "As 2h 3d 5c 6s Kh Qd", "low"),
        ("stud-hi-lo", "As Ah Ad Kc Ks Qh Qd", "high"),
    ],
)
def test_a_plain_case(name, hand, chosen):
    assert choice(name, hand) == chosen


def test_a_fuller_table_needs_more_guts():
    assert [choice("two-card-guts", "Ks 9h", players) for players in (2, 8)] == ["in", "out"]


def test_it_keeps_what_wins_a_half_or_is_wild_in_the_hole():
    rolling = "{ deal = 3 }, { roll = 2 }"
    assert choice(game(rolling, 'pot = ["high", "high spade"]'), "Ah Ks Ad") == "show Ah Ad"
    assert choice(game(rolling, 'wild = "low hole"'), "4h 4s Ad").endswith("Ad")


@pytest.mark.parametrize("name", ["texas-holdem", "razz", "dr-pepper", "three-card-guts"])
def test_it_beats_reckless(name):
    ours, gain = kit.recipe(name).with_low_stakes(), 0
    for seed in range(4):
        for seat in 0, 1:
            play = ours.start(2, seed, deals=10)
            while play.decision:
                play = play.finish("reckless", until=seat).finish("steady", until=1 - seat)
            gain += play.chips[seat] - play.chips[1 - seat]
    assert gain > 0
