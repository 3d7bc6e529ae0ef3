import pytest

import kit
from tests.kit.stacking import after, deal, sight, spelled, story

HANDS = ["As Ks Qs 2d", "8c 8h 3d 4c", "9c 9d 2c 3c"]
CROSS = "8d 5s Js 3h 8s"  # top, left, centre, right, bottom
WEAK_CORNERS, STRONG_CORNERS = "2h 4d Tc Kd", "Jh Jd Jc 6d"


def table(corners="", hands=HANDS, deals=None, **rules):
    return deal(kit.IronCross(**rules), hands, f"{CROSS} {corners}", deals=deals)


def judge(declarations, pot, board=CROSS, hands=HANDS, final=False, **rules):
    return kit.IronCross(**rules).judge(hands, board, declarations.split(), pot, final=final)


def test_everyone_antes_and_gets_four_private_cards_beside_a_cross_with_two_up():
    play = table()
    assert (play.chips, play.pot, table(ante=5).pot) == ((-1, -1, -1), 3, 15)
    assert sight(play, 1) == ["?? ?? ?? ??", HANDS[1], "?? ?? ?? ??"]
    assert spelled(play.view(1).table.board) == "8d 5s ?? ?? ??"
    assert play.game.layout.places[:5] == ((0, 1), (1, 0), (1, 1), (1, 2), (2, 1))


def test_each_declares_aloud_from_the_dealers_left_and_nobody_bets():
    play = table()
    assert play.decision.options == ("knowns", "unknowns", "row", "column", "fold")
    play = after(play, "row, fold")
    assert [seat.said for seat in play.view(2).table.seats] == ["row", "fold", ""]
    assert [seat.status for seat in play.table.seats] == ["in", "folded", "in"]
    assert play.steps[-2].spotlight.lines == ("row",)
    assert [move.seat for move in play.choose("knowns").moves] == [0, 1, 2]
    assert play.choose("knowns").decision is None


def test_the_dealer_may_not_fold_after_everyone_else_has():
    assert after(table(), "fold, fold").decision.options == ("knowns", "unknowns", "row", "column")
    assert "fold" in after(table(), "fold, row").decision.options
    assert "fold" in after(table(), "fold").decision.options


def test_the_cross_and_only_the_hands_still_in_are_turned_up():
    play = after(table(), "row, column, fold")
    assert sight(play, 0) == [*HANDS[:2], "?? ?? ?? ??"]
    assert spelled(play.view(2).board) == CROSS


@pytest.mark.parametrize(
    ("line", "five"),
    [
        ("knowns", "As Ks 9c 5d 4h"),
        ("unknowns", "Qs Js Ts 9c 5d"),
        ("row", "Ks Qs Js 9c 5d"),
        ("column", "As Qs Ts 9c 5d"),
    ],
)
def test_a_hand_is_the_best_five_of_four_cards_and_the_declared_ones(line, five):
    verdict = judge(f"{line} row fold", 1, "As Ks Qs Js Ts", ["9c 5d 4h 2c", "2d 3d 4d 6c", ""])
    assert spelled(verdict.steps[0].spotlight.cards) == five


def test_any_mix_will_do_even_all_four_private_cards():
    hands = ["9c 9d 9h 9s", "8c 8h 3d 4c"]
    assert judge("row column", 2, hands=hands).wins == (2, 0)


def test_losers_match_the_pot_and_their_payments_are_the_next_pot_with_no_ante():
    play = after(table(deals=3), "row, column, knowns")
    assert (play.chips, play.pot, play.table.hand_number) == ((-4, 2, -4), 6, 2)
    assert "The pot already holds 6 chips, so nobody antes. (Iron Cross rule 4)" in story(play)
    assert (play.table.dealer, play.decision.seat) == (0, 1)


def test_a_fold_pays_nothing():
    assert after(table(), "row, column, fold").chips == (-4, 2, -1)


def test_the_cap_is_the_ante_times_the_players_folded_or_not():
    assert judge("row column fold", 40, cap=True, ante=2).pays == (6, 0, 0)
    assert judge("row column fold", 40, cap=True, ante=2).wins == (0, 40, 0)
    assert judge("row column fold", 5, cap=True, ante=2).pays == (5, 0, 0)
    assert judge("row column fold", 40, ante=2).pays == (40, 0, 0)
    assert repr(judge("row column fold", 40, cap=True).steps[-1]) == (
        "Ann pays 3 chips into the next pot, which is the cap. (Iron Cross rule 5)"
    )
    assert judge("row column fold", 3, cap=True).steps[-1].rule.number == 4


def test_beating_the_board_takes_the_pot_and_everyone_else_antes():
    play = after(table(WEAK_CORNERS, deals=3, ante=2), "fold, column, fold")
    assert (play.chips, play.pot) == ((-4, 4, -4), 4)
    assert {
        "Ben plays alone against the pot, so four cards fill the corners. (Iron Cross rule 6)",
        "The board has a pair of eights (8♦ 8♠ K♦ J♠ 10♣). (Iron Cross rule 6)",
        "Ben wins the pot with four eights, and takes 6 chips. (Iron Cross rule 6)",
        "Ben beat the board, so everyone else antes 2 chips. (Iron Cross rule 6)",
    } <= set(story(play))


