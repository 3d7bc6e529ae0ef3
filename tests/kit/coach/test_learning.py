"""The coach learns the others' habits from the evening, and knows when it is guessing."""

from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import kit
from kit.coach.advice import HOPEFUL, weigh
from kit.coach.weighing import (
    BLIND,
    BY_THE_BOOK,
    CHARACTERS,
    Assumption,
    Forecast,
    Outcome,
    Tendency,
    Weighing,
)
from kit.engine.play import LazySteps
from kit.engine.table import action_counts
from tests.bench.players import always_calls, always_folds, always_raises, steady
from tests.kit.stacking import checked_down, deal

GAME = kit.SlotMachine(stack=1000)
STAYS = Tendency(("call", "raise"), ("fold",), usual=0.7, shows_care=True)


@cache
def evening_against(rival):
    """Twelve hands in which seat 0 bets whenever it can, and otherwise calls."""
    play = GAME.start(2, seed=3, deals=12)
    while play.decision:
        ours = always_calls if play.decision.to_call else always_raises
        play = play.choose((rival if play.decision.seat else ours)(play))
    return play.steps


def last_round(hand, rival, bet=None):
    """Seat 0 is first to speak, or has checked and been bet at."""
    play = deal(GAME, [hand, "2s 5h 9d Jc"], "Ad 2c 3s 9h Tc 4h 5d Js Kc")
    while len(play.view(0).board) < 9:
        play = play.choose(play.decision.options[0])
    steps = evening_against(rival)
    earlier = LazySteps(len(steps), lambda: steps, 0)
    play = play.choose("check").choose(bet) if bet else play
    return weigh(replace(play.view(0), earlier=earlier))


def test_it_bluffs_a_player_who_always_folds_and_not_one_who_always_calls():
    timid, stubborn = (last_round("6s 6h 8d 8c", it) for it in (always_folds, always_calls))
    assert (timid.best, stubborn.best) == ("bet 4", "check")
    assert timid.detail("bet 4").unopposed > 0.8 > 0.05 > stubborn.detail("bet 4").unopposed


def test_a_bet_means_less_from_a_player_who_always_bets():
    wild, sound = (last_round("As Ah Kd Qd", it, "bet 4") for it in (always_raises, steady))
    assert wild.forecast.reads[1].strength < sound.forecast.reads[1].strength - 0.1
    assert wild.options["call"].chance > sound.options["call"].chance + 0.1


def test_deeds_are_counted_by_seat_and_blinds_are_not_bets():
    steps = evening_against(always_calls)
    bets = sum(step.actor == 0 and step.action.startswith(("bet", "raise")) for step in steps)
    counts = action_counts(steps)
    assert counts[0]["bet"] + counts[0]["raise"] == bets > 12
    assert (counts[1]["bet"], counts[1]["fold"]) == (0, 0) and counts[1]["call"] >= bets


@pytest.mark.parametrize(
    ("calls", "folds", "likeliest"), [(0, 0, BY_THE_BOOK), (35, 15, BY_THE_BOOK), (90, 0, BLIND)]
)
def test_a_record_points_to_a_character(calls, folds, likeliest):
    chances = Assumption().characters(Counter(call=calls, fold=folds), [STAYS])
    assert CHARACTERS[chances.argmax()] == likeliest and chances.sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("value", "if_looser", "grade"),
    [(2, 2, "best"), (0.9, -5, "close"), (-1, 1, "guess"), (-1, 0.9, "guess"), (-1, -1, "mistake")],
)
def test_a_mistake_is_clearly_worse_however_the_others_play(value, if_looser, grade):
    def forecast(worth):
        values = {"knowns": 1, "row": worth}
        return Forecast(lambda it: Outcome(np.ones(9), np.full(9, values[it])), np.ones(9), "")

    decision = replace(kit.IronCross().start(2, 0).decision, options=("knowns", "row"))
    doubted = forecast(value)._replace(alternatives=lambda: [forecast(value), forecast(if_looser)])
    assert Weighing(decision, doubted, "knowns", stake=10).grade("row") == grade


def test_a_player_who_has_shown_down_bluffs_is_believed_less_than_one_who_had_the_cards():
    """Both bet every hand, so only the cards that they showed tell them apart."""
    game = kit.recipe('version = 1\nname = "A"\nsteps = [{ deal = 5 }, { bet = "left" }]')

    def chance_after(shown):
        earlier = game.start(hands=[shown, "8c 8d 4c 5d Jc"]).choose("bet 2").choose("call").steps
        now = game.start(hands=["2d 3d 5h 9h Kd", "7s 7d 4s 9c Qc"]).choose("bet 2")
        steps = LazySteps(5 * len(earlier), lambda: 5 * earlier, 1)
        return kit.advise(replace(now.view(1), earlier=steps))["call"].chance

    assert chance_after("2s 3h 6d 9s Th") > chance_after("As Ah Kd Ks Th") + 0.15


def test_a_stranger_may_dodge_to_the_free_half_and_a_high_chance_is_hedged():
    def advice(rival):
        hands = ["Kh 6h 5d 4d 3h", "2s 6d 5h 4h 3d"]
        play = checked_down(kit.RedAndBlack().start(["Ann", rival], hands=hands, deck="Ac"))
        return kit.advise(play.view(0))

    known, stranger = advice("Ben (steady)"), advice("Ben")
    assert known.best == "high" and HOPEFUL not in known.reasons[2].text
    assert 0.5 < stranger["high"].chance < known["high"].chance - 0.05
    strong = kit.advise(kit.IronCross().start(players=4, seed=4).view(0))
    assert strong[strong.best].chance > 0.7 and strong.reasons[2].text.endswith(HOPEFUL)
