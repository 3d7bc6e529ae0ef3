"""The hint, the reasons and the review, on each screen that has them."""

import re

import pytest

import kit
from kit.teaching.levels import levels_of
from tests.markup import lit_cards, offered, reload, text_of, worked_out
from widgets import FirstChoice, Levels, PlayTable
from widgets.screens.tabletop import A_GUESS, Moment, live_chances

every_game = pytest.mark.parametrize("game", kit.GAMES.values())


def real_decision(game):
    screen = Levels(game)
    screen.handle("level", len(levels_of(game)) - 1)
    return screen


def gambling():
    """Ann has nothing, and the unknowns happen to make her three aces."""
    deck = "2c 3d 4h 5s 7d 8c 9h Jd 9s Tc Qd Kc As 6h 6d 6c 3h 4s Ah Ad Ac"
    screen = PlayTable(kit.IronCross(), against="reckless")
    screen.handle("open", Moment(kit.IronCross().start(4, seed=0, deck=deck), 2, 0).code)
    return screen


def reviewing(choice="unknowns"):
    screen = gambling()
    screen.handle("choose", choice)
    screen.handle("review")
    return worked_out(screen)


def check_that_it_unfolds(screen, advice):
    page = text_of(screen.render())
    assert advice.why in page and not re.search(r"\d\.\d|±", page)
    assert not any(reason.text in page for reason in advice.reasons)
    for reason in advice.reasons:
        assert reason.topic in offered(screen, "topic")
        page = screen.handle("topic", reason.topic)
        assert reason.text in text_of(page) and reason.text == screen.announcement()
        assert lit_cards(page) == set(reason.light.cards)
        assert ("<table" in page) == (reason.topic == "sum")
    assert f"{advice[advice.best].value:+.2f}".replace("-", "−") in text_of(page)


@every_game
def test_a_hint_says_where_to_look_and_only_then_the_answer(game):
    screen = PlayTable(game())
    advice = kit.advise(screen.play.view(0))
    screen.handle("topic", "sum")  # left over from an earlier page
    for _ in "a double", "tap":
        page = screen.handle("hint")
        assert advice.look_at.text in text_of(page) and advice.why not in text_of(page)
        assert lit_cards(page) == set(advice.look_at.light.cards)
    screen.handle("topic", *offered(screen, "topic"))
    check_that_it_unfolds(screen, advice)
    assert "kt-coach" not in screen.handle("choose", advice.best)


def test_the_review_the_first_choice_and_a_level_unfold_alike():
    screen = reviewing()
    check_that_it_unfolds(screen, kit.advise(gambling().play.view(0)))

    screen = FirstChoice(kit.IronCross())
    screen.handle("choose", "row")
    screen.handle("coach")
    check_that_it_unfolds(screen, kit.advise(screen.play.view(screen.seat)))

    screen = real_decision(kit.IronCross())
    advice = screen.question.coach.advice
    assert advice.why not in text_of(screen.handle("hint"))
    screen.handle("topic", *offered(screen, "topic"))
    check_that_it_unfolds(screen, advice)


@pytest.mark.parametrize("make", [PlayTable, real_decision])
def test_each_step_of_a_hint_survives_a_reload(make):
    screen = make(kit.IronCross())
    for action in ("hint", ""), ("topic", "why"), ("topic", "others"):
        screen.handle(*action)
        again = make(kit.IronCross())
        reload(screen, again)
        assert again.render() == screen.render()


def test_the_odds_on_the_table_and_the_hint_give_one_chance():
    screen = PlayTable(kit.Bingo())
    screen.handle("hint")
    page, advice = screen.handle("odds", "on"), screen.hint
    assert f">{advice[advice.best].chance:.0%}</text>" in page
    assert "Chance is your share of the pot on average, if nobody folds from here." in page


def test_a_margin_is_claimed_for_plain_odds_and_not_for_a_reading_of_the_players():
    play = kit.SlotMachine().start(4, seed=1)
    assert "±" in live_chances(play.view(None))[1]
    note = live_chances(play.view(play.decision.seat))[1]
    assert A_GUESS in note and "±" not in note
