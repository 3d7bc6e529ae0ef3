"""Positions in which it is known what the coach ought to say."""

from dataclasses import replace

import numpy as np
import pytest

import kit
from kit.coach.advice import explain
from kit.coach.hand_reasons import any_of
from kit.coach.reasons import one_in, share_in_words
from kit.coach.strategy import Turn
from kit.coach.weighing import Forecast, Outcome, Read, Weighing
from kit.engine.cards import DECK, read_cards
from tests.kit.coach.reasons.hearing import advice_for, figures
from tests.kit.stacking import after, checked_down, deal

OTHERS = ["6s 6h 6d 6c", "8s 8h 8d 8c"]
REDS, BLACKS = "Kh Qh Jh Th Kd", "Ks Qs Js Ts Kc"


def explained(play, reads=None, **outcomes):
    """The words for a forecast that is given: each choice's chance, chips and so on."""
    view = play.view(play.decision.seat)

    def outcome(choice):
        given = outcomes.get(choice.split()[0], (0, 0 if choice == "fold" else -9))
        return Outcome(*(np.array([float(it)]) for it in given))

    forecast = Forecast(outcome, np.ones(1), "", reads or {})
    return explain(Turn.of(view), Weighing(view.decision, forecast, ""))


def told(play, reads=None, **outcomes):
    why, _, reasons = explained(play, reads, **outcomes)
    return why, *(reason.text for reason in reasons)


def evening(game, players, hands, *bots):
    """The start of a later hand, after each seat has made the first of its choices that it can."""
    play = game.start(players, seed=1, deals=hands + 1)
    while play.table.hand_number <= hands:
        wanted, options = bots[play.decision.seat].split(), play.decision.options
        play = play.choose(next(it for w in wanted for it in options if it.startswith(w)))
    return play


def until_turn_of(seat, play, choice=0):
    while play.decision.seat != seat:
        play = play.choose(play.decision.options[choice])
    return play


class TestWords:
    def test_a_chance_is_heard_as_what_it_is(self):
        for chance in np.linspace(0, 1, 401):
            for words in (
                one_in(chance),
                one_in(chance, "time", exact=True),
                share_in_words(chance),
            ):
                ((least, most),) = figures(words)
                assert least <= chance <= most

    def test_only_an_exact_figure_goes_without_about(self):
        assert one_in(1 / 6, "chance", exact=True) == "1 chance in 6"
        assert (one_in(1 / 6), share_in_words(0.5, exact=True)) == ("about 1 in 6", "half the pot")

    def test_outs_are_named_by_rank_and_suit_alone(self):
        outs = [card for card in DECK if card.rank == 10 or card.suit == 1]
        assert any_of(outs, DECK) == "any queen or heart"
        assert any_of(read_cards("9h"), DECK) == "any card that makes a straight flush"


