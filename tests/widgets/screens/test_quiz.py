"""Drills and predictions, through the actions that a browser would send."""

import json
import subprocess
import sys
from xml.etree.ElementTree import fromstring

import pytest

import kit
from kit.teaching import drills
from tests.invented import Commons
from tests.markup import offered, parse, reload, with_class, words
from widgets import Drills, Predict

GAMES = [*(kind() for kind in kit.GAMES.values()), Commons()]


def text(screen):
    return words(parse(screen.render()))


def wrong(screen):
    return next(option for option in screen.question.options if option not in screen.question.right)


def ask(screen, number, kind):
    screen.apply(lambda state: state.asking(number=number, kind=kind))


def marks(question):
    return {option: question.mark(option) for option in question.options}


def answer(screen, rightly):
    kind = screen.question.skill
    screen.handle("answer", screen.question.right[0] if rightly else wrong(screen))
    screen.handle("next")
    return kind


@pytest.mark.parametrize("game", [None, *GAMES, kit.SlotMachine(hi_lo=True)], ids=repr)
def test_every_kind_hides_its_answer_and_then_explains_every_option(game):
    screen = Drills(game).screen
    for number, kind in enumerate(drills.kinds(game)):
        ask(screen, number, kind)
        screen.handle("resize", "narrow" if number % 2 else "wide")
        asked, question, before = screen.state, screen.question, text(screen)
        assert set(offered(screen, "answer")) == set(question.options)
        secrets = [
            question.rule.label,
            *(reply.words for reply in (*question.hints, *marks(question).values())),
        ]
        assert not [secret for secret in secrets if secret in before]
        for option in question.options:
            screen.state = asked
            screen.handle("answer", option)
            if question.verdict:
                screen.handle("show", "99")
            after = text(screen)
            assert ("✓ Right!" if option in question.right else "✗ Not quite.") in after
            assert not offered(screen, "answer") + offered(screen, "tap")
            if question.verdict:
                assert all(step.text in after for step in question.verdict.steps)
                assert option in question.right or f"The answer: {question.right[0]}" in after
            else:
                assert question.mark(option).words in after and question.rule.label in after
                assert option in question.right or question.solution.words in after


def test_the_table_gives_no_total_away():
    screen = Drills(kit.RedAndBlack())
    assert "showing" not in screen.render() + screen.picture()
    assert "showing" in screen.handle("answer", wrong(screen))


def test_hints_come_one_at_a_time_and_count_against_being_solid():
    screen = Drills(kit.IronCross())
    first, second = (hint.words for hint in screen.question.hints)
    screen.handle("hint")
    assert first in text(screen) and second not in text(screen)
    screen.handle("hint")
    screen.handle("hint")
    assert first in text(screen) and screen.announcement() == second
    screen.handle("answer", screen.question.right[0])
    ask(screen, 1, "arms")
    screen.handle("answer", screen.question.right[0])
    assert "Your part of the cross: getting there" in text(screen)


def test_the_wrong_answer_and_the_right_one_can_each_be_seen_on_the_table():
    screen = Drills(kit.SlotMachine())

    def lit():
        cards = with_class(parse(screen.render()), "kt-card")
        return [place for place, card in enumerate(cards) if with_class(card, "kt-lit")]

    screen.handle(
        "answer", next(o for o, s in marks(screen.question).items() if "a row" in s.words)
    )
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
    assert screen.question.scene.step.game.paylines == "all"
    assert "Which lines pay" not in text(screen) and "0 of 1 right" in text(screen)


@pytest.mark.parametrize("kind", [Drills, Predict])
def test_a_reload_keeps_the_score_the_rules_and_the_question(kind):
    screen = kind(kit.SlotMachine(), seed=5)
    screen.handle("rule", "blinds=2 and 5")
    for _ in range(4):
        screen.handle("answer", wrong(screen))
        assert reload(screen, kind(kit.SlotMachine())).render() == screen.render()
        screen.handle("next")
        screen.handle("hint")
        assert reload(screen, kind(kit.SlotMachine())).render() == screen.render()


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_prediction_is_answered_a_sentence_at_a_time(game):
    screen = Predict(game)
    told = [reason.text for reason in screen.question.verdict.reasons]
    assert not [sentence for sentence in told if sentence in text(screen)]
    screen.handle("answer", screen.question.right[0])
    for count in range(1, len(told) + 1):
        assert [words(li) for li in parse(screen.render()).iter("li")] == told[:count]
        ended = count == len(told)
        assert ("Right!" in text(screen)) == ("predicted 1 of 1" in text(screen)) == ended
        screen.handle("forward")
    first = screen.picture()
    screen.handle("next")
    assert offered(screen, "answer") and screen.picture() != first


