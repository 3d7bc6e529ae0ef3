import pytest

import kit
from tests.kit.stacking import after, deal, sight, spelled, story


def table(cards, top="", stacks=None, deals=1, **rules):
    return deal(kit.ScrewYourNeighbor(**rules), cards.split(), top, stacks=stacks, deals=deals)


def held(play):
    return " ".join(sight(play, None))


def everyone_keeps(play):
    return play.finish(lambda view: "keep")


def test_everyone_has_three_chips_and_one_private_card():
    play = table("2c 9d Ah")
    assert (play.chips, sight(play, 1)) == ((3, 3, 3), ["??", "9d", "??"])
    assert table("2c 9d", lives=5).chips == (5, 5)


def test_the_lowest_pays_a_chip_into_the_pot_and_all_cards_are_shown():
    play = everyone_keeps(table("Ah 2c Kd"))
    assert (play.chips, play.pot, sight(play, 0)) == ((3, 2, 3), 1, ["Ah", "2c", "Kd"])
    assert everyone_keeps(table("Ah 2c Kd", ace_low=True)).chips == (2, 3, 3)
    assert everyone_keeps(table("Ah Kd")).chips == (3, 2)


def test_a_swap_is_with_the_next_player_and_both_remember_what_they_passed():
    play = after(table("2c 9d 5h 7s"), "swap, swap")
    assert held(play) == "9d 5h 2c 7s"
    assert [seat.declared for seat in play.table.seats] == ["swap", "swap", "", ""]
    assert [" ".join(sight(play, seat)) for seat in range(4)] == [
        "9d ?? 2c ??",
        "9d 5h 2c ??",
        "?? 5h 2c ??",
        "?? ?? ?? 7s",
    ]
    assert play.view(2).steps[-1].text == "Ben swaps with Cleo, giving 2♣ for 5♥."
    assert play.view(0).steps[-1].text == "Ben swaps with Cleo."
    assert play.table.arrows == ((0, 1, "swap"), (1, 2, "swap"))


def test_the_lead_moves_one_place_each_hand_and_skips_those_who_are_out():
    top = "2d 9c Tc  9h Th 3c  3d Ts 9s"
    play = everyone_keeps(table("Ah 2c Kd Qd", top, stacks=[9, 1, 9, 9], deals=4))
    assert [move.seat for move in play.moves] == [0, 1, 2, 3, 2, 3, 0, 3, 0, 2, 0, 2, 3]
    second = table("Ah 2c Kd Qd", top, stacks=[9, 1, 9, 9], deals=2)
    second = after(second, "keep, keep, keep, keep, keep, keep")
    assert second.decision.question == "Keep your card, or swap with the top of the deck?"
    assert second.rewind(5).decision.question == "Keep your card, or swap with Ann?"


def test_a_king_may_refuse_by_showing_itself():
    asked = table("2c Kd 5h").choose("swap")
    assert (asked.decision.seat, asked.decision.options) == (1, ("block", "allow"))
    assert asked.table.arrows == ((0, 1, "asks"),)
    blocked = asked.choose("block")
    assert (held(blocked), sight(blocked, 2)) == ("2c Kd 5h", ["??", "Kd", "5h"])
    assert story(blocked)[-1] == "Ben shows K♦ and blocks the swap. (Screw Your Neighbor rule 3)"
    assert (blocked.table.arrows, blocked.decision.seat) == (((0, 1, "blocked"),), 1)


def test_a_king_that_is_given_up_looks_like_any_other_card():
    allowed = after(table("2c Kd 5h"), "swap, allow")
    assert held(allowed) == "Kd 2c 5h"
    assert allowed.view(2) == table("2c Qd 5h").choose("swap").view(2)


def test_an_ace_can_be_taken():
    assert held(table("2c Ad 5h").choose("swap")) == "Ad 2c 5h"


def test_the_last_player_swaps_with_the_deck_and_keeps_a_king_drawn_there():
    play = after(table("9c 5d 2h", "Ks"), "keep, keep, swap")
    assert (held(play), play.chips) == ("9c 5d Ks", (3, 2, 3))
    assert [spelled(play.view(seat).table.board) for seat in (0, 2)] == ["??", "2h"]


def test_a_table_may_let_the_decks_king_block():
    play = after(table("9c 5d 2h", "Ks", deck_king_blocks=True), "keep, keep, swap")
    assert (held(play), play.chips) == ("9c 5d 2h", (3, 3, 2))
    assert (
        "Cleo tries the deck, but its top card is K♠, which blocks. (Screw Your Neighbor rule 4)"
    ) in story(play.view(0))
    assert held(after(table("9c 2h", "As", deck_king_blocks=True), "keep, swap")) == "9c As"


def test_a_player_with_no_chips_is_out_and_the_last_with_any_takes_the_pot():
    play = everyone_keeps(table("2c 9d 5h", "3c 8d", lives=1, deals=None))
    assert (play.chips, play.pot, play.table.hand_number) == ((0, 0, 3), 0, 2)
    assert story(play)[-2:] == [
        "Ben has no chips left, and is out. (Screw Your Neighbor rule 5)",
        "Cleo wins as the last one left, and takes 2 chips. (Screw Your Neighbor rule 5)",
    ]


