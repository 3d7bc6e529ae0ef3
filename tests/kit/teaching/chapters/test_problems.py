"""Problems, and the marking of what is typed."""

from fractions import Fraction
from math import comb, sqrt

import pytest

import kit
from kit.teaching.chapters import CHAPTERS
from kit.teaching.chapters.plan import set_problem
from kit.teaching.question import Question


def asking_for(answer, kind="number"):
    return Question("How much?", answer=answer, kind=kind, hint="Count.", working="", wrong={})


SETTERS = [setter for chapter in CHAPTERS.values() for setter in chapter.problems]
CHANCE = Question(
    "How much?",
    answer=Fraction(4, 31),
    kind="chance",
    hint="Count.",
    working="4 / 31",
    wrong={Fraction(4, 51): "Too early."},
)
CHIPS = asking_for(Fraction(-17, 8))
COUNT = asking_for(73_815, "count")


@pytest.mark.parametrize("setter", SETTERS, ids=lambda it: it.__name__)
def test_the_working_gives_the_answer_and_every_slip_is_recognised(setter):
    problems = [set_problem(setter, seed) for seed in range(40)]
    assert len({it.text for it in problems}) > 10 and problems[3] == set_problem(setter, 3)
    for it in (problem.form for problem in problems):
        assert eval(it.working, {"comb": comb, "sqrt": sqrt}) == pytest.approx(float(it.answer))
        assert it.kind != "chance" or 0 < it.answer < 1
        assert it.mark(it.spell(it.answer).split(", or ")[-1]).right, it
        for wrong in it.traps:
            assert it.mark(f"{float(wrong):.9f}") in [
                (False, slip, None) for slip in it.traps.values()
            ]


@pytest.mark.parametrize(
    ("problem", "spellings"),
    [
        (
            CHANCE,
            "4/31|0.129|0,129|12.9%|12,9 %|.13|13%| 8 / 62 |4 in 31|4 out of 31|≈0.1290|４/３１",
        ),
        (CHANCE, "about 13%|Approx. 0.13|1.29E-01|1.29 × 10⁻¹|1,29*10^-1|four in thirty-one"),
        (CHANCE, "4/31 = 12.9%|12.9% = 4/31|4/31 ≈ 0.1|4/31, or 12.9%|4/31 (13%)|P(A) = 0.129"),
        (
            asking_for(Fraction(19, 2)),
            "9 1/2|9½|9 ½ chips|19/2 = 9 1/2|9.5 chips a hand",
        ),
        (asking_for(Fraction(6, 595), "chance"), "0.010|0.01|1%|1.01%|1.008E-02"),
        (CHIPS, "-2 1/8|minus 2⅛|-2.125|−2,125|-17/8|– 2.1 chips|-2.13"),
        (COUNT, "73815|73,815|73.815|73 815|73'815 hands|73815.0"),
    ],
)
def test_a_right_answer_in_any_spelling(problem, spellings):
    assert [it for it in spellings.split("|") if not problem.mark(it).right] == []


@pytest.mark.parametrize(
    ("problem", "typed"),
    [
        (CHANCE, "0.12"),
        (CHANCE, "1/8"),
        (CHANCE, "1/8 = 0.13"),
        (CHANCE, "0.129%"),
        (CHANCE, "0"),
        (CHIPS, "2.125"),
        (COUNT, "73,816"),
    ],
)
def test_a_wrong_answer_gets_the_hint(problem, typed):
    assert problem.mark(typed) == (False, "Count.", None)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("", "Type one number"),
        ("lots", "'lots' is not a number"),
        ("4/0", "not a number"),
        ("1e999999999", "not a number"),
        (".", "not a number"),
        ("1.2.3", "not a number"),
        ("2²", "not a number"),
        ("(1/2)(1/2)", "not a number"),
        ("=", "not a number"),
        ("4/31 = 21.9%", "two different numbers"),
        ("0.129 or 0.5", "two different numbers"),
        ("4:27", "could be 4/27, or odds, which are 4/31"),
        ("9" * 41, "at most 40"),
        ("12.9", "add the % sign"),
        ("0.1", "another digit"),
    ],
)
def test_an_answer_that_cant_be_marked_is_refused(typed, said):
    with pytest.raises(kit.ChoiceError, match=said):
        CHANCE.mark(typed)


def test_a_chapter_goes_by_its_name_title_or_number():
    assert {CHAPTERS[it].slug for it in ("Bayes", "bayes' rule", "4", 4)} == {"bayes"}
    with pytest.raises(kit.RuleError, match=r"no chapter 'dice'.*counting"):
        CHAPTERS["dice"]
