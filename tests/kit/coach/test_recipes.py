"""The coach in recipes: plain cases, what it reads into a draw, and its words."""

import re
from random import Random

import pytest

import kit
from kit.coach.advice import chances_in
from kit.engine.cards import known, read_cards
from kit.games import find_game
from tests.kit.stacking import after, checked_down
from tests.proof.random_play import pauses, random_start
from tests.proof.random_recipes import random_recipe

STEADIES = ["Ann", "Ben (steady)"]


def advice(name, hand, other):
    play = checked_down(kit.recipe(name).start(STEADIES, 1, hands=[hand, other]))
    return kit.advise(play.view(0))


@pytest.mark.parametrize(
    ("name", "hand", "why"),
    [
        ("five-card-draw", "Ks Kh 7d 4c 9s", "Change 7♦ 4♣ 9♠: that keeps your pair of kings"),
        ("five-card-draw", "Ks 9s 7s 3s 4d", "Change 4♦: that keeps your four cards to a flush"),
        ("five-card-draw", "9s Th Jd Qc Ks", "Keep all: you have your straight already"),
        ("lowball", "As 2h 5d 6c Ks", "Change K♠: that keeps your 6♣ 5♦ 2♥ A♠ for a low"),
        ("pineapple", "8s 8h 3d", "Discard 3♦: that keeps your pair of eights"),
        ("anaconda", "Ks Kh Kd Kc 7s 5h 3d", "Pass 7♠ 5♥ 3♦: that keeps your four kings"),
        ("two-card-guts", "As Ah", "In: your pair of aces is good enough to risk 2 chips"),
        ("two-card-guts", "4s 3h", "Out: your four high is too weak to risk 2 chips"),
        ("stud-hi-lo", "As 2h 3d 5c 6s Kh Qd", "Low: your 6-5-3-2-A low should do better"),
    ],
)
def test_a_plain_case_and_its_reason(name, hand, why):
    cards = read_cards(hand)
    other = [card for card in map(kit.Card, range(0, 52, 3)) if card not in cards][: len(cards)]
    assert advice(name, hand, other).why.startswith(why)


def test_breaking_a_made_hand_is_a_mistake_and_any_set_of_cards_can_be_graded():
    found = advice("five-card-draw", "9s Th Jd Qc Ks", "2s 3h 7d 8c Js")
    assert found.grade("9s Th Jd") == "mistake" and found["9s Th Jd"].chance < 0.6
    assert (
        advice("anaconda", "Ks Kh Kd Kc 7s 5h 3d", "2s 3h 7d 8c Js 4d 9c").grade("Ks Kh Kd")
        == "mistake"
    )


def test_the_fewer_cards_a_rival_changes_the_less_a_pair_of_aces_is_worth():
    start = kit.recipe("five-card-draw").start(
        ["Ann", "Ben (reckless)"], hands=["As Ah 7d 4c 9s", "2s 3h 8d Tc Js"], deck="Kd Qd 5c"
    )
    drawn = after(checked_down(start), "7d 4c 9s")
    three, one, none = (
        kit.advise(drawn.choose(cards).view(0))["check"].chance
        for cards in ("2s 3h 8d", "2s", "keep all")
    )
    assert three > 0.7 > one > 0.3 > 0.1 > none


def test_a_check_before_the_draw_does_not_rule_out_a_hand_that_the_draw_made():
    """Three new cards sometimes make two pair or better, and Steady seldom bets less."""
    start = kit.recipe("five-card-draw").start(
        STEADIES, hands=["As Ah 7d 4c 9s", "2s 2h 8d Tc Js"], deck="Kd Qd 5c 8h 8s 3c"
    )
    drawn = after(checked_down(start), "7d 4c 9s, 8d Tc Js")
    assert 0.75 < kit.advise(drawn.view(0))["check"].chance < 0.9
    assert kit.advise(after(drawn, "check, bet").view(0))["call"].chance < 0.35


def test_guts_is_worked_out_as_by_hand_against_a_player_who_is_always_in():
    game, hand = kit.recipe("two-card-guts"), "Ks 9h"
    play = game.start(["Ann", "Ben (reckless)"], hands=[hand, "2s 3d"], deals=1)
    found, exact = kit.advise(play.view(0))["in"], game.odds([hand, "?? ??"], exact=True)
    assert found.chance == pytest.approx(exact.share[0], abs=0.015)
    wins, ties = exact.win[0], exact.tie[0]
    assert found.value == pytest.approx(4 * wins + ties - 2 * (1 - wins - ties), abs=0.1)


@pytest.mark.parametrize("name", [*kit.RECIPES, *range(16)])
def test_every_kind_of_choice_gets_advice_in_whole_sentences_on_seen_cards(name):
    rng = Random(name)
    game = kit.recipe(name if name in kit.RECIPES else random_recipe(rng))
    turns = [play for play in pauses(random_start(game, rng, deals=None), rng) if play.decision]
    rng.shuffle(turns)
    for play in {play.decision.kind: play for play in turns}.values():
        view = play.view(play.decision.seat)
        found = kit.advise(view)
        assert found.best in play.decision.options and 0 <= found[found.best].chance <= 1
        reasons, seen = (found.look_at, *found.reasons), set(known(view.table.slots))
        for text in found.why, *(reason.text for reason in reasons):
            assert re.fullmatch(r"[A-Z\d][^%{}±]+[.?]", text) and not re.search(
                "  |None| [,.]", text
            )
            assert seen >= set(read_cards(set(re.findall(r"\w+[♠♥♦♣]", text))))
        assert all(seen >= set(reason.light.cards) for reason in reasons)


@pytest.mark.parametrize("name", [*kit.GAMES, "omaha", "razz", "lowball", "two-card-guts"])
def test_the_odds_on_the_table_are_the_coachs_own_number(name):
    play = (
        find_game(name)()
        .start(4, seed=3)
        .advance(lambda now, asked: kit.BOTS["reckless"](now.view(asked.seat)))
    )
    own = [n for n, move in enumerate(play.moves) if move.seat == 0]
    for number in own[0], own[len(own) // 2], own[-1]:
        view = play.rewind(number).view(0)
        found, shown = kit.advise(view), chances_in(view)
        chances = {option.choice: option.chance for option in found.options}
        assert shown.seats[0].share in set(chances.values())
        assert all(
            chances.get(way, odds.share) == odds.share for way, odds in shown.options.items()
        )
        if view.decision.kind == "bet":
            assert len({chances[choice] for choice in chances if choice != "fold"}) == 1
    for step in range(0, min(len(play.steps), 60), 7):
        assert all(0 <= odds.share <= 1 for odds in chances_in(play.view(0, step)).seats.values())
