import pytest

import kit
from kit.engine.cards import read_cards
from kit.games.red_and_black.rules import value
from tests.kit.stacking import after, checked_down, deal, openers, sight, spelled, story

HANDS = ["Kh 2h 9s 5d Qd", "Ks 8h 4c 2c Ac", "Qs 8d Ah 9c Jh"]


def table(stacks=None, **rules):
    return deal(kit.RedAndBlack(**rules), HANDS, "5c", stacks=stacks)


def test_red_counts_plus_and_black_minus():
    cards = read_cards("Ah As 2d 9c Th Js Qd Kc")
    assert [value(card) for card in cards] == [1, -1, 2, -9, 10, -10, 10, -10]


def test_the_deal_is_five_card_stud_and_then_a_shared_card():
    play, seen = table(), []
    while play.decision.kind == "bet":
        seen.append((sight(play, 1)[0], spelled(play.view(1).board)))
        play = after(play, "check, check, check")
    assert seen == [
        ("?? 2h", ""),
        ("?? 2h 9s", ""),
        ("?? 2h 9s 5d", ""),
        ("?? 2h 9s 5d Qd", ""),
        ("?? 2h 9s 5d Qd", "5c"),
    ]


def test_the_highest_total_showing_opens_each_of_six_rounds():
    play = checked_down(after(checked_down(table()), "high, low, low"))
    assert (openers(play), play.decision) == ([1, 2, 1, 2, 2, 2], None)
    assert "The betting starts from Ben, who shows the most: +8. (Red and Black rule 2)" in story(
        play
    )
    assert (sight(play, 1), play.chips) == (HANDS, (101, 100, 99))


def test_a_player_who_folded_gets_no_more_cards_and_does_not_open():
    play = after(table(), "check, fold, check")
    assert (play.decision.seat, len(play.table.cards(2))) == (1, 2)


def test_no_opener_is_announced_when_nobody_can_bet():
    assert not any("betting starts" in line for line in story(table(stacks=[1, 1, 9])))
    assert any("betting starts" in line for line in story(table(stacks=[1, 2, 9])))


def test_there_is_no_pig_unless_the_table_allows_one():
    assert checked_down(table()).decision.options == ("high", "low")
    assert checked_down(table(pig=True)).decision.options == ("high", "low", "pig")
    with pytest.raises(kit.TableError, match="'pig' is not a declaration"):
        kit.RedAndBlack().judge(HANDS, "5c", ["pig", "high", "low"])


def test_a_hand_is_exactly_five_of_six_cards():
    verdict = kit.RedAndBlack().judge(["2h 3h 4h 5h 6h", "Ks Qs Kh Qh Jh"], "9d", ["high", "low"])
    assert [step.text for step in verdict.steps[:2]] == [
        "Ann goes high with a total of +27 (+9 +6 +5 +4 +3).",
        "Ben goes low with a total of +9 (−10 −10 +9 +10 +10).",
    ]


def test_notes_give_values_and_totals_from_what_a_seat_sees():
    play = table()
    early, late = (play.game.notes(p.view(0).table) for p in (play, checked_down(play)))
    assert early.captions == {0: "total +12", 1: "showing +8", 2: "showing +8"}
    assert list(map(early.on, early.values)) == ["+10", "+2", "+8", "+8"]
    assert (late.captions[0], late.spans[0]) == ("low +3, high +22", (3, 22))
