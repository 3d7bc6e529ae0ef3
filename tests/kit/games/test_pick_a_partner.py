from fractions import Fraction

import pytest

import kit
from tests.kit.stacking import after, checked_down, deal, openers, sight, spelled, story

HANDS = ["As Ah 2c 3d 9c", "Kd Kc 4c 5d 8h", "Ad Ac 2d 6s Th", "Kh Qs Qd 4h 8s"]
SHOWN = "show As, show Kd, show Ad, show Kh"
KEPT = "keep Ah, keep 2c, keep Ac, keep Kc, keep Qs, keep Qd"
TWINS = ["As Ks 2c 3d 9c", "Ah Kh 2h 3h 9d", "Ad Kd Qd 4c 5d", "Ac Kc Qc 4h 5s"]
TEAMS = [(0, 2), (1, 3)]


def table(hands=HANDS, stacks=None):
    return deal(kit.PickAPartner(), hands, stacks=stacks)


def teamed_up(stacks=None):
    """Ann and Cleo with four aces, against Ben and Dev with a full house."""
    return after(table(stacks=stacks), f"{SHOWN}, pick Cleo, {KEPT}")


def judge(hands, declarations, pot, teams=TEAMS):
    return kit.PickAPartner().judge(hands, "", declarations.split(), pot, teams=teams)


def test_everyone_picks_one_of_five_private_cards_and_they_are_shown_together():
    assert table().decision.options == tuple(f"show {card}" for card in HANDS[0].split())
    play = after(table(), "show 2c, show Kd, show Ad")
    assert play.view(3) == after(table(), "show As, show 8h, show Th").view(3)
    assert [hand[:5] for hand in sight(play.choose("show 4h"), 1)] == [
        "2c ??",
        "Kd Kc",
        "Ad ??",
        "4h ??",
    ]


@pytest.mark.parametrize(
    ("shown", "picker"),
    [("2c, Kd, Ad, Kh", 2), ("2c, Kd, Th, Kh", 1), ("2c, 8h, 6s, 8s", 1), ("2c, 4c, 2d, 8s", 3)],
)
def test_the_highest_card_picks_anyone_and_ties_go_to_the_dealers_left(shown, picker):
    decision = after(table(), shown).decision
    assert (decision.seat, sorted(decision.seats)) == (picker, sorted({0, 1, 2, 3} - {picker}))


def test_the_highest_card_without_a_partner_picks_next():
    play = table([*HANDS, "Jc Jd 7c 7d 6c", "Js Jh 7s 7h 6d"])
    play = after(play, "As, Kd, 2d, 4h, 7c, Js, pick Ben")
    assert story(play)[-1] == (
        "Ann has the highest card left, A♠, and picks Ben. (Pick a Partner rule 2)"
    )
    assert play.steps[-1].spotlight.seats == (0, 1)
    assert (play.decision.seat, play.decision.options) == (5, ("pick Cleo", "pick Dev", "pick Eve"))
    play = play.choose("pick Cleo")
    assert play.table.teams == [(0, 1), (2, 5), (3, 4)]
    assert "Eve and Dev are left, so they are partners. (Pick a Partner rule 2)" in story(play)


def test_both_partners_see_the_pool_and_the_picker_keeps_three():
    play = after(table(), f"{SHOWN}, pick Cleo")
    pools = [spelled(play.view(seat).table.board) for seat in range(4)]
    assert pools == ["Ac Ah Th 9c 6s 3d 2c 2d", "?? ?? ?? ?? ?? ?? ?? ??"] * 2
    play = teamed_up()
    assert [move.seat for move in play.moves[-6:]] == [0, 0, 0, 1, 1, 1]
    assert sight(play, 2) == ["As Ah 2c Ac", "Kd ?? ?? ??", "Ad", "Kh"]
    assert len(play.table.spent) == 10


def test_a_card_cannot_be_kept_twice():
    play = after(table(), f"{SHOWN}, pick Cleo, keep Ah")
    assert len(play.decision.options) == 7 and "keep Ah" not in play.decision.options
    assert play.view(2).steps[-1].text == "Ann keeps a card to turn up first: A♥."
    assert play.view(1).steps[-1].text == "Ann keeps a card to turn up first."


