import subprocess
import sys

import pytest

import kit
from kit.engine.cards import read_cards
from tests.invented import Commons
from tests.levels import answer, taps
from tests.markup import cards_named, offered, parse, reload, sentence, with_class, words
from widgets import FirstChoice, Levels


def opened(game, title):
    screen = Levels(game)
    screen.handle("level", screen.titles.index(title))
    return screen


def tap(screen, cards):
    for card in read_cards(cards):
        screen.handle("tap", screen.question.options.index(card))


def feedback(screen):
    return words(with_class(parse(screen.render()), "kt-level-feedback")[0]).strip()


def pressed(screen):
    nodes = parse(screen.render()).iter()
    return [node.get("aria-label") for node in nodes if node.get("aria-pressed") == "true"]


@pytest.mark.parametrize("game", [None, Commons(), kit.Bingo()], ids=repr)
def test_one_main_button_leads_through_every_level_and_then_onward(game):
    screen = Levels(game)
    for number in range(len(screen.titles)):
        assert screen.number == number and "data-onward" not in screen.render()
        assert not with_class(parse(screen.render()), "kt-main")
        assert screen.question.text in screen.announcement()
        answer(screen, right=False)
        assert feedback(screen).startswith("✗") and screen.question.skill not in screen.done
        answer(screen)
        assert feedback(screen).startswith("✓") and not offered(screen, "tap")
        assert screen.mark.words in screen.announcement()
        (main,) = with_class(parse(screen.render()), "kt-main")
        if "data-onward" not in main.attrib:
            screen.handle(main.get("data-action"), main.get("data-value"))
    assert "data-onward" in screen.render() and "Start again" in screen.render()


def test_the_last_level_alone_does_not_finish_the_stage():
    screen = opened(kit.IronCross(), "Your move")
    answer(screen)
    assert "data-onward" not in screen.render() and "Back to level 1" in screen.render()


def test_a_pick_can_be_put_back_and_a_wrong_hand_is_shown_before_a_fresh_try():
    screen = opened(kit.SlotMachine(), "Two of yours")
    tap(screen, "As")
    assert pressed(screen) == ["ace of spades, yours"] and "1 of 2" in feedback(screen)
    tap(screen, "As")
    assert pressed(screen) == [] and feedback(screen) == ""
    tap(screen, "As Jh")
    assert "a pair of jacks" in feedback(screen) and not pressed(screen)
    assert len(with_class(parse(screen.render()), "kt-lit")) == 5
    tap(screen, "Jd Jh")
    assert screen.is_right


def test_a_stray_tap_costs_none_of_the_right_ones():
    screen = Levels(kit.Bingo())
    tap(screen, "8s Kd")
    assert "You keep K♦" in feedback(screen) and pressed(screen) == ["eight of spades, yours"]
    tap(screen, "8c Kd")
    assert screen.is_right and screen.picks == read_cards("8s 8c")


def test_a_hint_comes_on_request_and_by_itself_after_a_second_miss():
    screen = Levels()
    screen.handle("hint")
    assert (
        feedback(screen)
        == screen.announcement().strip()
        == f"Hint: {screen.question.hints[0].words}"
    )
    screen = Levels()
    tap(screen, "5c")
    assert screen.question.hints[0].words not in screen.render()
    tap(screen, "Td")
    assert screen.question.hints[0].words in screen.render() and "ten" in feedback(screen)


@pytest.mark.parametrize("action", ["tap", "level"])
@pytest.mark.parametrize("value", ["-1", "99", "", "<b>"])
def test_what_is_not_on_offer_is_refused_and_changes_nothing(action, value):
    screen = Levels()
    before = screen.save()
    screen.handle(action, value)
    assert screen.notice and screen.save() == before


def test_a_reload_keeps_the_rules_the_level_the_picks_and_the_answer():
    game = kit.SlotMachine(wild="K", blinds=(2, 5))
    screen = opened(game, "Wild cards")
    for value in [*taps(screen, False), *taps(screen, True)]:
        screen.handle("tap", value)
        again = reload(screen, Levels(kit.SlotMachine()))
        again.game = game
        assert again.render() == screen.render() and again.save() == screen.save()
    assert again.is_right


def test_a_change_of_rule_keeps_the_place_and_the_picks_if_it_can():
    screen = opened(kit.SlotMachine(), "Wild cards")
    tap(screen, "7d")
    screen.game = kit.SlotMachine(stack=50)
    assert pressed(screen) == ["seven of diamonds (wild), yours"]
    screen.game = kit.SlotMachine(wild="2")
    assert "twos are wild" in sentence(screen) and not pressed(screen)
    screen.game = kit.SlotMachine(wild=None)
    assert screen.question.skill == "Paylines"
    answer(screen)
    screen.game = kit.Bingo()
    assert screen.label == "Learn Bingo" and not screen.done


def test_a_returning_learner_resumes_but_nobody_is_moved_in_mid_level():
    first = Levels(kit.Bingo())
    assert first.for_device() == {}
    answer(first)
    kept = first.for_device()
    assert kept["bingo/learn"] == {"done": ["Throw it away"]}
    returning, busy = Levels(kit.Bingo()), Levels(kit.Bingo())
    tap(busy, "8s")
    for screen in (returning, returning, busy):
        screen.from_device(kept)
    assert (returning.number, busy.number, len(busy.picks)) == (1, 0, 1)
    assert "Level 1: Throw it away, done" in busy.render()


@pytest.mark.parametrize("record", [7, "x", {"done": "A pair"}, {"done": [[], "<b>"]}, {"a": 1}])
def test_a_damaged_record_is_passed_over(record):
    screen = Levels()
    screen.take_up({"basics/learn": record})
    assert screen.render() == Levels().render()


@pytest.mark.parametrize("game", kit.GAMES.values())
def test_no_face_down_card_is_in_the_page(game):
    screen = Levels(game())
    for number in range(len(screen.titles)):
        screen.handle("level", number)
        table = screen.question.scene
        page = str(screen.table()) + screen.announcement() + screen.picture()
        assert cards_named(page) == set(table.cards) - table.face_down
        assert not any(f'"{card!r}"' in page for card in table.face_down)
    others = [card for person in table.table.seats if person.name != "You" for card in person.cards]
    assert None in others


def test_a_saved_notebook_shows_the_first_level():
    figure = parse(Levels(kit.IronCross()).stand_in())
    assert "Level 1 of 8" in words(figure) and "king of spades" in figure.find(".//img").get("alt")


def test_only_the_last_level_loads_the_coach():
    script = """
import sys, kit
from tests.levels import answer
from widgets import Levels
for game in [None, *kit.GAMES.values()]:
    screen = Levels(game)
    for number in range(1, len(screen.titles)):
        answer(screen)
        screen.handle("level", number)
assert "numpy" not in sys.modules and "data-tick" in screen.render()
assert "data-tick" not in screen.handle("coach") and "numpy" in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_first_choice_survives_a_reload():
    game = kit.IronCross(cap=True)
    screen = FirstChoice(game)
    screen.handle("deal")
    screen.handle("choose", "row")
    again = reload(screen, FirstChoice(kit.IronCross()))
    again.game = game
    assert again.screen.chosen == "row" and again.render() == screen.render()