def test_losing_to_the_board_adds_to_the_pot():
    play = after(table(STRONG_CORNERS), "fold, column, fold")
    assert (play.chips, play.pot) == ((-1, -4, -1), 6)
    assert spelled(play.view(0).board) == f"{CROSS} {STRONG_CORNERS}"
    assert story(play)[-2:] == [
        "The board wins, so the pot stays. (Iron Cross rule 6)",
        "Ben pays 3 chips to match the pot. (Iron Cross rule 6)",
    ]
    assert judge("fold column fold", 9, "Jh 8d Jd 5s Js 3h Jc 8s 6d", cap=True).pays == (0, 3, 0)


def test_a_kicker_can_decide_against_the_board_and_a_tie_is_no_win():
    board = "2h 8d 4d / 5s Js 3h / Tc 8s Kd"
    won = judge("column fold", 4, board, ["Ah Kh 9c 2c", ""])
    assert (won.wins, won.steps[2].text) == ((4, 0), "The kicker decides: ace beats king.")
    lost = judge("column fold", 4, board, ["Qh 7h 9c 2c", ""])
    assert (lost.pays, lost.steps[2].text) == ((4, 0), "The kicker decides: king beats queen.")
    assert lost.steps[2].rule.label == "Hands rule 1"
    assert lost.steps[1].spotlight == lost.steps[2].spotlight == lost.steps[3].spotlight
    tied = judge("column fold", 4, board, ["Kh Th 6c 2c", ""])
    assert tied.steps[2].text == "That is a tie, and a tie doesn't beat the board."
    assert (tied.wins, tied.pays, tied.steps[2].rule.number) == ((0, 0), (4, 0), 8)


def test_in_the_final_hand_losers_pay_half_rounded_up_to_the_winner():
    play = after(table(deals=1), "row, column, knowns")
    assert (play.chips, play.pot, play.decision) == ((-3, 6, -3), 0, None)
    assert story(play)[0] == "The final hand begins, and Cleo deals. (Table rule 2)"
    assert story(play)[-2:] == [
        "Ann and Cleo each pay 2 chips for losing, half the usual. (Iron Cross rule 7)",
        "Ben wins the pot and the payments with four eights, and takes 7 chips. "
        "(Iron Cross rule 7)",
    ]
    assert judge("row column fold", 10, final=True).pays == (5, 0, 0)
    assert judge("row column fold", 40, final=True, cap=True).wins == (0, 42, 0)


def test_only_the_last_hand_of_an_evening_is_final():
    play = table(deals=3).finish(lambda view: "row")
    assert [verdict.table.final for verdict in play.verdicts] == [False, False, True]
    assert not table().table.final


def test_tied_winners_share_and_if_nobody_pays_everyone_antes():
    hands = ["As Ad Kc 2h", "Ah Ac Kd 2c", "9c 9d 4c 4d"]
    play = after(table(hands=hands, deals=3), "knowns, knowns, fold")
    assert (play.verdicts[0].wins, play.verdicts[0].pays) == ((2, 1, 0), (0, 0, 0))
    assert play.verdicts[0].reasons[-1].rule.label == "Iron Cross rule 8"
    assert (play.chips, play.pot) == ((0, -1, -2), 3)
    assert after(table(hands=hands, deals=1), "knowns, knowns, fold").chips == (1, 0, -1)


def test_a_final_hand_lost_to_the_board_is_paid_in_full_and_followed_by_another():
    play = after(table(STRONG_CORNERS, deals=1), "fold, column, fold")
    assert (play.chips, play.pot) == ((-1, -4, -1), 6)
    assert (play.table.hand_number, play.table.final) == (2, True)
    assert "The board won the final hand, so there is one more. (Iron Cross rule 9)" in story(play)
    assert after(table(WEAK_CORNERS, deals=1), "fold, column, fold").decision is None


def test_judge_wants_the_corners_exactly_when_one_player_is_in():
    with pytest.raises(kit.TableError, match="needs all 9 board cards when one player is in"):
        judge("row fold fold", 3)
    with pytest.raises(kit.TableError, match="Corners are dealt only when one player is in"):
        judge("row row fold", 3, "2h 8d 4d 5s Js 3h Tc 8s Kd")


def test_the_pot_that_judge_assumes_is_the_antes():
    assert judge("row column fold", None, ante=2).wins == (0, 6, 0)


def test_hands_are_named_once_they_are_turned_up():
    play = after(table(), "row, column")
    assert play.game.notes(play.table).captions == {}
    captions = play.game.notes(play.choose("fold").view(2).table).captions
    assert captions == {0: "a flush, ace high", 1: "four eights"}
