import pytest

import kit
from kit.engine.cards import DECK
from tests.kit.stacking import after, checked_down, deal, openers, sight, spelled, story

HANDS = ["Ac Ad 3c 4c 4d", "Kc Qc 3d 5c 6c", "7h 5h 5d 6h 6d"]
CENTRE = "2s 3s 4s 5s 6s 8s 9s"
QUICK = "2c 2d 2h 3h 3d"  # out on the second card


def table(hands=HANDS, centre=CENTRE, stacks=None):
    return deal(kit.Bingo(), hands, centre, stacks=stacks)


def test_five_private_cards_each_and_seven_in_the_centre_turned_one_at_a_time():
    play = table()
    assert sight(play, 0) == [HANDS[0], *["?? ?? ?? ?? ??"] * 2]
    assert spelled(play.view(0, 1).table.board) == "?? ?? ?? ?? ?? ?? ??"
    assert spelled(play.view(0).table.board) == "2s ?? ?? ?? ?? ?? ??"


def test_every_card_of_the_rank_is_discarded_face_up():
    play = after(table(), "check, check, check, check, check, check")
    assert [spelled(seat.discards) for seat in play.view(2).table.seats] == ["3c 4c 4d", "3d", ""]
    assert sight(play, 0)[0] == "Ac Ad"
    assert story(play)[-2:] == [
        "4♠ turns up: fours are dead. (Bingo rule 2)",
        "Ann throws away 4♣ 4♦. (Bingo rule 2)",
    ]


def test_a_dead_rank_is_replaced_from_the_deck_until_a_new_one_shows():
    play = checked_down(table(centre="2s 2h 4s 5s 6s 8s 9s  2d 2c Js"))
    assert (spelled(play.table.board), spelled(play.table.spent)) == (
        "2s Js 4s 5s 6s 8s 9s",
        "2h 2d 2c",
    )
    assert "2♦ turns up, but twos are already dead. (Bingo rule 3)" in story(play)
    assert len(openers(play)) == 7


def test_a_replacement_can_kill_the_rank_of_a_centre_card_that_is_still_to_come():
    play = checked_down(table(centre="2s 2h 4s 5s 6s 8s 9s  9h Js"))
    assert spelled(play.table.board) == "2s 9h 4s 5s 6s 8s Js"


def test_eight_rounds_each_open_one_seat_further_on():
    play = checked_down(table())
    assert (len(openers(play)), play.decision.options) == (7, ("high", "low", "pig"))
    play = checked_down(after(play, "high, high, low"))
    assert (openers(play), play.decision) == ([0, 1, 2, 0, 1, 2, 0, 1], None)


def test_a_round_opens_with_the_next_player_who_can_bet():
    assert openers(checked_down(table(stacks=[9, 1, 9]))) == [0, 2, 2, 0, 2, 2, 0]
    assert after(table(), "check, fold, check").decision.seat == 2


def test_the_first_out_of_cards_wins_at_once_and_nobody_shows():
    play = after(table(["Ac Ad 3c 4c 4d", QUICK]), "check, check")
    assert (play.decision, play.chips) == (None, (99, 101))
    assert sight(play, 1)[0] == "?? ?? ?? ??"
    assert story(play)[-2:] == [
        "Ben runs out of cards on the threes: bingo! (Bingo rule 5)",
        "Ben wins the pot, and takes 2 chips. (Bingo rule 5)",
    ]


def test_running_out_on_the_seventh_rank_needs_no_declaring():
    play = checked_down(table([HANDS[0], "2c 5d 9h 9d 8d"]))
    assert (play.decision, play.chips, len(openers(play))) == (None, (99, 101), 6)


def test_players_who_run_out_together_share():
    play = checked_down(table(["2c 2d 3c 4c 4d", "2h 3h 3d 4h 5s", HANDS[2]], "2s 3s 5c 4s"))
    assert play.chips == (101, 100, 99)
    assert "Ann and Ben run out of cards on the fours: bingo! (Bingo rule 5)" in story(play)


def test_a_player_who_folded_cannot_win_and_shows_nothing():
    play = after(table([HANDS[0], "Kc Qc Jd 5c 6c", QUICK]), "check, check, fold")
    assert (play.decision.seat, sight(play, 0)[2]) == (1, "?? ??")


def test_the_others_play_on_for_a_side_pot_that_the_winner_is_not_in():
    hands = [QUICK, HANDS[0], "Kc Qc Jd 5c 6c", HANDS[2]]
    play = after(table(hands, stacks=[2, 20, 20, 1]), "bet 1, raise 3, call")
    assert (play.chips, play.pot, play.table.live) == ((7, 16, 16, 0), 4, [1, 2])
    assert story(play)[-1] == "The others play on for the side pot. (Bingo rule 5)"
    play = checked_down(after(checked_down(play), "low, high"))
    assert play.chips == (7, 18, 18, 0)
    assert "the low half of the second side pot" in story(play)[-1]


