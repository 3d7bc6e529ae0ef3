"""The hint, the reasons and the review, on each screen that has them."""

import re

import pytest

import kit
from kit.teaching.levels import levels_of
from tests.grades import graded_as
from tests.markup import lit_cards, offered, reload, sentence, text_of, worked_out
from widgets import FirstChoice, Levels, PlayTable
from widgets.screens.tabletop import Moment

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


def test_the_tables_odds_are_told_from_the_coachs_chance():
    screen = PlayTable(kit.Bingo())
    screen.handle("hint")
    assert "The odds on the table" not in screen.handle("topic", "sum")
    assert "The odds on the table leave out" in screen.handle("odds", "on")


def test_a_fold_is_offered_only_at_a_price_but_an_old_one_is_still_reviewed():
    screen = PlayTable(kit.Bingo(), against="reckless")
    screen.handle("hint")
    assert offered(screen, "choose") == ["check", "bet 2"]
    assert "Fold" not in screen.handle("topic", "sum")
    assert "fold" in offered(PlayTable(kit.SlotMachine()), "choose")
    screen.handle("open", screen.play.choose("fold").code + ".3.0")
    screen.handle("review")
    assert "“Fold”" in sentence(worked_out(screen))


def test_the_review_tells_a_lucky_mistake_and_plays_on_with_either_choice_or_neither():
    asked = gambling().play
    assert "“Unknowns” was a mistake that got lucky." in sentence(reviewing())
    for whose, first in ("yours", ("unknowns",)), ("coach", ("fold",)), ("", ()):
        screen = reviewing()
        played = screen.play
        assert whose in offered(screen, "retry")
        screen.handle("retry", whose)
        assert (screen.play.setup, screen.play.choices[:1]) == (asked.setup, first)
        assert bool(screen.asked) == (not whose) and screen.graded is None
        screen.handle("undo")
        assert screen.play == played
    assert offered(reviewing("fold"), "retry") == ["yours", ""]


def test_a_hand_that_is_not_over_is_not_reviewed():
    screen = gambling()
    screen.handle("review")
    assert "no finished hand" in screen.notice and screen.graded is None


@pytest.mark.parametrize("grade", ["close", "guess", "mistake"])
def test_only_a_mistake_is_marked_as_one(grade):
    with graded_as(grade):
        first = FirstChoice(kit.IronCross())
        best = kit.advise(first.play.view(first.seat)).best
        first.handle("choose", "row" if best == "fold" else "fold")
        level = real_decision(kit.IronCross())
        pages = [
            reviewing().render(),
            first.handle("coach"),
            level.handle("tap", level.question.options.index("Fold")),
        ]
    for page in map(text_of, pages):
        assert bool(re.search("✗|a mistake", page)) == (grade == "mistake")
        assert ("it depends on how" in page) == (grade == "guess")
