"""The Betting sheet, in a game that is nothing but betting: the highest card wins."""

import pytest

import kit
from tests.kit.stacking import after, checked_down, deal, story


class HighCard(kit.PokerGame):
    rules = kit.RuleSheet("High Card", play="Take a card, bet twice, and show.")
    hand_size = 1

    def hand(self, dealer):
        self.antes(dealer)
        dealer.deal(1)
        for _ in range(2):
            dealer.tell(self.rules.play, "A round begins.")
            yield from self.betting_round(dealer)
        self.showdown(dealer)

    def claim(self, table, seat):
        return kit.Claim(table.cards(seat)[0].rank, "a card")


def table(*stacks, cards="As Ks Qs Js Ts 9s", ante=0, deals=None, **rules):
    hands = cards.split()[: len(stacks)]
    return deal(HighCard(ante=ante, **rules), hands, stacks=stacks, deals=deals)


def sizes(play):
    return play.decision.sizes[0], play.decision.sizes[-1]


def may_only_call(play):
    return play.decision.options == ("call", "fold") and not play.decision.sizes


def test_the_default_is_100_chips_an_ante_of_1_and_bets_of_2():
    play = HighCard().start(3, seed=1)
    assert (play.chips, play.pot) == ((99, 99, 99), 3)
    assert play.decision.options == ("check", "fold", "bet 2")
    facing = play.choose("bet 2").decision
    assert (facing.seat, facing.options, facing.to_call) == (1, ("call", "fold", "raise 4"), 2)
    assert play.decision.question == "Staying in is free."
    assert facing.question == "It costs 2 chips to stay in."


def test_the_stack_the_ante_and_the_bet_are_house_rules():
    play = HighCard(stack=20, ante=3, bet=5).start(2, seed=1)
    assert (play.chips, play.decision.options[-1]) == ((17, 17), "bet 5")


def test_fixed_limit_allows_three_raises_in_each_round():
    play = after(table(100, 100), "bet 2, raise 4, raise 6, raise 8")
    assert may_only_call(play)
    assert may_only_call(after(play, "call, bet 2, raise 4, raise 6, raise 8"))


@pytest.mark.parametrize("limit", ["pot", "none"])
def test_the_other_limits_have_no_cap(limit):
    assert after(table(100, 100, limit=limit), "bet 2, raise 4, raise 6, raise 8").decision.sizes


def test_a_pot_sized_raise_counts_the_call():
    play = table(100, 100, 100, ante=2, limit="pot")
    assert sizes(play) == (2, 6)
    assert sizes(play.choose("bet 6")) == (12, 24)
    assert sizes(after(play, "bet 6, raise 24")) == (42, 84)
    assert sizes(table(100, 100, ante=1, bet=5, limit="pot")) == (5, 5)


def test_no_limit_runs_from_the_last_raise_to_the_whole_stack():
    play = table(100, 80, 100, ante=4, limit="none")
    assert play.decision.options == ("check", "fold", "bet 2", "bet 6", "bet 12", "bet 96")
    raised = play.choose("bet 7")
    assert raised.decision.options[2:] == ("raise 14", "raise 20", "raise 33", "raise 76")
    assert sizes(raised.choose("raise 17")) == (27, 96)


def test_a_player_may_check_and_then_raise():
    assert after(table(100, 100), "check, bet 2").decision.options[-1] == "raise 4"


def test_the_last_player_in_takes_the_pot_without_showing():
    play = after(table(100, 100, 100, ante=1), "bet 2, raise 4, fold, fold")
    assert (play.decision, play.chips, play.table.face_up) == (None, (97, 104, 99), frozenset())
    assert story(play)[-6:] == [
        "Ann bets 2. (Betting rule 1)",
        "Ben raises to 4. (Betting rule 1)",
        "Cleo folds. (Betting rule 1)",
        "Ann folds. (Betting rule 1)",
        "Ben takes back 2 chips that nobody matched. (Betting rule 2)",
        "Ben wins the pot unopposed, and takes 7 chips. (Betting rule 2)",
    ]
    assert [step.table.seats[1].bet for step in play.steps[-3:]] == [4, 2, 0]


