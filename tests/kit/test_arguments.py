"""The referee in a real argument: stakes, less than a whole table, and how a share comes about."""

import pickle
from collections import Counter
from fractions import Fraction

import pytest

import kit
from kit.engine.cards import DECK, read_cards

SQUARE = "2c 7d 9h / 3s 8d Jc / 4h 6s Qd"
BEST_TO_WORST = ["As Ah 2d 3d", "Ks Kh 2h 3h", "Qs 2s 3c 4c"]
DRY = "5c 9d Kd / 5d 9c Kc / 5h 9s Jd"


def test_a_short_stack_wins_the_main_pot_alone():
    hands = ["Ks Kh 2h 3h", "As Ah 2d 3d", "Qs 2s 3s 6s"]
    verdict = kit.SlotMachine().judge(hands, DRY, stakes=[10, 40, 40])
    assert verdict.wins == (30, 60, 0)
    assert "side pot" in verdict.explanation


def test_chips_that_nobody_matched_go_back():
    hands = ["Ks Kh 2h 3h", "As Ah 2d 3d"]
    assert kit.SlotMachine().judge(hands, DRY, stakes=[10, 40]).wins == (20, 30)


def test_each_pot_is_named_and_shares_leave_out_what_went_back():
    hands = ["Ks Kh 2h 3h", "As Ah 2d 3d", "Qs 2s 3s 6s"]
    verdict = kit.SlotMachine().judge(hands, DRY, stakes=[10, 40, 55])
    assert verdict.wins == (30, 60, 15)
    assert verdict.shares == (Fraction(30, 90), Fraction(60, 90), 0)
    assert [step.text for step in verdict.steps if step.kind in ("return", "pot")] == [
        "Cleo takes back 15 chips that nobody matched.",
        "The main pot holds 30 chips, and anyone still in can win it.",
        "The side pot holds 60 chips, and only Ben and Cleo can win it.",
    ]


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"stakes": [10, 40]}, "3 hands need 3 stakes"),
        ({"stakes": [10, 40, 40], "pot": 50}, "come to 90"),
        ({"stakes": [10, -1, 40]}, "Ben's stakes"),
        ({"chips": [1, 1, 1]}, "Leave chips out"),
    ],
)
def test_stakes_that_make_no_sense_are_refused(more, cause):
    with pytest.raises(kit.TableError, match=cause):
        kit.SlotMachine().judge(BEST_TO_WORST, SQUARE, **more)


def test_a_teams_five_cards_are_enough():
    hands = ["As Ks Qs Js Ts", "", "9h 9d 2c", "3c 4d"]
    verdict = kit.PickAPartner().judge(hands, teams=[(0, 1), (2, 3)], pot=20)
    assert verdict.wins == (10, 10, 0, 0)


def test_a_team_shows_five_though_one_of_them_has_folded():
    hands, said = ["As", "Ks Qs Js Ts", "9h 9d 2c", "3c 4d"], ["fold", "in", "in", "in"]
    verdict = kit.PickAPartner().judge(hands, declarations=said, teams=[(0, 1), (2, 3)], pot=20)
    assert verdict.wins == (0, 20, 0, 0)


def test_what_bingo_players_have_left_is_enough():
    game, calls, said = kit.Bingo(), "2c 3c 4c 5c 6c 7c 8c", ["high", "low", "high"]
    whole = game.judge(["Ks Kh Qd 2d 3d", "9s 4d 5d 6d 7d", "Js 2h 3h 4h 5h"], calls, said)
    assert game.judge(["Ks Kh Qd", "9s", "Js"], calls, said).wins == whole.wins == (50, 50, 0)


def test_an_early_bingo_needs_no_other_hand():
    assert kit.Bingo().judge(["2d 2h 3d 3h 4d", "?? ?? ?? ?? ??"], "2c 3c 4c").wins == (100, 0)


def test_the_last_chip_puts_a_player_out_unless_all_tie_on_theirs():
    game = kit.ScrewYourNeighbor()
    verdict = game.judge(["3c", "9d"], "5h", ["keep", "keep"], chips=[1, 2])
    assert "Ann has no chips left" in verdict.explanation
    assert "Ben is the last one left" in verdict.explanation
    assert game.judge(["3c", "3d"], "5h", ["keep", "keep"], chips=[1, 1]).pays == (0, 0)


ONE_UNKNOWN = [
    (kit.SlotMachine(), ["As Ah 2d 3d", "Ad Ac 2h ??"], SQUARE, {}),
    (kit.CrissCross(), ["As Ah 2d 3d", "Ad Ac 2h ??"], "9c / 7d Jh 5s / Qs", {}),
    (
        kit.IronCross(),
        ["As Ah 2d 3d", "Ad Ac 2h ??"],
        "9c / 7d Jh 5s / Qs",
        {"declarations": ["row", "row"]},
    ),
    (
        kit.Bingo(),
        ["Ks Qh 2d 3d 4d", "Kd 2h 3h 4h ??", "Ts 2s 3s 4s 5s"],
        "2c 3c 4c 5c 6c 7c 8c",
        {"declarations": ["high", "pig", "low"]},
    ),
    (
        kit.RedAndBlack(),
        ["Kh Qh 5d 4d 3d", "Kd Qd 5h 4h ??", "Ks Qs 5c 4c 3c"],
        "2s",
        {"declarations": ["high", "high", "low"]},
    ),
]


@pytest.mark.parametrize(("game", "hands", "board", "more"), ONE_UNKNOWN)
def test_outcomes_are_those_of_judging_each_live_card(game, hands, board, more):
    seen = read_cards(" ".join([*hands, board]).replace("??", "").replace("/", ""))
    dead, *live = (card for card in DECK[::-1] if card not in seen)
    counts = Counter()
    for card in live:
        dealt = [it.replace("??", card.label) for it in hands]
        verdict = game.judge(dealt, board, **more)
        share = verdict.shares[1]
        counts.update(share=share, paid=share > 0, all=share == 1)
    odds = game.odds(hands, board, dead=[dead], **more)
    assert odds.exact and odds.share[1] == pytest.approx(counts["share"] / len(live))
    assert odds.win[1] + odds.tie[1] == pytest.approx(counts["paid"] / len(live))
    assert (odds.scoop or odds.win)[1] == pytest.approx(counts["all"] / len(live))
    assert (odds.high is None) == (odds.low is None) == (not game.splits_pot)
    assert pickle.loads(pickle.dumps(odds)).tie == odds.tie


def test_a_dead_card_cannot_also_be_on_the_table():
    with pytest.raises(kit.KitError, match="A♠"):
        kit.SlotMachine().odds(["As Ah 2d 3d", "?? ?? ?? ??"], SQUARE, dead="As")
