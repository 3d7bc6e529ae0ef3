"""Positions whose answer is known some other way."""

from dataclasses import replace

import numpy as np
import pytest

import kit
from kit.coach.weighing import Forecast, Outcome, Weighing
from tests.kit.bots.tables import HighLowCard
from tests.kit.stacking import after, deal

OTHERS = ["6s 6h 6d 6c", "8s 8h 8d 8c"]
REDS, BLACKS = "Kh Qh Jh Th Kd", "Ks Qs Js Ts Kc"


def advice_for(play):
    return kit.advise(play.view(play.decision.seat))


def checked_until(play, done):
    while not done(play):
        play = play.choose(play.decision.options[0])
    return play


def test_the_error_is_that_of_the_paired_difference():
    noise = np.tile([50.0, -50.0], 200)
    gaps = {
        "knowns": 0 * noise,
        "row": np.tile([-1.1, -1.1, 1, 1], 100),
        "column": 0 * noise - 0.01,
    }
    decision = replace(kit.IronCross().start(2, 0).decision, options=tuple(gaps))
    forecast = Forecast(lambda it: Outcome(noise > 0, noise + gaps[it]), np.ones(400), "")
    found = Weighing(decision, forecast, "row")
    assert found.options["row"] == ("row", 0.5, -0.05, pytest.approx(1.96 * 1.05 / 20))
    assert found.options["column"] == ("column", 0.5, -0.01, 0)
    assert (found.best, found.too_close) == ("knowns", ("row",))


class TestIronCross:
    @pytest.mark.parametrize("deals", [None, 1])
    def test_against_the_pot_the_chances_are_the_exact_odds(self, deals):
        play = deal(kit.IronCross(), [*OTHERS, "9h 9d Kc 4s"], "Kd 9s", deals=deals)
        for line, chance, value, _ in advice_for(after(play, "fold, fold")).options:
            hands, board = ["", "", "9h 9d Kc 4s"], "Kd / 9s ?? ?? / ??"
            exact = kit.IronCross().odds(hands, board, ["fold", "fold", line], exact=True).share[2]
            assert chance == pytest.approx(exact, abs=0.015)
            # Three chips either way, and a third of what that does to the next pot.
            assert value == pytest.approx((2 * chance - 1) * (3 - 1))

    def test_a_poor_hand_folds_and_a_made_one_stays(self):
        poor = advice_for(deal(kit.IronCross(), ["7s 5h 2c 3d", *OTHERS], "Kd 9s"))
        assert (poor.best, poor["fold"].value, poor.too_close) == ("fold", 0, ())
        assert "risking 3 chips to win 3 needs 1 in 2" in poor.why
        made = advice_for(deal(kit.IronCross(), ["Qd Jd 2d 3d", *OTHERS], "Kd 9s"))
        assert made.best in ("column", "knowns") and made.cost("fold") > 1

    def test_the_final_hand_pays_half_to_the_winner(self):
        play = deal(kit.IronCross(ante=2), [OTHERS[0], "As Ah 2c 4s"], "Kd 9s", deals=1)
        advice = advice_for(play.choose("row"))
        _, chance, value, _ = advice["unknowns"]
        # Folding leaves the rival alone: most often the board wins, and the pot doubles to 8.
        assert chance * 6 - (1 - chance) * 2 - value == pytest.approx(0.8 * 8 / 2, abs=0.5)

    def test_a_cap_makes_a_big_pot_worth_playing_for(self):
        def at_a_big_pot(game):
            view = deal(game, ["4h 4d 2c Js", *OTHERS], "Kd 9s").view(0)
            return kit.advise(replace(view, table=view.table._replace(pot=48)))

        assert at_a_big_pot(kit.IronCross()).best == "fold"
        assert at_a_big_pot(kit.IronCross(cap=True)).cost("fold") > 5

    def test_a_rival_who_takes_the_knowns_is_feared(self):
        play = deal(kit.IronCross(), [OTHERS[0], "As Ah 2c 4s"], "Kd 9s")
        chances = [
            advice_for(play.choose(line))["unknowns"].chance for line in ("knowns", "unknowns")
        ]
        assert chances[0] + 0.025 < chances[1]