class TestTheSum:
    @pytest.fixture
    def facing(self):
        """A call of 2, for a pot of 10."""
        game = kit.CrissCross(ante=4)
        return deal(game, ["2s 3s 4d Jc", "9h 9d Kc 5s"]).choose("bet 2")

    def test_a_call(self, facing):
        why, *_, the_sum = told(facing, call=(0.34, 2))
        assert why.startswith("Call: your pair of nines, with 8 cards to improve it, ")
        assert the_sum == (
            "Calling 2 to win 10 needs 1 chance in 6. You have about 1 in 3, which is enough."
        )

    @pytest.mark.parametrize(
        ("chance", "chips", "way"), [(0.16, -0.1, "less"), (0.17, 0.1, "more")]
    )
    def test_figures_that_round_alike_are_told_apart(self, facing, chance, chips, way):
        assert told(facing, call=(chance, chips))[3].endswith(f"You have a little {way} than that.")

    def test_later_rounds_can_tip_it_either_way(self, facing):
        why, *_, the_sum = told(facing, call=(0.25, -1, 0, 6))
        assert "now and more later" in why
        assert the_sum.endswith("about 6 chips more after this, so it is better to fold.")
        assert "the bets still to come should add" in told(facing, call=(0.1, 1, 0, 6))[3]

    def test_a_bluff_and_a_check_give_the_same_sum(self):
        play = deal(kit.CrissCross(ante=2), ["2s 3s 7d Jc", "9h 9d Kc 5s"])
        needs = "A bluff of 2 to win 4 needs Ben to fold 1 time in 3."
        why, *_, the_sum = told(play, check=(0.1, 0.4), bet=(0.52, 1, 0.5))
        assert why.startswith("Bet 2: your jack high") and "Ben should fold often enough" in why
        assert the_sum.startswith("If nobody folds, you have about 1 chance in 10.")
        assert the_sum.endswith(f"{needs} That should happen about 1 time in 2.")
        the_sum = told(play, check=(0.1, 0.4), bet=(0.2, -1, 0.1))[3]
        assert the_sum.startswith("Checking is free") and needs in the_sum

    def test_a_chance_that_counts_folds_is_not_set_against_a_call(self):
        play = deal(kit.CrissCross(), ["As Ah Ad Jc", "9h 9d Kc 5s"])
        called = told(play, check=(0.8, 1), bet=(0.8, 2))[3]
        assert called.startswith("If Ben calls, betting 2 needs 1 chance in 2")
        the_sum = told(play, check=(0.8, 1), bet=(0.9, 2, 0.5))[3]
        assert "needs" not in the_sum and "Ben should fold about 1 time in 2" in the_sum

    def test_a_short_stack_counts_only_what_it_can_win(self):
        play = deal(kit.CrissCross(limit="none"), OTHERS, stacks=[100, 11]).choose("bet 50")
        assert "Calling 10 to win 12 needs" in advice_for(play).reasons[2].text


class TestSureThings:
    def test_a_sure_half_is_half_the_pot(self):
        play = checked_down(deal(kit.RedAndBlack(), [REDS, BLACKS], "2d"))
        assert advice_for(play).why == "High: your total of +50 is sure to be the highest."
        why, *_, the_sum = told(after(play, "high, low, bet 2"), call=(0.5, 1))
        assert "with nobody else going low, is sure of half the pot" in why
        assert the_sum.endswith("You are sure of half the pot.") and "1 in 2" not in the_sum

    def test_a_lead_that_a_hidden_card_could_close_is_not_sure(self):
        play = checked_down(deal(kit.RedAndBlack(), ["Kh Qh Jh Th 9d", "2s Kd Qd Jd Td"], "2c"))
        assert "sure" not in told(play, high=(1, 2), low=(0.5, 1))[0]

    def test_the_best_hand_possible(self):
        game, square = kit.SlotMachine(wild=None), "Ah 2c 3s Kh 9d 4c Qh 5d 8s"
        for hand, is_sure in (("Jh Th 2d 3d", True), ("9h 8h 2d 3d", False)):
            play = deal(game, [hand, OTHERS[0]], square)
            while len(play.view(0).board) < 9:
                play = play.choose(play.decision.options[0])
            why = told(until_turn_of(0, play), check=(1, 4), bet=(1, 5))[0]
            assert ("is sure of the pot" in why) == is_sure

    def test_a_card_that_was_handed_over(self):
        advice = advice_for(kit.load("k1i1bC5kyQOhMdUx0liMHIJLKFuMRBbBRbACdv2vM"))
        assert advice.why == "Keep: you have just handed over a two, so your three is safe."
        assert advice.reasons[2].text.startswith("Keep, and you are sure not to pay.")
        assert set(advice.reasons[0].light.cards) == set(read_cards("2c 3s"))

    @pytest.mark.parametrize("ties_are_free", [False, True])
    def test_a_tie_is_safe_only_for_a_dealer_who_wins_ties(self, ties_are_free):
        game = kit.ScrewYourNeighbor(dealer_wins_ties=ties_are_free)
        advice = advice_for(after(deal(game, ["9s", "5s", "5d"]), "keep, swap"))
        assert ("your five is safe" in advice.why) == ties_are_free


