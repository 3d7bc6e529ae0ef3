"""A real decision among several cards: in a level, as a first choice, and in a class's vote."""

import pytest

import kit
from kit.teaching.decisions import as_a_vote, typical_decision, what_to_do
from widgets.hosts.room.polls import item_at, item_from
from widgets.screens.levels import FirstChoiceScreen, LevelsScreen
from widgets.screens.tabletop import Moment

DRAW, ANACONDA = kit.recipe("five-card-draw"), kit.recipe("anaconda")


def test_a_draw_is_answered_with_cards_and_tapping_none_keeps_them_all():
    question = what_to_do(typical_decision(DRAW, 1))
    coach, cards = question.coach, question.coach.view.cards
    assert question.mark(()) == coach.mark("keep all")
    assert question.mark(cards[1::-1]) == coach.mark(f"change {cards[0]!r} {cards[1]!r}")
    with pytest.raises(kit.ChoiceError, match="at most 3"):
        question.mark(cards[:4])


def test_a_level_waits_for_its_button_and_refuses_a_card_too_many():
    screen = LevelsScreen.create(DRAW)
    screen = screen.on_level(str(len(screen.titles) - 1))
    assert "Keep all" in screen.body()
    for place in "01213":
        screen = screen.on_tap(place)
    assert screen.places == (0, 2, 3) and not screen.mark and ">Change " in screen.body()
    with pytest.raises(kit.ChoiceError, match="at most 3"):
        screen.on_tap("4")
    assert screen.on_tap("5").mark == screen.question.mark(screen.picks)


def test_a_first_choice_is_made_on_the_table_and_can_be_made_again():
    screen = FirstChoiceScreen.create(ANACONDA)
    cards = screen.coach.view.cards
    assert screen.body().count("<button") < 5 and "Pass" not in screen.caption()
    for card in cards[:3]:
        screen = screen.on_pick(repr(card))
    choice = screen.coach.decision.piles[cards[:3]]
    assert f'data-value="{choice}"' in screen.body()
    assert not screen.on_choose(choice).on_again("").picked


@pytest.mark.parametrize(
    ("name", "hand", "offered"),
    [
        ("five-card-draw", "Ks Kd 7h 4c 2s", {"keep all", "change 7h 4c 2s"}),
        ("five-card-draw", "Ks 9s 7s 4c 2s", {"keep all", "change 4c"}),
        ("lowball", "Ks Qd 3h 4c 2s", {"keep all", "change Ks Qd"}),
        ("anaconda", "Ks Kd 9h 9c 7s 4d 2c", {"pass 7s 4d 2c"}),
    ],
)
def test_a_class_votes_among_a_few_sensible_ways(name, hand, offered):
    start = kit.recipe(name).start(seed=1, hands=[hand, "Ah Ad Ac As Jh Jd Jc"[: len(hand)]])
    question = as_a_vote(start.advance(until=lambda _, decision: decision.piles))
    assert offered <= set(question.options) and 2 < len(question.options) <= 5
    assert question.right


def test_a_vote_on_a_pass_opens_again_with_the_same_options():
    paused = ANACONDA.start(3, seed=4).advance(until=lambda _, decision: decision.piles)
    item = item_at(Moment(paused.finish("steady"), len(paused.steps) - 1, paused.decision.seat))
    assert item.question.options == item_from(item.source, ANACONDA).question.options
    assert len(item.question.options) <= 5