def test_a_side_pot_that_one_player_is_left_in_is_theirs():
    hands = [QUICK, HANDS[0], "Kc Qc Jd 5c 6c"]
    play = table(hands, "2s 4s 3s", stacks=[1, 20, 20])
    assert after(play, "bet 2, call, fold").chips == (3, 17, 21)


def test_pots_that_are_played_on_for_are_still_called_side_pots():
    hands = [QUICK, HANDS[0], "Kc Qc Jd 5c 6c", HANDS[2]]
    play = after(table(hands, stacks=[1, 3, 20, 20]), "bet 2, raise 4, call")
    play = checked_down(after(checked_down(play), "low, high, low"))
    pots = [line.split(" holds")[0] for line in story(play) if " holds " in line]
    assert pots == ["The main pot", "The side pot", "The second side pot"]


def test_a_hand_is_the_sum_of_what_is_left_with_aces_high_or_low():
    hands = ["Ac Kd 7c Td 2c", "Jc Qd 3c 4c 4d"]
    verdict = kit.Bingo().judge(hands, CENTRE, ["pig", "low"])
    assert [step.text for step in verdict.steps[:3]] == [
        "Ann goes high with a total of 38 (A♣, K♦, 7♣ and 10♦ count 11 + 10 + 7 + 10).",
        "Ann goes low with a total of 28 (A♣, K♦, 7♣ and 10♦ count 1 + 10 + 7 + 10).",
        "Ben goes low with a total of 20 (J♣ and Q♦ count 10 + 10).",
    ]
    assert verdict.wins == (0, 100)
    one_card = kit.Bingo().judge([hands[0], "Jc 2d 3c 4c 4d"], CENTRE, ["high", "low"])
    assert one_card.steps[1].text == "Ben goes low with a total of 10."


def test_if_the_deck_runs_out_the_place_stays_empty_and_has_no_betting():
    dead = [card for card in DECK if card.rank < 4]  # 16 cards, of which three lie in the centre
    centre = [*dead[::4], dead[1], *DECK[16:24:4]]
    rest = [card for card in dead if card not in centre]
    held = [card for card in DECK[::-1] if card not in centre + rest]
    play = checked_down(kit.Bingo().start(7, deck=[*held, rest.pop(), *centre, *rest]))
    assert "The deck has run out, so that place stays empty. (Bingo rule 8)" in story(play)
    assert (len(play.table.board), play.table.gaps, len(openers(play))) == (6, (4,), 6)
    play = checked_down(after(play, ", ".join(["high"] * 7)))
    assert openers(play) == [0, 1, 2, 3, 4, 5, 6]

    seats = play.table.seats
    hands, board = [s.cards + s.discards for s in seats], play.table.board + play.table.spent
    assert kit.Bingo().judge(hands, board, ["high"] * 7, 7).wins == play.verdicts[0].wins


def test_an_early_win_is_judged_without_declarations_or_the_rest_of_the_board():
    verdict = kit.Bingo().judge([HANDS[0], QUICK], "2s 9s 9h 3s Ks")
    assert (verdict.wins, spelled(verdict.table.board)) == ((0, 100), "2s 9s 3s")
    assert [spelled(seat.discards) for seat in verdict.table.seats] == ["3c", QUICK]


@pytest.mark.parametrize(
    ("board", "declarations", "message"),
    [
        (CENTRE, None, "Ann needs a declaration: high, low or pig."),
        ("2s 3s 2h 4s 5s 6s 8s", ["high"] * 3, "7 different ranks on the board, as nobody"),
        (CENTRE + " Ts", ["high"] * 3, "7 different ranks at most"),
        ("", ["high"] * 3, "needs the whole board"),
    ],
)
def test_judge_refuses_an_unfinished_table(board, declarations, message):
    with pytest.raises(kit.TableError, match=message):
        kit.Bingo().judge(HANDS, board, declarations)


def test_notes_give_dead_ranks_and_the_totals_that_a_seat_can_see():
    play = after(table(), "check, check, check")
    notes = [play.game.notes(play.view(seat).table) for seat in (0, 1)]
    assert [note.captions for note in notes] == [{0: "total 10 or 30"}, {1: "total 31"}]
    assert notes[0].dead_ranks == play.game.notes(play.table).dead_ranks == (0, 1)