class TestTheCards:
    def test_a_draw_is_lit_with_its_line(self):
        play = deal(kit.IronCross(), ["Qh 9h 4h 2c", *OTHERS], "Kh 7s")
        why, _, (cards, *_) = explained(play, column=(1, 1))
        assert why.startswith("Column: with the K♥ you have four cards to a flush")
        assert cards.text.endswith(
            "Any king, queen, nine, four, two or heart would improve it: 23 cards."
        )
        assert cards.light.lines == ("column",)
        assert set(cards.light.cards) >= set(read_cards("Qh 9h 4h Kh"))

    def test_a_raise_on_a_total_of_minus_five_says_why(self):
        play = kit.load("k1i1ZCcTRYhYmOoY4SVAuUAhlphKIRABjak24")
        advice = advice_for(play)
        assert "your total of −5" in advice.why
        assert "Ben shows the most, +10, and Dev the least, −4." in advice.reasons[1].text
        why = told(play, call=(0.26, 0.5), **{"raise": (0.33, 0.7)})[0]
        assert why.startswith("Raise to 4: your total of −5, which looks the lowest, ")

    def test_a_low_draw_needs_a_line_that_is_still_open(self):
        game = kit.SlotMachine(hi_lo=True, low_qualifier=8, wild=None)
        for square, draws in (
            ("3c Kd Kh Qd 4d 9s Js Td 9c", True),
            ("3c Kd Kh 4d Qd 9s Js", False),
        ):
            play = deal(game, ["As 2h Qs Qc", OTHERS[0]], square)
            while len(play.view(0).board) < 6:
                play = play.choose(play.decision.options[0])
            cards = advice_for(until_turn_of(0, play)).reasons[0]
            assert (
                "any eight, seven, six or five would complete your low: 16" in cards.text
            ) == draws

    def test_the_three_to_keep(self):
        hands = "Ah 9h 8h 7c 2c", "Kh 4h 3h 7d 2d", "Qs Qd 5c 6c 3s", "Js Jd 5d 6d 4s"
        play = after(deal(kit.PickAPartner(), hands), "show Ah, show Kh, show Qs, show Js")
        assert advice_for(play).why.startswith("Pick Ben: their K♥ matches the suit of your A♥")
        assert "a flush, ace high" in advice_for(play.choose("pick Ben")).why
        assert "a pair of sevens" in advice_for(after(play, "pick Ben, keep 7c")).why

    @pytest.mark.filterwarnings("ignore::kit.VariantWarning")
    def test_a_variant_with_its_own_scoring_is_not_told_its_parents(self):
        class Faces(kit.RedAndBlack):
            def half_claim(self, table, seat, half):
                return kit.Claim(sum(card.rank > 8 for card in table.cards(seat)), "faces")

        advice = advice_for(deal(Faces(), [REDS, BLACKS]))
        assert "your hand of K♥ Q♥" in advice.why and "total" not in advice.reasons[0].text
        assert "Ben shows Q♠." in advice.reasons[1].text