def test_an_uncalled_bet_goes_back():
    play = after(table(100, 30, cards="2s As", limit="none"), "bet 50, call")
    assert "Ben calls 30 and is all-in. (Betting rule 3)" in story(play)
    assert "Ann takes back 20 chips that nobody matched. (Betting rule 2)" in story(play)
    assert play.chips == (70, 60)


def test_an_all_in_wins_from_each_opponent_only_what_it_put_in():
    play = after(table(10, 25, 40, 100, limit="none"), "bet 10, raise 25, raise 40, call")
    assert play.chips == (40, 45, 30, 60)
    assert [line for line in story(play) if " holds " in line] == [
        "The main pot holds 40 chips, and anyone still in can win it. (Betting rule 3)",
        "The side pot holds 45 chips, and only Ben, Cleo and Dev can win it. (Betting rule 3)",
        "The second side pot holds 30 chips, and only Cleo and Dev can win it. (Betting rule 3)",
    ]


def test_each_pot_is_won_by_name_and_no_hand_is_read_out_twice():
    play = after(table(10, 25, 40, 100, limit="none"), "bet 10, raise 25, raise 40, call")
    prizes = [step.facts["prize"] for step in play.steps if step.kind == "win"]
    assert prizes == ["the main pot", "the side pot", "the second side pot"]
    claims = [step.text for step in play.steps if step.kind == "claim"]
    assert all(" has " in claim for claim in claims[:4])
    again = ["Ben", "Cleo", "Dev", "Cleo", "Dev"]  # still steps, because a link counts them
    assert claims[4:] == [f"The same hand counts for {name}." for name in again]


def test_a_folded_players_chips_stay_in_the_pots_that_they_reached():
    play = after(table(10, 100, 100, limit="none"), "bet 10, raise 20, call, fold")
    assert play.chips == (30, 80, 100)


def test_a_tied_side_pot_is_split_by_itself():
    play = after(table(10, 40, 40, cards="As Kh Kd", limit="none"), "bet 10, raise 40, call")
    assert play.chips == (30, 30, 30)


def test_a_short_ante_makes_a_side_pot():
    play = checked_down(table(2, 5, 100, 100, ante=5))
    assert story(play)[:3] == [
        "Ann antes 2 chips and is all-in. (Betting rule 3)",
        "Ben antes 5 chips and is all-in. (Betting rule 3)",
        "Everyone else antes 5 chips to start the pot. (Betting rule 1)",
    ]
    assert play.chips == (8, 9, 95, 95)
    heads_up = table(2, 100, ante=5)
    assert heads_up.chips == (4, 98) and not any(s.table.seats[1].bet for s in heads_up.steps)
    assert story(table(9, 9))[0] == "This table has no ante. (Betting rule 1)"


def test_a_short_all_in_does_not_reopen_the_betting():
    play = after(table(100, 100, 26, limit="none"), "bet 20, call, raise 26")
    assert may_only_call(play) and may_only_call(play.choose("call"))


def test_a_player_who_has_not_acted_may_raise_a_short_all_in():
    assert sizes(after(table(100, 26, 100, limit="none"), "bet 20, raise 26")) == (46, 100)


def test_a_check_counts_as_acting():
    assert may_only_call(after(table(100, 3, 100, limit="none", bet=10), "check, bet 3, call"))


def test_short_all_ins_add_up():
    play = after(table(100, 26, 40, 100, limit="none"), "bet 20, raise 26, raise 40, call")
    assert (play.decision.seat, sizes(play)) == (0, (60, 100))
    play = after(table(100, 26, 39, 100, limit="none"), "bet 20, raise 26, raise 39, call")
    assert may_only_call(play)


def test_half_a_raise_reopens_fixed_limit():
    assert may_only_call(after(table(100, 100, 14, bet=10), "bet 10, call, raise 14"))
    assert sizes(after(table(100, 100, 15, bet=10), "bet 10, call, raise 15")) == (25, 25)


