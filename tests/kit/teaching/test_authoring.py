"""Questions as a teacher writes them."""

import pickle
from fractions import Fraction
from math import comb

import numpy as np
import pytest

import kit
from kit import Question
from kit.engine.cards import known
from kit.teaching.quiz import QuestionSet

PLAY = kit.IronCross().start(hands=["As Ks Qs 2d", "8c 8h 3d 4c"], deck="8d 5s Js 3h 8s", seed=1)
VIEW = PLAY.view(0)
CARDS = "As Ks 3d 9c 2h"


def test_a_number_is_read_as_it_is_typed_and_its_slips_are_named():
    outs = Question("Outs?", answer=9, wrong={13: "Four show."}, hint="Count.", why="13 less 4.")
    marks = [outs.mark(given)[:2] for given in ("9", "nine", 9, "13", "9.01")]
    assert marks == [*[(True, "It is 9. 13 less 4.")] * 3, (False, "Four show."), (False, "Count.")]
    with pytest.raises(kit.ChoiceError, match="not a number"):
        outs.mark("lots")


@pytest.mark.parametrize(
    ("text", "answer", "words", "right", "wrong"),
    [
        ("How many?", np.int64(9), "9", "9", "9.02"),
        ("How many?", comb(52, 26), "495,918,532,948,104", str(comb(52, 26)), "495918532948000"),
        ("On average?", 0.5, "0.5", "1/2", "2"),
        ("What is the chance?", Fraction(4, 31), "4/31, or 12.9%", "13%", "14%"),
        ("What share?", "35%", "7/20, or 35.0%", "0.35", "0.37"),
        ("The chance?", 1 / comb(52, 13), "1.57e-12", "1.57e-12", "1.8e-12"),
    ],
)
def test_the_kind_of_number_follows_from_the_answer_and_the_words(
    text, answer, words, right, wrong
):
    question = Question(text, answer)
    assert question.answer == words
    assert question.mark(right).right and not question.mark(wrong).right


def test_a_choice_keeps_its_order_and_its_spelling():
    who = Question("Who?", answer="ben", options=["ann", "Ben", 3], wrong={3: "Nobody."}, hint="H")
    assert (who.choices, who.answer) == (("ann", "Ben", "3"), "Ben")
    assert (who.mark("BEN")[:2], who.mark(3).words) == ((True, ""), "Nobody.")
    assert Question("Any?", answer=["a", "c"], options=["a", "b", "c"]).right == ("a", "c")
    assert Question("Is it?", answer=np.False_).mark("no").right


def test_cards_are_right_in_any_order_and_the_fullest_slip_is_named():
    slips = {"As": "Too few.", "3d": "A red one.", "3d 2h": "Both red ones."}
    black = Question("Tap the spades.", tap="As Ks", table=CARDS, wrong=slips)
    assert black.mark("Ks As").right and black.answer == "A♠ K♠"
    picks = "As", "As 9c", "As Ks 3d", "2h 3d As"
    assert [black.mark(pick)[:2] for pick in picks] == [
        (False, words) for words in ("Too few.", "", "A red one.", "Both red ones.")
    ]
    assert pickle.loads(pickle.dumps(black)) == black


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({}, "one kind of answer"),
        ({"options": ["a", "b"]}, "one kind of answer"),
        ({"answer": 1, "tap": "As", "table": CARDS}, "one kind of answer"),
        ({"text": " ", "answer": 1}, "text is empty"),
        ({"text": "\ud800", "answer": 1}, "can't be printed"),
        ({"answer": "Ben"}, "give options="),
        ({"answer": float("nan")}, "nobody could type"),
        ({"answer": 10**400}, "nobody could type"),
        ({"answer": 1, "wrong": {float("inf"): "No."}}, "nobody could type"),
        ({"answer": 35, "kind": "chance"}, "from 0 to 1"),
        ({"answer": 2.5, "kind": "count"}, "whole number"),
        ({"answer": 2, "kind": "odds"}, "kind must be"),
        ({"answer": 0.129, "wrong": {0.13: "No."}}, "would be marked right"),
        ({"answer": 1, "wrong": [2]}, "each slip its words"),
        ({"answer": 1, "hint": 2}, "hint must be text"),
        ({"answer": "c", "options": ["a", "b"]}, "'c' is not among the options"),
        ({"answer": -1, "options": [1, 2]}, "not among the options"),
        ({"answer": "a", "options": ["a", " A"]}, "twice"),
        ({"answer": "a", "options": ["a"]}, "at least two"),
        ({"answer": "a", "options": "ab"}, "must be a list"),
        ({"answer": ["a", "b"], "options": ["a", "b"]}, "one that is not"),
        ({"answer": "a", "options": ["a", "b"], "wrong": {"a": "No."}}, "would be marked right"),
        ({"answer": "a", "options": ["a", "b"], "wrong": {"z": "No."}}, "slip 'z' is not among"),
        ({"tap": "As"}, "need a table"),
        ({"tap": "", "table": CARDS}, "names no cards"),
        ({"tap": "7c", "table": CARDS}, "7♣, which the learner can't see"),
        ({"tap": "8c", "table": VIEW}, "8♣, which the learner can't see"),
        ({"tap": "As Ks", "table": CARDS, "wrong": {"Ks As": "No."}}, "would be marked right"),
        ({"answer": 1, "table": {"Ann": "As", "Ben": "As"}}, "appears twice"),
        ({"answer": 1, "table": kit.IronCross()}, "table must be a view"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused_when_it_is_made(arguments, words):
    with pytest.raises(kit.KitError, match=words):
        Question(**{"text": "What?"} | arguments)


@pytest.mark.parametrize("game", [*kit.GAMES.values(), type(kit.recipe("razz"))])
def test_a_table_has_only_what_its_seat_has_seen_and_works_nothing_out(game):
    play = game().start(game().size_near(4), seed=3)
    over, seat = play.finish("steady"), play.decision.seat
    seen = [
        (play, play.steps[-1].cards_seen_by(seat)),
        (play.view(0), play.steps[-1].cards_seen_by(0)),
        (play.steps[-1], play.table.face_up),
        (over, over.verdicts[-1].table.face_up),
    ]
    for hand, cards in seen:
        scene = Question("How many?", answer=1, table=hand).scene
        assert set(known(scene.table.slots)) == cards & set(known(scene.table.slots))
        assert not (scene.notes.captions or any(scene.spotlight))
    assert all(None not in scene.table.seats[number].cards for number in scene.table.live[1:])


def test_a_seed_on_which_the_slip_is_the_answer_is_passed_over():
    def coin(seed):
        return Question(f"Deal {seed}?", answer=seed % 2, wrong={0: "Not none."})

    written = QuestionSet.of([coin] * 8)
    assert {question.answer for question in written.dealt(1)} == {"1"}
    assert written.dealt(1) == written.dealt(1) != written.dealt(2)


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        ([], "at least one"),
        (["Who wins?"], "Question 1 must be a kit.Question"),
        (lambda: None, "must take a seed"),
        (lambda seed, game: None, "`game` if the quiz has one"),
        (lambda seed: None, "must return a kit.Question"),
        (lambda seed: Question("What?"), "no question from 20 seeds. The last: A question needs"),
    ],
)
def test_a_bad_list_of_questions_is_refused(entries, words):
    with pytest.raises(kit.KitError, match=words):
        QuestionSet.of(entries).dealt(0)