@pytest.mark.parametrize(("players", "hands"), [(4, 13), (5, 10), (12, 4)])
def test_used_cards_stay_out_until_the_deck_is_too_short_to_deal(players, hands):
    play = everyone_keeps(kit.ScrewYourNeighbor(lives=20).start(players, seed=3, deals=hands + 1))
    dealt = [card for verdict in play.verdicts[:hands] for card in verdict.table.slots]
    shuffles = [step for step in play.steps if "shuffled" in step.text]
    assert len(set(dealt)) == players * hands
    assert shuffles[0].text == "The deck is too short, so the used cards are shuffled in."
    assert [(step.table.hand_number, step.rule.number) for step in shuffles] == [(hands + 1, 6)]


def test_drawing_from_an_empty_deck_shuffles_the_used_cards():
    play = kit.ScrewYourNeighbor(lives=20).start(4, seed=3, deals=14)
    play = after(play, ", ".join(["keep"] * 51 + ["swap"]))
    assert [step.table.hand_number for step in play.steps if "shuffled" in step.text] == [13]
    assert len(set(play.verdicts[-1].table.slots)) == 5


def test_with_two_left_the_second_cannot_look_or_block_until_the_lead_has_chosen():
    play = table("3c Kd")
    assert (sight(play, 0), sight(play, 1)) == (["3c", "??"], ["??", "??"])
    assert sight(play.choose("keep"), 1) == ["??", "Kd"]
    swapped = play.choose("swap")
    assert (swapped.decision.kind, sight(swapped, 1)) == ("swap", ["??", "3c"])
    assert sight(swapped, 1, len(swapped.steps) - 2) == ["??", "??"]
    assert sight(swapped.choose("keep"), 1) == ["Kd", "3c"]


def test_the_no_look_rule_starts_when_a_bigger_table_is_down_to_two():
    play = after(table("2c 9d 5h", "3c Kd", lives=1, deals=None), "keep, keep, keep")
    assert sight(play, 2) == ["", "??", "??"]


def test_a_table_may_let_the_last_two_look():
    play = table("3c Kd", heads_up_peek=True)
    assert (sight(play, 1), play.choose("swap").decision.kind) == (["??", "Kd"], "block")


@pytest.mark.parametrize(
    ("cards", "stacks", "dealer_wins_ties", "chips"),
    [
        ("4c 9d 4h", [3, 3, 3], False, (2, 3, 2)),
        ("4c 9d 4h", [1, 1, 1], False, (0, 3, 0)),
        ("4c 4d 4h", [1, 1, 1], False, (1, 1, 1)),
        ("4c 4d 4h", [1, 2, 1], False, (0, 4, 0)),
        ("4c 9d 4h", [3, 3, 3], True, (2, 3, 3)),
        ("4c 4d 9h", [3, 3, 3], True, (2, 2, 3)),
        ("9c 5d 4h", [3, 3, 3], True, (3, 3, 2)),
        ("4c 4d 4h", [1, 1, 1], True, (0, 0, 3)),
    ],
)
def test_all_tied_for_lowest_pay_unless_that_ends_everyone(cards, stacks, dealer_wins_ties, chips):
    play = everyone_keeps(table(cards, stacks=stacks, dealer_wins_ties=dealer_wins_ties))
    assert play.chips == chips


def test_judge_makes_the_swaps_and_says_so():
    game = kit.ScrewYourNeighbor(dealer_wins_ties=True)
    verdict = game.judge(["2c", "Kd", "5h", "9c"], "2s", ["swap", "keep", "swap", "swap"])
    assert [(step.text, step.rule.number) for step in verdict.steps] == [
        ("Ann wants to swap, but Ben shows a king.", 3),
        ("Cleo swaps with Dev, and gets 9♣.", 2),
        ("Dev swaps with the deck, and gets 2♠.", 4),
        ("The lowest card is the two.", 8),
        ("Dev played last, so a tie costs them nothing.", 8),
        ("Ann pays 1 chip for holding it.", 8),
    ]
    assert (verdict.shares, verdict.table.pot) == ((0, 1, 1, 1), 0)
    assert spelled(verdict.steps[3].spotlight.cards) == "2c 2s"


def test_judge_says_who_is_out_and_who_is_left():
    def outs(cards, chips):
        game = kit.ScrewYourNeighbor()
        verdict = game.judge(cards.split(), declarations=["keep"] * 3, chips=chips)
        return [step.text for step in verdict.steps if step.kind == "out"]

    assert outs("2c 5h 9d", [2, 1, 3]) == []
    assert outs("2c 5h 9d", [1, 1, 3]) == ["Ann has no chips left, and is out."]
    assert outs("2c 2h 9d", [1, 1, 3]) == [
        "Ann has no chips left, and is out.",
        "Ben has no chips left, and is out.",
        "Cleo is the last one left, and wins.",
    ]


def test_judge_needs_the_decks_top_card_only_if_it_is_drawn():
    game = kit.ScrewYourNeighbor()
    assert game.judge(["2c", "5h"], declarations=["swap", "keep"]).pays == (0, 1)
    with pytest.raises(kit.TableError, match="needs the top card of the deck"):
        game.judge(["2c", "5h"], declarations=["keep", "swap"])


def test_notes_count_the_chips_left():
    play = table("2c 9d", stacks=[1, 2])
    assert play.game.notes(play.table).captions == {0: "1 chip left", 1: "2 chips left"}