def test_only_half_a_raise_or_more_counts_towards_the_cap():
    small = after(table(100, 14, 100, bet=10), "bet 10, raise 14, raise 24, raise 34")
    assert sizes(small) == (44, 44) and may_only_call(small.choose("raise 44"))
    assert may_only_call(after(table(100, 15, 100, bet=10), "bet 10, raise 15, raise 25, raise 35"))
    opening = after(table(5, 100, 100, bet=10), "bet 5, raise 15, raise 25, raise 35")
    assert may_only_call(opening)


def test_nobody_raises_with_too_few_chips_or_against_too_few():
    assert may_only_call(table(100, 2, 100).choose("bet 2"))
    assert may_only_call(table(2, 100).choose("bet 2"))
    assert may_only_call(after(table(10, 100, 10, limit="none"), "bet 10"))
    assert sizes(after(table(10, 100, 11, limit="none"), "bet 10")) == (20, 100)


def test_a_single_chip_must_be_called_and_can_be_bet_against():
    assert after(table(100, 1), "check, bet 1").decision.to_call == 1
    assert table(100, 1).decision.seat == 0
    all_in = after(table(100, 1), "check, bet 1").steps[-1]
    assert (all_in.actor, all_in.action, all_in.rule.number) == (1, "bet 1", 3)


def test_the_last_player_with_chips_is_not_asked_to_bet():
    assert after(table(2, 100), "bet 2, call").decision is None


def test_bets_and_words_are_cleared_between_rounds():
    play = after(table(100, 100), "bet 2, call")
    assert [(seat.bet, seat.said) for seat in play.steps[-2].table.seats] == [
        (2, "bet 2"),
        (2, "call"),
    ]
    assert [(seat.bet, seat.staked, seat.said) for seat in play.table.seats] == [(0, 2, "")] * 2


def test_odd_chips_go_one_each_from_the_dealers_left():
    verdict = HighCard().judge(["2c", "As", "Ah", "Ad"], pot=23)
    assert verdict.wins == (0, 8, 8, 7)
    assert "take 5 and 4 chips" in HighCard().judge(["As", "Ah"], pot=9).explanation
    assert "take 8, 8 and 7 chips, since odd chips go from the dealer's left" in verdict.explanation


def test_chips_that_no_stake_accounts_for_join_the_main_pot():
    class WithFee(HighCard):
        def antes(self, dealer):
            dealer.collect(2, 7)
            super().antes(dealer)

    play = checked_down(deal(WithFee(ante=2), ["As", "Ks", "Qs"], stacks=[1, 20, 20]))
    assert play.chips == (10, 20, 11)


def test_an_evening_carries_the_chips_and_moves_the_deal():
    play = after(table(100, 100, 100, ante=1, deals=3), "fold, fold")
    assert (play.table.dealer, play.decision.seat, play.chips) == (0, 1, (98, 98, 101))
    assert "Hand 2 begins, and Ann deals. (Table rule 2)" in story(play)
    play = after(play, "fold, fold, fold, fold")
    assert (play.table.hand_number, play.decision, play.chips) == (3, None, (100, 100, 100))


def test_a_player_with_no_chips_sits_out_until_too_few_are_left():
    play = after(table(1, 9, 9, cards="2s As Ks", ante=1, deals=5), "check, check, check, check")
    assert "Ann has no chips left, and sits out. (Table rule 3)" in story(play)
    assert (play.table.dealer, play.table.order, play.table.cards(0)) == (1, [2, 1], ())
    over = table(1, 9, cards="2s As", ante=1, deals=5)
    assert (over.chips, over.decision, over.table.hand_number) == ((0, 10), None, 1)
    assert story(over)[-1].startswith("The players with chips can't make up a table")


def test_the_last_player_in_needs_no_cards_to_be_judged():
    assert HighCard().judge(["??", ""], declarations=["in", "fold"], pot=9).wins == (9, 0)