class TestBetting:
    def last_round(self, game, hands, **options):
        play = deal(game, hands, "2d", **options)
        return checked_until(play, lambda play: play.decision.kind == "declare")

    def test_a_sure_half_calls_for_exactly_half_the_pot(self):
        play = after(self.last_round(kit.RedAndBlack(), [REDS, BLACKS]), "high, low, bet 2")
        advice = advice_for(play)
        assert advice["call"][1:3] == (0.5, (2 + 2 + 2) / 2 - 2)
        assert advice["fold"][1:3] == (0, 0) and advice.cost("fold") >= 1

    def test_a_short_stack_plays_for_the_main_pot_alone(self):
        hands = ["2h 3h 4h 5h 6h", "3d 4d 5d 6d 7d", REDS]
        play = self.last_round(kit.RedAndBlack(limit="none"), hands, stacks=[100, 100, 11])
        play = after(play, "high, high, high, check, bet 50, call")
        assert advice_for(play)["call"][1:3] == (1, pytest.approx(3 + 30 - 10))

    def test_a_hopeless_hand_folds(self):
        play = self.last_round(kit.RedAndBlack(), [REDS, "2h 3h 4h 5h 6h"])
        advice = advice_for(after(play, "high, high, bet 2"))
        assert (advice.best, advice.cost("call")) == ("fold", 2)

    def test_the_lower_of_two_red_hands_goes_low_and_is_expected_to(self):
        play = self.last_round(kit.RedAndBlack(pig=True), ["2h 3h 4h 5h 6h", REDS])
        low, high = advice_for(play), advice_for(play.choose("low"))
        assert (low.best, high.best) == ("low", "high") and low["pig"].chance < 0.01
        # Half is sure, and now and then a bet takes the other half too.
        assert 0.5 <= low["low"].chance < 0.65 and 0.5 <= high["high"].chance < 0.65

    def test_a_bet_is_read_as_strength(self):
        play = deal(kit.SlotMachine(), [OTHERS[0], "As Ah Kd Qd"], "Ad 2c 3s 9h Tc 4h 5d Jc 9c")
        play = checked_until(play, lambda play: len(play.view(0).board) == 9)
        checked, bet = (advice_for(play.choose(choice)) for choice in ("check", "bet 4"))
        assert bet["call"].chance + 0.1 < checked["check"].chance


class TestPickAPartner:
    HANDS = ("Ah 9h 8h 7c 2c", "Kh 4h 3h 7d 2d", "Qs Qd 5c 6c 3s", "Js Jd 5d 6d 4s")

    def shown(self):
        return after(deal(kit.PickAPartner(), self.HANDS), "show Ah, show Kh, show Qs, show Js")

    def test_it_picks_the_partner_whose_card_fits(self):
        assert advice_for(self.shown()).best == "pick Ben"

    def test_it_keeps_the_flush_in_any_order(self):
        play = self.shown().choose("pick Ben")
        first = advice_for(play)
        assert first.cost("keep 9h") == first.cost("keep 8h") == 0 < first.cost("keep 7c")
        assert "a flush, ace high" in first.why
        assert "a pair of sevens" in advice_for(play.choose("keep 7c")).why


class TestScrewYourNeighbor:
    @pytest.mark.parametrize("players", [2, 3, 5])
    @pytest.mark.parametrize("ace_low", [False, True])
    def test_on_a_fresh_deck_it_is_within_one_rank_of_the_solver(self, players, ace_low):
        game = kit.ScrewYourNeighbor(ace_low=ace_low)
        solution = game.solve(players)
        for seat, row in enumerate(solution.chart):
            bar = round(sum(row))
            for rank, expected in (
                (solution.ranks[bar - 2], "swap"),
                (solution.ranks[bar + 1], "keep"),
            ):
                hands = ["Qh", "Qd", "Qc", "Jh", "Jd"][:players]
                hands[seat] = f"{rank}s"
                play = checked_until(deal(game, hands), lambda p, s=seat: p.decision.seat == s)
                assert advice_for(play).best == expected

    def test_a_card_above_the_one_given_away_is_safe(self):
        advice = advice_for(deal(kit.ScrewYourNeighbor(), ["4s", "3s", "9s"]).choose("swap"))
        assert (advice.best, advice["keep"].chance, advice["keep"].value) == ("keep", 1, 0)

    def test_a_king_blocks(self):
        advice = advice_for(deal(kit.ScrewYourNeighbor(), ["4s", "Ks", "9s"]).choose("swap"))
        assert advice.best == "block" and advice.cost("allow") > 0.2

    def test_a_king_that_was_let_go_is_no_puzzle(self):
        play = after(deal(kit.ScrewYourNeighbor(), ["2s", "Ks", "9s"]), "swap, allow")
        assert advice_for(play).best == "swap"

    def test_it_remembers_the_used_cards(self):
        game, low = kit.ScrewYourNeighbor(lives=9), [r + s for r in "23456" for s in "shdc"]
        play = game.start(4, 0, deck=[*low, "7s"])
        play = checked_until(play, lambda play: play.table.hand_number == 6)
        assert advice_for(play)["keep"].chance < 0.1
        assert advice_for(game.start(4, 0, deck="7s"))["keep"].chance > 0.5


def test_a_new_game_is_coached_by_its_own_scoring():
    play = deal(HighLowCard(), ["2s", "8h"])
    assert advice_for(play).too_close == ("coffee",)
    assert advice_for(play.choose("tea")).best == "bet 2"
    advice = advice_for(after(play, "tea, check, check"))
    assert advice.best == "bottom" and advice["top"].chance < 0.1 < 0.9 < advice["bottom"].chance
