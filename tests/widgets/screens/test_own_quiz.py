"""`widgets.Quiz`, and a question's saved picture."""

import pytest

import kit
import widgets
from widgets.hosts.browser.rehearsal import ahead
from widgets.hosts.notebook import panel
from widgets.screens.asking import unasked

CARDS = "As Ks 3d 9c 2h"


def questions(outs=9, who="Ben", cards="As Ks", why="Because."):
    return [
        kit.Question(
            "<i>Outs?", outs, wrong={13: "Four show."}, hint="Count.", why=why, skill="Outs"
        ),
        kit.Question("Who?", who, options=["Ann", "Ben", "<i>"], why=why, table=CARDS),
        kit.Question("Tap.", tap=cards, table=CARDS, why=why, skill="Suits"),
    ]


def do(quiz, *moves):
    """The page after some moves, such as 'answer 9'."""
    return [quiz.handle(*move.split(" ", 1)) for move in moves][-1]


def test_each_kind_has_its_tries_and_the_device_keeps_the_first():
    quiz = widgets.Quiz(questions(), title="Draws")
    page = do(quiz, "answer 13", "answer 13", "next")
    assert "Four show." in page and "Because." not in page and "<i>Outs" not in page
    assert "It is 9. Because." in do(quiz, "answer 9")
    assert "The answer: Ben." in do(quiz, "next", "answer Ann", "answer Ben")
    assert "2 picked" in do(quiz, "next", "next", "tap 0", "tap 1")
    assert "1 of 3 right" in do(quiz, "tap 5", "next") and quiz.marks == (False, False, True)
    do(quiz, "again", "answer 9")
    (record,) = quiz.for_device().values()
    letters = {skill: [*tries.values()] for skill, tries in record["skills"].items()}
    assert (record["title"], letters) == ("Draws", {"Outs": ["w"], "Who?": ["w"], "Suits": ["r"]})


def test_wrong_cards_stay_picked_and_checking_twice_is_one_try():
    quiz = widgets.Quiz(questions()[2])
    assert "1 picked" in do(quiz, "tap 0", "tap 5", "tap 5") and quiz.is_open
    page = do(quiz, "tap 2", "tap 5")
    assert "You said" in page and "Because." in page and not quiz.is_open


def test_until_a_question_is_answered_no_page_or_saved_output_depends_on_its_answer():
    others = questions(outs=8, who="Ann", cards="3d 2h 9c", why="Another reason.")
    for one, other in zip(questions(), others, strict=True):
        assert unasked(one) == unasked(other) and one._repr_html_() == other._repr_html_()
        quizzes = widgets.Quiz(one), widgets.Quiz(other)
        assert quizzes[0].pages == quizzes[1].pages
        assert quizzes[0].stand_in() == quizzes[1].stand_in()
    saved = widgets.Quiz(questions()).stand_in()
    assert saved.count("<img alt=") == 2 and "<li>&lt;i&gt;</li>" in saved


@pytest.mark.parametrize(("edit", "marks"), [({"why": "Better."}, (True,)), ({"who": "Ann"}, ())])
def test_a_reload_keeps_the_place_unless_the_questions_have_changed(
    edit, marks, tmp_path, monkeypatch
):
    monkeypatch.setenv("KITCHEN_TABLE_STATE", str(tmp_path))

    def load(**changes):
        panel._made.clear()  # as in a new kernel
        quiz = widgets.Quiz(questions(**changes))
        quiz.receive({"action": "hello", "value": {"width": "narrow", "tab": "one"}})
        return quiz

    do(load(), "answer 9", "next")
    again = load(**edit)
    assert (again.marks, again.notice) == (marks, "")


def test_a_function_gives_a_fresh_question_and_follows_the_house_rules():
    def antes(seed, game):
        return kit.Question(f"The ante in deal {seed}?", answer=game.ante)

    ours = widgets.HouseRules(kit.IronCross())
    quiz = widgets.Quiz(antes, game=ours)
    first = quiz.question.text
    assert "Another one" in do(quiz, "again", "answer 1") and quiz.question.text == first
    do(quiz, "again")
    assert quiz.question.text != first and quiz.is_open
    ours.game = kit.IronCross(ante=2)
    assert (quiz.question.answer, quiz.skill()) == ("2", "Antes")


def test_the_taps_that_a_static_site_answers_ahead_do_not_point_out_the_answer():
    table = "As Ks Qs Js Ts 9s 8s 7s 6s"
    moves = []
    for cards in ("As Ks Qs", "8s 7s 6s"):
        states = ahead(widgets.Quiz(kit.Question("Tap.", tap=cards, table=table)))["states"]
        moves.append([state["moves"] for state in states])
    assert moves[0] == moves[1] and len(moves[0][0]) == 9 and len(states) < 100


def test_check_on_a_served_page_shows_no_answer(monkeypatch):
    def price(bet, pot):
        return None

    exercise = price, lambda bet, pot: bet / (pot + bet), [(2, 6)]
    assert "0.25" in widgets.check(*exercise)._repr_html_()
    monkeypatch.setenv("SERVER_SOFTWARE", "voila/0.5")
    feedback = widgets.check(*exercise)
    assert not feedback and "0.25" not in feedback._repr_html_() + repr(feedback)
