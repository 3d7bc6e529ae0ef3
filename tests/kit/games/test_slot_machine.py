import pytest

import kit
from tests.kit.stacking import after, checked_down, deal, openers, sight, spelled, story

HANDS = ["As Ks 2d 3c", "9h 9d 4c 5d", "Jh Jd 3h 3d", "Qh Qd 4h 4s"]
SQUARE = "Qs Js Ts 9c 2h 4d 5h 8c 6d"
LINES = {
    "top row": (0, 1, 2),
    "middle row": (3, 4, 5),
    "bottom row": (6, 7, 8),
    "left column": (0, 3, 6),
    "middle column": (1, 4, 7),
    "right column": (2, 5, 8),
    "down diagonal": (0, 4, 8),
    "up diagonal": (2, 4, 6),
}


def table(players=3, stacks=None, deals=None, **rules):
    return deal(kit.SlotMachine(**rules), HANDS[:players], SQUARE, stacks=stacks, deals=deals)


def judge(hands, board, pot=20, **rules):
    return kit.SlotMachine(**rules).judge(hands, board, pot=pot)


def test_the_two_after_the_dealer_post_blinds_and_the_next_opens():
    play = table(4)
    assert (play.chips, play.decision.seat, play.decision.to_call) == ((99, 98, 100, 100), 2, 2)
    assert table(4, blinds=(2, 5)).chips == (98, 95, 100, 100)
    assert openers(checked_down(play)) == [2, 0, 0, 0]


def test_heads_up_the_dealer_posts_the_small_blind_and_acts_first_only_once():
    play = table(2)
    assert (play.table.dealer, play.chips) == (1, (98, 99))
    assert openers(checked_down(play)) == [1, 0, 0, 0]


def test_a_table_that_shrinks_to_two_plays_heads_up():
    play = checked_down(table(3, stacks=[1, 50, 50], deals=2))
    second = [step for step in play.steps if step.table.hand_number == 2]
    assert (second[1].table.dealer, second[1].actor, second[1].action) == (1, 1, "small blind")


def test_the_big_blind_may_raise_and_counts_as_the_bet():
    assert after(table(), "call, call").decision.options == ("check", "fold", "raise 4")
    assert after(table(), "raise 4, raise 6, raise 8").decision.options == ("call", "fold")


def test_a_short_big_blind_still_sets_the_price_for_those_who_can_pay_it():
    play = table(3, stacks=[50, 3, 50], blinds=(5, 10))
    assert (
        story(play)[1] == "Ben posts 3 chips as the big blind and is all-in. (Slot Machine rule 1)"
    )
    assert (play.decision.seat, play.decision.to_call, play.decision.sizes[0]) == (2, 10, 20)
    assert play.choose("fold").decision is None
    assert table(3, stacks=[5, 3, 50], blinds=(5, 10)).decision.to_call == 5
    one_chip_behind = table(4, stacks=[5, 3, 50, 1], blinds=(5, 10))
    assert one_chip_behind.decision.to_call == 10


def test_the_square_comes_after_the_first_round_and_turns_from_the_left():
    play = table(2)
    assert (sight(play, 0), play.table.board) == ([HANDS[0], "?? ?? ?? ??"], ())
    seen = []
    for choices in ["call, check", "check, check", "check, check"]:
        play = after(play, choices)
        seen.append(spelled(play.view(0).table.board))
    assert seen == ["Qs ?? ?? 9c ?? ?? 5h ?? ??", "Qs Js ?? 9c 2h ?? 5h 8c ??", SQUARE]
    assert after(play, "check, check").chips == (98, 102)


@pytest.mark.parametrize(("limit", "bets"), [("fixed", [5, 5, 10, 10]), ("none", [5, 5, 5, 5])])
def test_the_fixed_bet_doubles_for_the_last_two_rounds(limit, bets):
    play = table(2, blinds=(2, 5), limit=limit).choose("call")
    found = [play.decision.sizes[0] - 5]
    for _ in range(3):
        play = play.choose("check")
        found.append(play.decision.sizes[0])
        play = play.choose("check")
    assert found == bets