@pytest.mark.parametrize("game", [None, *GAMES], ids=repr)
def test_a_clean_round_is_five_questions_with_a_prediction_and_then_a_way_on(game):
    screen, asked = Drills(game), []
    for count in range(5):
        assert f"{count} of 5 answered" in screen.render() and "data-onward" not in screen.render()
        asked.append(answer(screen, True))
    assert len(set(asked)) == min(5, len(drills.kinds(game))) and ("winner" in asked) == bool(game)
    assert "5 of 5 right." in text(screen) and "data-onward" in screen.render()
    assert reload(screen, Drills(game)).render() == screen.render()
    screen.handle("again")
    assert "0 of 5 answered" in screen.render() and offered(screen, "answer")


@pytest.mark.parametrize("miss", range(5))
def test_a_miss_comes_back_after_one_other_question_and_the_round_waits_for_it(miss):
    screen, asked = Drills(kit.Bingo(), seed=miss), []
    while not screen.resting:
        asked.append(answer(screen, len(asked) != miss))
    assert asked[miss] == asked[miss + 2] != asked[miss + 1]
    assert len(asked) == max(5, miss + 3) and "got each missed kind right" in text(screen)


def test_a_round_of_nothing_but_misses_still_ends():
    screen = Drills(kit.IronCross())
    for _ in range(10):
        assert not screen.resting
        answer(screen, False)
    assert "0 of 10 right. Still to get right: Your part of the cross" in text(screen)


def test_a_prediction_among_the_drills_keeps_its_ending_until_it_is_told():
    pages = []
    for rightly in (True, False):
        screen = Drills(kit.SlotMachine())
        ask(screen, 1, "winner")
        screen.handle("answer", screen.question.right[0] if rightly else wrong(screen))
        pages.append(screen.render().replace(f"You said: {screen.answer}", ""))
    assert pages[0] == pages[1]


def test_the_score_stays_on_the_device_and_a_miss_comes_back_on_the_next_visit():
    screen = Drills(kit.Bingo())
    ask(screen, 1, "side-pots")
    answer(screen, False)
    kept = json.loads(json.dumps(screen.for_device()))
    assert kept["bingo/practise"] == {"score": {"side-pots": "w"}}
    later = Drills(kit.Bingo())
    first = later.question
    later.from_device(kept)
    assert later.question is first and "Side pots: shaky" in text(later)
    answer(later, True)
    answer(later, True)
    later.from_device(kept)  # news that is out of date
    assert later.score.of("side-pots") == "wr"


@pytest.mark.parametrize(
    "record", [5, [], {"score": 5}, {"score": {"totals": "<b>", "pig": ["w"], "x" * 99: "w"}}]
)
def test_a_damaged_score_is_passed_over(record):
    screen = Drills(kit.Bingo())
    screen.from_device({"bingo/practise": record})
    assert screen.for_device() == {} and screen.render() == Drills(kit.Bingo()).render()


def test_a_score_stays_small():
    screen = Drills(kit.Bingo())
    screen.from_device({"bingo/practise": {"score": {str(n): "r" * 999 for n in range(999)}}})
    answer(screen, True)
    assert screen.score.of("totals") == "r" and len(json.dumps(screen.for_device())) < 5_000


def test_a_game_that_never_makes_a_side_pot_is_asked_something_else():
    class Free(Commons):
        def hand(self, dealer):
            dealer.change(pot=6)
            dealer.deal(5)
            self.showdown(dealer)

    screen = Drills(Free())
    screen.from_device({"commons/practise": {"score": {"side-pots": "w"}}})
    answer(screen, True)
    assert (screen.notice, screen.question.skill) == ("", "winner")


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


def test_a_round_that_made_up_for_each_miss_leaves_no_topic_shaky():
    screen = Drills(kit.RedAndBlack())
    while not screen.resting:
        question, is_early = screen.question, len(screen.round.answers) < 3
        options = (option for option in question.options if (option in question.right) != is_early)
        screen.handle("answer", next(options))
        screen.handle("next")
    assert "got each missed kind right" in text(screen) and "shaky" not in text(screen)
