"""Dealing from memory, and the finish, through the actions that a browser would send."""

import json

import pytest

import kit
from kit.teaching.levels import level_titles
from tests.invented import Commons
from tests.markup import cards_named, offered, parse, reload, sentence, with_class, words
from widgets import Exam

GAMES = [*(kind() for kind in kit.GAMES.values()), Commons()]


def text(screen):
    return words(parse(screen.render()))


def wrong(screen):
    return next(option for option in screen.question.options if option != screen.question.right[0])


def dealt(screen, missing=()):
    while not screen.finished:
        screen.handle(
            "answer",
            wrong(screen) if screen.question.skill in missing else screen.question.right[0],
        )
        screen.handle("next")
    return screen


def reloaded(screen):
    fresh = Exam(type(screen.game)())
    return reload(screen, fresh)


def links(screen):
    return {a.get("href"): words(a) for a in parse(screen.render()).iter("a") if a.get("href")}


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_miss_is_put_right_and_the_hand_goes_on_with_only_face_up_cards(game):
    screen = Exam(game, seed=3)
    for ask in screen.questions:
        assert set(offered(screen, "answer")) == set(ask.options) and ask.rule.label not in text(
            screen
        )
        assert cards_named(screen.render() + screen.picture()) <= ask.scene.table.face_up
        screen.handle("answer", wrong(screen))
        after = text(screen)
        assert all(text in after for text in ("Not quite", ask.solution.words, ask.rule.label))
        assert ask.right[0] in after and "data-onward" not in screen.render()
        assert cards_named(screen.render()) <= ask.solution.scene.table.face_up
        screen.handle("next")
    assert sentence(screen) == f"0 of {len(screen.questions)} right." == screen.announcement()
    assert "data-onward" in screen.render() and game.tagline in text(screen)


def test_a_reload_comes_back_to_any_moment():
    screen = Exam(kit.IronCross(cap=True), seed=5)
    while not screen.finished:
        for action in (("answer", wrong(screen)), ("next",)):
            screen.handle(*action)
            assert reloaded(screen).render() == screen.render()


def test_double_clicks_and_odd_answers_change_nothing():
    screen = Exam(kit.Bingo())
    screen.handle("answer", "<b>42</b>")
    assert "'<b>42</b>' is not an answer here" in text(screen)
    for action in (
        ["next"],
        ["answer", screen.question.right[0]],
        ["answer", wrong(screen)],
        ["again"],
    ):
        screen.handle(*action)
    screen.handle("next")
    screen.handle("next")
    assert (screen.at, screen.marks) == (1, (True,))


def test_new_rules_start_a_new_hand_but_leave_a_finish_alone():
    screen = Exam(kit.CrissCross())
    screen.handle("answer", screen.question.right[0])
    screen.game = kit.CrissCross(hole=2)
    assert not screen.marks and screen.questions[1].right[0] == "Deal two cards each, face down"
    dealt(screen).game = kit.CrissCross(hole=5)
    assert "You can deal this game" in text(screen) and "five private cards" in text(screen)
    assert reloaded(screen).render() == screen.render()


def test_the_finish_sorts_topics_from_every_stage():
    game = kit.IronCross()
    screen = Exam(game, next_lesson="02-slot-machine.ipynb")
    *done, left = level_titles(game)
    score = {"owes": "rw", "arms": "rr", "mix": "r"}
    screen.from_device(
        {"iron-cross/practise": {"score": score}, "iron-cross/learn": {"done": done}}
    )
    dealt(screen, missing=("dealing", "winner"))
    assert links(screen) == {
        "#learn": f"Learn{left}",
        "#watch": "WatchThe deal",
        "#practise": "PractiseWho wins · What losing costs",
        "02-slot-machine.ipynb": "Next game: Slot Machine",
        "18-trainer.ipynb#recipe=1.iron-cross": "Train: what should you do?",
        "16-hand-in.ipynb": "Hand in",
    }
    mastered = words(with_class(parse(screen.render()), "kt-mastered")[0])
    assert "Starting the pot" in mastered and "Your part of the cross" in mastered
    assert "The deal" not in mastered and "Choosing your five" not in mastered


def test_the_finish_has_the_strategy_card_if_the_game_has_one():
    game = kit.ScrewYourNeighbor(ace_low=True)
    finish, _on_the_rule_card = with_class(parse(dealt(Exam(game)).render()), "kt-strategy")
    assert tuple(words(rule) for rule in finish.iter("li")) == kit.bots.strategy_card(game).rules
    assert not with_class(parse(dealt(Exam(Commons())).render()), "kt-strategy")


def test_a_returning_learner_sees_their_finish_and_then_a_new_hand():
    first = dealt(Exam(kit.Bingo()), missing=("pot",))
    kept = json.loads(json.dumps(first.for_device()))
    later = Exam(kit.Bingo())
    later.from_device(kept)
    assert later.render() == first.render() and not cards_named(json.dumps(kept))
    later.handle("again")
    later.from_device(kept)
    assert (
        offered(later, "answer")
        and later.questions[-1].solution.scene.table != first.questions[-1].solution.scene.table
    )
    dealt(later).from_device(kept)  # news that is out of date
    assert "You can deal this game" in text(later)


@pytest.mark.parametrize(
    "record",
    [
        5,
        [[]],
        {"done": [[], {}]},
        {"hands": "1", "score": {"pot": "r"}},
        {"hands": 1, "score": {"<i>": "r"}},
    ],
)
def test_a_damaged_device_is_passed_over(record):
    screen = Exam(kit.Bingo())
    screen.from_device({f"bingo/{part}": record for part in ("test", "learn", "practise")})
    assert not screen.finished and screen.for_device() == {}
    assert dealt(screen).render() == dealt(Exam(kit.Bingo())).render()


def test_the_next_lesson_may_be_any_notebook_beside_this_one():
    screen = dealt(Exam(Commons(), next_lesson="12-my game.ipynb"))
    assert links(screen)["12-my%20game.ipynb"] == "Next: My game"


@pytest.mark.parametrize(
    "name", ["../a.ipynb", "//a.ipynb", "javascript:a.ipynb", "a.html", "a.ipynb\n", 5, None]
)
def test_any_other_next_lesson_is_refused(name):
    with pytest.raises(kit.RuleError, match="next_lesson must be the file name of a notebook"):
        Exam(kit.Bingo(), next_lesson=name)