class TestIronCross:
    def test_first_to_act_is_given_the_break_even_sum(self):
        advice = advice_for(deal(kit.IronCross(), ["7s 5h 2c 3d", *OTHERS], "Kd 9s"))
        assert advice.why.startswith("Fold: your ")
        assert advice.why.endswith("risking 3 chips to win 3 needs 1 in 2.")
        assert "you pay 3 to match it. So you need 1 chance in 2." in advice.reasons[2].text
        assert "beat the board's best five of nine" in advice.reasons[1].text

    def test_the_final_hand_counts_the_losers_payments(self):
        play = deal(kit.IronCross(ante=2), [*OTHERS, "As Ah 2c 4s"], "Kd 9s", deals=1)
        the_sum = advice_for(after(play, "row, column")).reasons[2]
        assert "the pot and the losers' payments, about 12 in all" in the_sum.text
        assert "you pay half the usual, 3. So you need about 1 chance in 5." in the_sum.text

    def test_the_cap(self):
        view = deal(kit.IronCross(cap=True), ["4h 4d 2c Js", *OTHERS], "Kd 9s").view(0)
        advice = kit.advise(replace(view, table=view.table._replace(pot=42)))
        assert "you risk only 3 to win 42" in advice.why
        assert "you pay 3, which is the cap. So you need 1 chance in 15." in advice.reasons[2].text

    def test_the_next_pot_can_tip_it(self):
        play = deal(kit.IronCross(ante=2), ["9h 9d 2c 3d", *OTHERS], "Kd 5s")
        the_sum = told(play, unknowns=(0.42, -0.96, 0, 0, 2))[3]
        assert "you may win it. With that, you need less: about 1 in 3." in the_sum
        assert the_sum.endswith("which is enough.")


class TestTheOthers:
    def test_the_sentence_and_the_table_give_one_chance(self):
        code = "k1i1ZC9hZYQbSSYx5QqZJTap6CRnFJamJKpSaQ65yTmq-gUQQ0KCe1uBgk4pJahlAQq2OiowS1DZmE2E"
        advice = advice_for(kit.load(code + "weheJSANI25MU"))
        assert advice.why.startswith("Check: your two pair")
        least, most = next(figures(advice.reasons[2].text))
        assert least <= advice["check"].chance <= most

    def test_a_bet_is_read_as_the_coach_reads_it(self):
        play = deal(kit.CrissCross(), OTHERS).choose("bet 2")
        for read, words in {
            Read(0.9): "which suggests very good cards.",
            Read(0.5): "which tells you little.",
            Read(0.5, blind=0.9): "but may well do that with any cards.",
        }.items():
            assert told(play, {0: read})[2] == f"Ann has bet this hand, {words}"

    def test_a_player_who_never_folds_is_not_to_be_bluffed(self):
        play = until_turn_of(0, evening(kit.CrissCross(), 2, 2, "bet", "call check"))
        why, _, others, _ = told(play, check=(0.1, 1))
        assert "Ben has called 12 bets out of 12, so don't bluff" in why
        assert others.endswith("Ben has called 12 bets out of 12, so don't bluff them.")
        assert told(play, check=(0.8, 1), bet=(0.8, 2))[2].endswith("so expect to be called.")

    def test_one_hand_of_calls_is_no_habit(self):
        play = deal(kit.CrissCross(), OTHERS, deals=2)
        play = after(play, ", ".join(["check, bet 2, raise 4, raise 6, raise 8, call"] * 4))
        assert "evening" not in told(play, check=(0.1, 1))[2]

    def test_a_player_who_always_folds(self):
        play = until_turn_of(0, evening(kit.CrissCross(), 2, 6, "bet", "check fold"))
        others = told(play, check=(0.1, 0), bet=(0.9, 1, 0.9))[2]
        assert "Ben has folded to 6 bets out of 6, so expect another fold." in others

    def test_a_player_who_always_bets(self):
        play = until_turn_of(0, evening(kit.CrissCross(), 2, 1, "call check", "bet"), -1)
        why, _, others, _ = told(play, {1: Read(0.9)}, call=(0.5, 1))
        assert "as Ben has bet 7 times out of 7" in why and "good cards" not in others

    def test_a_player_who_always_stays_in(self):
        play = until_turn_of(0, evening(kit.IronCross(cap=True), 2, 7, "knowns", "row"))
        others = advice_for(play).reasons[1].text
        assert "Ben has stayed in 8 hands out of 8, so that tells you little" in others

    def test_a_player_who_always_swaps(self):
        game = kit.ScrewYourNeighbor(lives=20)
        play = evening(game, 3, 6, "swap allow", "keep allow", "keep allow")
        play = until_turn_of(2, play.choose("swap"))
        assert "Ann has swapped 7 times out of 7" in advice_for(play).reasons[1].text