@pytest.mark.parametrize("paylines", ["columns", "rows", "all"])
@pytest.mark.parametrize("line", LINES)
def test_which_lines_pay(line, paylines):
    filler, royal = iter(["2c", "3d", "4h", "6c", "8d", "9h"]), iter(["Qs", "Js", "Ts"])
    board = [next(royal if place in LINES[line] else filler) for place in range(9)]
    first = judge(["As Ks 2d 3c", "5c 5d 5h 5s"], board, paylines=paylines).steps[0]
    pays = paylines == "all" or line.split()[1] in ("diagonal", paylines[:-1])
    assert (f"a royal flush, using the {line}" in first.text) == pays
    assert not pays or first.spotlight.lines == (line,)


def test_exactly_two_private_cards_play():
    board = "Qs Jd Tc / 2c 3h 4d / 6h 8c 5d"
    assert "Ann has a pair of nines" in judge(["9c 9d 9h 9s", "Ac Ad Kc Kd"], board).explanation


def test_sevens_are_wild_in_a_hand_and_on_the_board_unless_the_table_says_otherwise():
    hands, board = ["7h Kd 2d 3c", "Ac Ad 2h 2s"], "Ks 9d 4h / 7c Jc 5s / Kh 8d Tc"
    first = judge(hands, board).steps[0]
    assert first.text == (
        "Ann has five kings, using the left column (K♦ K♠ K♥ 7♥ 7♣, with 7♥ as K♣ and 7♣ as K♣)."
    )
    assert [spelled(pair) for pair in first.spotlight.became] == ["7h Kc", "7c Kc"]
    assert "Ann has a full house" in judge(hands, board, wild=None).explanation
    assert "Ben has four kings" in judge(hands, board, wild="2").explanation


def test_without_hi_lo_the_best_low_gets_nothing():
    hands, board = ["Kh Kd Qh Qd", "2c 3d 4s 5c"], "Ks Jh 9c / Td Ts Qs / 9h Jc 8d"
    assert judge(hands, board).wins == (20, 0)


def test_high_and_low_may_use_different_cards_and_lines_and_wilds_play_low():
    hands, board = ["Kh Kd Ac 2d", "9c 9d 8s 6c"], "Ks Jh 3c / Kc Td 7s / 9h Jc 5d"
    verdict = judge(hands, board, hi_lo=True)
    assert verdict.wins == (20, 0)
    assert [repr(step) for step in verdict.steps[2::2]] == [
        "Ann also has 5-4-3-2-A low, using the right column (5♦ 7♠ 3♣ 2♦ A♣, with 7♠ as 4♠). "
        "(Slot Machine rule 6)",
        "Ann wins the high half with four kings, and takes 10 chips. (Slot Machine rule 6)",
    ]


@pytest.mark.parametrize(("bar", "wins"), [(None, (10, 10)), (9, (10, 10)), (8, (20, 0))])
def test_a_low_must_clear_the_qualifier(bar, wins):
    hands, board = ["Kh Kd Qh Qd", "2c 3d Js Tc"], "Ks Jh 9c / Kc Td 4s / 9h Jc 6d"
    verdict = judge(hands, board, hi_lo=True, low_qualifier=bar)
    assert verdict.wins == wins and verdict.reasons[2].rule.label == "Slot Machine rule 6"
    assert ("Nobody has a low of 8 or better." in verdict.explanation) == (bar == 8)


def test_notes_mark_wilds_and_name_a_hand_from_the_lines_that_are_up():
    play = deal(kit.SlotMachine(), ["7s Ks 2d 3c", HANDS[1]], SQUARE)
    assert play.game.notes(play.view(0).table).captions == {}
    notes = play.game.notes(after(play, "call, check").view(0).table)
    assert (spelled(notes.tags), list(notes.tags.values())) == ("7s", ["wild"])
    assert notes.captions == {0: "a pair of kings"}
