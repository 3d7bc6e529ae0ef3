"""The hands that the coach imagines are the game's own, and it plays them to the end."""

import numpy as np
import pytest

import kit
from kit.coach.advice import weigh
from kit.coach.playout import Stakes
from kit.coach.scored import ScoredHands
from kit.coach.strategy import Turn
from kit.coach.weighing import scorer_of
from kit.games import find_game
from kit.games.bingo.analysis import BingoHands
from kit.games.recipes.coach import RecipeHands
from kit.games.red_and_black.analysis import RedAndBlackHands
from kit.odds.scorer import Deals
from kit.parts import parts_of
from tests.kit.stacking import after, checked_down, deal

KINDS = [
    (kit.SlotMachine(), ScoredHands),
    (kit.SlotMachine(hi_lo=True, wild=None), ScoredHands),
    (kit.CrissCross(), ScoredHands),
    (kit.CrissCross(hi_lo=True, centre_wild=True), ScoredHands),
    (kit.RedAndBlack(), RedAndBlackHands),
    (kit.Bingo(), BingoHands),
]
THREE_STAY = np.ones((3, 1), bool)


def bets_of_a_quiet_hand(game, kind, seed):
    """Each turn to bet, as hands whose one deal is the real one; and the verdict."""
    play, views = game.start(3, seed, deals=1), []
    while play.decision:
        view = play.view(play.decision.seat)
        views += [view] * (play.decision.kind == "bet")
        quiet = play.decision.options[0]
        play = play.choose(quiet if play.decision.kind == "bet" else kit.BOTS["steady"](view))
    tables = [step.table for step in play.steps]
    hands = [max((it.cards(seat) for it in tables), key=len) for seat in range(3)]
    *hands, board = (np.array(it)[:, None] for it in [*hands, play.verdicts[0].table.board])
    deals = Deals(hands, board, np.ones(1))
    return [kind(scorer_of(it), Turn.of(it), deals) for it in views], play.verdicts[0]


@pytest.mark.parametrize(("game", "kind"), KINDS, ids=repr)
@pytest.mark.parametrize("seed", range(1, 5))
def test_an_imagined_hand_looks_as_it_does_to_steady_and_wins_what_it_should(game, kind, seed):
    turns, verdict = bets_of_a_quiet_hand(game, kind, seed)
    assert [hands.round_of(hands.turn.table) for hands in turns[::3]] == [*range(len(turns) // 3)]
    for hands in turns:
        round = hands.round_of(hands.turn.table)
        equity = hands.equity(hands.turn.seat, round, hands.live, THREE_STAY)
        if hands.precision == 1:
            guess = parts_of(game).bot.guess_share(game, hands.turn)
            assert equity[0] == pytest.approx(guess, abs=0.02)
    shares = hands.showdown(THREE_STAY)(THREE_STAY)[:, 0]
    assert list(shares) == pytest.approx([float(verdict.shares[seat]) for seat in hands.live])


@pytest.mark.parametrize("name", ["slot-machine", "criss-cross", "omaha-hi-lo", "razz", "baseball"])
def test_what_a_hand_expects_at_a_glance_is_near_its_plain_odds(name):
    game, gaps = find_game(name)(), []
    for seed in range(6):
        for play in list(game.start(2, seed).turns())[:-1:3]:
            view = play.view(play.decision.seat)
            kind, scorer = RecipeHands if name in kit.RECIPES else ScoredHands, scorer_of(view)
            hands = kind(scorer, turn := Turn.of(view), kind.sample_deals(scorer, turn, 256))
            glance = hands.equity(turn.seat, hands.round_of(turn.table), hands.live, THREE_STAY[:2])
            gaps.append(glance.mean() - kit.odds.live(view, trials=1_000).seats[turn.seat].share)
    assert np.abs(gaps).mean() < 0.12


def test_side_pots_are_won_as_the_game_pays_them():
    hands = ["2h 3h 4h 5h 6h", "3d 4d 5d 6d 7d", "Kh Qh Jh Th Kd", "2s 3s 4s 5s 6s"]
    play = deal(kit.RedAndBlack(limit="none"), hands, "2d", stacks=[90, 41, 11, 90], deals=1)
    play = after(checked_down(play), "high, high, high, high")
    play = after(play, "check, bet 80, call, call, call")
    table = max((step.table for step in play.steps), key=lambda it: it.pot)
    order = [2, 1, 0, 3]  # the best total first

    def showdown(staying):
        best = next(seat for seat in order if staying[table.live.index(seat), 0])
        return np.array([[seat == best] for seat in table.live], float)

    won = {it: Stakes.on(table, it, 1).winnings(n, showdown)[0] for n, it in enumerate(table.live)}
    paid = {it: chips - table.seats[it].chips for it, chips in enumerate(play.chips)}
    assert won == paid == {0: 80, 1: 90, 2: 44, 3: 0}


class TestLaterRounds:
    FOUR_WILDS = "7s 7h 7d 7c"

    def found(self, hand):
        play = deal(kit.SlotMachine(), [hand, "2s 5h 9d Jc"], deals=1)
        while play.decision.seat:
            play = play.choose(play.decision.options[0])
        return play, weigh(play.view(0))

    def test_a_great_hand_is_worth_more_than_the_pot_that_is_there_now(self):
        play, found = self.found(self.FOUR_WILDS)
        call = play.decision.options[0]
        assert found.value(call) > play.table.pot + 2 and found.detail(call).later > 2

    def test_a_poor_hand_expects_to_put_in_less(self):
        (play, great), (_, poor) = self.found(self.FOUR_WILDS), self.found("3s 4h 8d Qc")
        call = play.decision.options[0]
        assert poor.detail(call).later < 0.7 * great.detail(call).later

    def test_nothing_is_left_to_pay_after_the_last_call(self):
        play = deal(kit.RedAndBlack(), ["Kh Qh Jh Th Kd", "Ks Qs Js Ts Kc"], "2d")
        play = after(checked_down(play), "high, low, bet 2")
        assert weigh(play.view(play.decision.seat)).detail("call").later == 0