def test_each_of_three_rounds_opens_on_the_dealers_left_and_turns_a_card_in_the_order_kept():
    play, seen = teamed_up(), []
    while play.decision:
        play = after(play, "check, check, check, check")
        seen.append(sight(play, 1)[0])
    assert seen == ["As Ah ?? ??", "As Ah 2c ??", "As Ah 2c Ac"]
    assert (openers(play), play.chips) == ([0, 0, 0], (101, 99, 101, 99))


def test_the_three_that_were_kept_play_even_if_better_ones_were_put_away():
    play = after(table(), f"{SHOWN}, pick Cleo, 2c, 6s, 9c, Kc, Qs, Qd")
    assert checked_down(play).chips == (99, 101, 99, 101)


def test_players_bet_singly_and_a_lone_partner_plays_the_whole_hand_and_keeps_it_all():
    play = checked_down(after(teamed_up(), "fold, bet 2, call, call"))
    assert play.chips == (99, 97, 107, 97)
    assert "Ann folded, so Cleo doesn't have to share. (Pick a Partner rule 5)" in story(play)


def test_the_last_team_with_players_wins_at_once_without_showing():
    play = after(teamed_up(), "fold, bet 2, fold")
    assert (play.decision, play.chips) == (None, (99, 101, 99, 101))
    assert (sight(play, 0)[1], play.steps[-1].rule.number) == ("Kd ?? ?? ??", 6)


def test_a_team_that_has_folded_turns_nothing_up():
    play = table([*HANDS, "Jc Jd 7c 7d 6c", "Js Jh 7s 7h 6d"])
    play = after(play, f"{SHOWN}, Jc, Js, pick Cleo, pick Dev, {KEPT}, Jd, Jh, 7c")
    play = checked_down(after(play, "fold, check, fold"))
    assert sight(play, 5)[:2] == ["As ?? ?? ??", "Kd Kc Qs Qd"]


def test_an_all_in_partner_rolls_cards_and_shares_only_the_main_pot():
    play = checked_down(teamed_up(stacks=[1, 9, 9, 9]).choose("bet 2"))
    assert (sight(play, 1)[0], play.chips) == ("As Ah 2c Ac", (2, 6, 14, 6))


@pytest.mark.parametrize(
    ("declarations", "wins"),
    [
        ("in in in in", (4, 3, 3, 3)),
        ("in in in fold", (4, 6, 3, 0)),
        ("fold in in in", (0, 4, 6, 3)),
    ],
)
def test_tied_teams_split_first_and_then_partners_do(declarations, wins):
    verdict = judge(TWINS, declarations, 13)
    assert verdict.wins == wins
    assert sorted(verdict.shares)[-1] == Fraction(1, 2 if 0 in wins else 4)
    assert "'s team tie, so they split the pot." in verdict.explanation
    assert {verdict.reasons[n].rule.label for n in (2, -1)} == {"Pick a Partner rule 6"}


def test_a_kicker_can_decide_between_teams():
    hands = ["As Ks 2c 3d 9c", "Ah Kh 2h 3h 8d", "Ad Qd 7d 4c 6d", "Ac Jc 7c 4h 6s"]
    kicker = judge(hands, "in in in in", 4).steps[2]
    assert repr(kicker) == "The kicker decides: queen beats jack. (Hands rule 1)"


def test_judge_needs_a_folded_partners_cards_but_not_a_folded_teams():
    with pytest.raises(kit.TableError, match="all of Ann's cards"):
        judge(["", *HANDS[1:]], "fold in in in", 4)
    assert judge(["", "?? " * 5, "", HANDS[3]], "fold in fold in", 4).wins == (0, 2, 0, 2)


def test_notes_name_the_hand_of_a_team_that_a_seat_can_see():
    game = kit.PickAPartner()
    notes = game.notes(teamed_up().view(2).table)
    assert (notes.captions, notes.middle) == ({0: "four aces", 2: "four aces"}, "")
    assert game.notes(teamed_up().table).captions.keys() == {0, 1, 2, 3}
    pooling = game.notes(after(table(), f"{SHOWN}, pick Cleo").table)
    assert (pooling.captions, pooling.middle) == ({}, "the pool")
