"""Drills and predictions, through the actions that a browser would send."""

import json
import subprocess
import sys
from xml.etree.ElementTree import fromstring

import pytest

import kit
from kit.course import drills
from tests.invented import Commons
from tests.markup import offered, parse, with_class, words
from widgets import Drills, Predict

GAMES = [*(kind() for kind in kit.GAMES.values()), Commons()]


def text(screen):
    return words(parse(screen.render()))


def wrong(screen):
    return next(option for option in screen.question.options if option not in screen.question.right)


def reloaded(screen, fresh):
    fresh.restore(json.loads(json.dumps(screen.save())))
    return fresh


@pytest.mark.parametrize("game", [None, *GAMES, kit.SlotMachine(hi_lo=True)], ids=repr)
def test_every_kind_hides_its_answer_and_then_explains_every_option(game):
    screen = Drills(game)
    for number, kind in enumerate(drills.kinds(game)):
        screen.ask(number, kind)
        screen.handle("resize", "narrow" if number % 2 else "wide")
        question, before = screen.question, text(screen)
        assert set(offered(screen, "answer")) == set(question.options)
        secrets = [*question.hints, question.rule.label, *(s.text for s in question.shown.values())]
        assert not [secret for secret in secrets if secret in before]
        for option in question.options:
            screen.ask(number, kind)
            screen.handle("answer", option)
            after = text(screen)
            assert ("✓ Right!" if option in question.right else "✗ Not quite.") in after
            assert question.shown[option].text in after and question.rule.label in after
            assert option in question.right or question.why in after
            assert not offered(screen, "answer")


def test_the_table_gives_no_total_away():
    screen = Drills(kit.RedAndBlack())
    assert "showing" not in screen.render() + screen.picture()
    assert "showing" in screen.handle("answer", wrong(screen))


def test_hints_come_one_at_a_time_and_count_against_being_solid():
    screen = Drills(kit.IronCross())
    first, second = screen.question.hints
    screen.handle("hint")
    assert first in text(screen) and second not in text(screen)
    screen.handle("hint")
    screen.handle("hint")
    assert first in text(screen) and screen.announcement() == second
    screen.handle("answer", screen.question.right[0])
    screen.ask(1, "arms")
    screen.handle("answer", screen.question.right[0])
    assert "Your part of the cross: getting there" in text(screen)


def test_the_wrong_answer_and_the_right_one_can_each_be_seen_on_the_table():
    screen = Drills(kit.SlotMachine())

    def lit():
        cards = with_class(parse(screen.render()), "kt-card")
        return [place for place, card in enumerate(cards) if with_class(card, "kt-lit")]

    screen.handle("answer", next(o for o, s in screen.question.shown.items() if "a row" in s.text))
    mine = lit()
    screen.handle("show", "1")
    assert len(mine) == len(lit()) == 5 and mine != lit()


def test_double_clicks_and_odd_answers_change_nothing():
    screen = Drills(kit.Bingo())
    screen.handle("answer", "<b>42</b>")
    assert "'<b>42</b>' is not an answer here" in text(screen) and not screen.answer
    for option in (wrong(screen), screen.question.right[0]):
        screen.handle("answer", option)
    assert "0 of 1 right" in text(screen) and "Adding up: shaky" in text(screen)
    screen.handle("next")
    screen.handle("next")
    assert screen.number == 1


def test_a_house_rule_changes_the_questions_and_keeps_the_score():
    screen = Drills(kit.SlotMachine())
    screen.handle("answer", wrong(screen))
    screen.handle("rule", "paylines=all")
    assert screen.question.step.game.paylines == "all"
    assert "Which lines pay" not in text(screen) and "0 of 1 right" in text(screen)


@pytest.mark.parametrize("kind", [Drills, Predict])
def test_a_reload_keeps_the_score_the_rules_and_the_question(kind):
    screen = kind(kit.SlotMachine(), seed=5)
    screen.handle("rule", "blinds=2 and 5")
    for _ in range(4):
        screen.handle("answer", wrong(screen))
        assert reloaded(screen, kind(kit.SlotMachine())).render() == screen.render()
        screen.handle("next")
        screen.handle("hint")
        assert reloaded(screen, kind(kit.SlotMachine())).render() == screen.render()


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_prediction_is_answered_a_sentence_at_a_time(game):
    screen = Predict(game)
    told = [reason.text for reason in screen.question.verdict.reasons]
    assert not [sentence for sentence in told if sentence in text(screen)]
    screen.handle("answer", screen.question.right[0])
    for count in range(1, len(told) + 1):
        assert [words(li) for li in parse(screen.render()).iter("li")] == told[:count]
        ended = count == len(told)
        assert ("Right!" in text(screen)) == ("called 1 of 1" in text(screen)) == ended
        screen.handle("forward")
    first = screen.picture()
    screen.handle("next")
    assert offered(screen, "answer") and screen.picture() != first


@pytest.mark.parametrize("game", [None, *GAMES], ids=repr)
def test_the_saved_picture_is_the_same_svg_every_time(game):
    assert Drills(game).picture() == Drills(game).picture() != Drills(game, seed=1).picture()
    assert fromstring(Drills(game).picture()).tag.endswith("svg")


def test_a_bad_game_or_seed_is_refused():
    for make in (lambda: Predict(None), lambda: Drills("bingo"), lambda: Drills(seed=-1)):
        with pytest.raises(kit.KitError):
            make()


def test_first_screens_need_no_numpy():
    script = (
        "import sys, kit, widgets\n"
        "for kind in kit.GAMES.values():\n"
        "    for screen in (widgets.Drills, widgets.Predict, widgets.Referee):\n"
        "        screen(kind()).render()\n"
        "assert 'numpy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
