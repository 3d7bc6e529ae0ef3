"""A sheet of drills, of a teacher's questions or of a chapter's homework, and its key.

The same seed always gives the same pair.
"""

import json
from hashlib import sha256
from string import ascii_lowercase
from textwrap import dedent

from markupsafe import Markup

from kit import Game, Play
from kit.engine.cards import labels
from kit.engine.reading import whole_number
from kit.teaching import drills
from kit.teaching.chapters.plan import ChapterPlan, set_problem
from kit.teaching.drills import questions_about
from kit.teaching.question import MARKING_RULE, PickSeveral, Question, TypeNumber
from kit.teaching.quiz import FoundQuiz
from kit.teaching.reading import read_table
from kit.teaching.scene import CardRows, Scene
from widgets.markup import Child, prose, tag
from widgets.paper.card import house_rules, printable, printed_table, sheet

A_PAGE = 6
MOST_QUESTIONS = 60
LARGEST_SEED = 10**15 - 1  # too many for a student to try them all
LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # with no vowel, a set's name spells no word
MARKING = tag("p", MARKING_RULE, cls="kt-marking")


def set_name(seed: int) -> str:
    """Four letters that pair a sheet with its key. The seed can't be found from them."""
    return "".join(LETTERS[byte % len(LETTERS)] for byte in sha256(b"%d" % seed).digest()[:4])


def set_label(seed: int, *, on_key: bool = False) -> Markup:
    """Whoever has the seed can print the key, so only the key has it."""
    return tag("b", f"Set {set_name(seed)}", on_key and f", from --seed {seed}")


def worksheet(game: Game | Play, seed: int = 1, questions: int = A_PAGE) -> str:
    """A whole page of tables to read, with six questions to a printed side.

    Given a play, it asks about that hand.
    """
    name = tag("p", "Circle one answer to each. Name:", cls="kt-name")
    items = [asked(one, number) for number, one in enumerate(_drills(game, seed, questions), 1)]
    return _page(game, "worksheet", seed, name, tag("ul", items, cls="kt-questions"))


def key(game: Game | Play, seed: int = 1, questions: int = A_PAGE) -> str:
    """The answers to that worksheet, with the mistake behind each wrong one."""
    items = map(answered, _drills(game, seed, questions))
    return _page(game, "key", seed, None, tag("ol", items, cls="kt-answers"))


def quiz_sheet(quiz: FoundQuiz) -> str:
    """A whole page of a teacher's own questions."""
    beside = tag("p", "Name:", cls="kt-name"), quiz.varies and set_label(quiz.seed)
    items = [asked(one, number) for number, one in enumerate(quiz.questions.values(), 1)]
    return printed(quiz.title, beside, _marking(quiz), tag("ul", items, cls="kt-questions"))


def quiz_key(quiz: FoundQuiz) -> str:
    """The answers to that sheet."""
    items = tag("ol", map(answered, quiz.questions.values()), cls="kt-answers")
    beside = quiz.varies and set_label(quiz.seed, on_key=True)
    return printed(f"{quiz.title}: key", beside, _marking(quiz), items)


def _marking(quiz: FoundQuiz) -> Child:
    forms = (question.form for question in quiz.questions.values())
    return any(isinstance(form, TypeNumber) and form.kind != "count" for form in forms) and MARKING


def asked(question: Question, number: int | None = None) -> Markup:
    """Any question in print, as an item of a list."""
    scene, form = question.scene, question.form
    text = tag("p", number and tag("b", f"{number}. "), prose(question.text))
    scene = read_table(scene, close_up=True) if isinstance(scene, CardRows) else scene
    table = printed_table(scene, stakes=True) if isinstance(scene, Scene) else None
    if isinstance(form, TypeNumber):
        return tag("li", text, table, tag("p", "Answer:", cls="kt-blank"))
    if isinstance(form, PickSeveral):
        return tag("li", text, table, tag("p", tag("i", "On paper, circle the cards.")))
    options = tag("ol", [tag("li", prose(option)) for option in form.options], type="a")
    return tag("li", text, table, options)


def answered(question: Question) -> Markup:
    """Its entry in the key: the right answer and why, and then each slip."""
    form = question.form
    if isinstance(form, TypeNumber):
        ranges = (f"{a:,f}" if a == b else f"{a:,f} to {b:,f}" for a, b in form.accepted)
        accept = f" (accept {' or '.join(ranges)}). ".replace("-", "−")
        why = form.why or " ".join(hint.words for hint in question.hints)
        working = form.working and f"{form.working_words} = "
        is_exact = form.kind == "count" and not form.working
        allowed = " (exactly). " if is_exact else accept
        right = [working, tag("b", question.answer), allowed, prose(why)]
        slips = {form.spell(trap): slip for trap, slip in form.traps.items()}
    elif isinstance(form, PickSeveral):
        right = [tag("b", prose(question.answer), ". "), prose(question.solution.words)]
        slips = {labels(cards): slip for cards, slip in form.traps.items()}
    else:
        letters = {
            option: f"({letter})"
            for option, letter in zip(form.options, ascii_lowercase, strict=False)
        }
        answers = " or ".join(f"{letters[option]} {option}" for option in question.right)
        rule = [" ", tag("i", f"({question.rule.label})")] if question.rule else []
        right = [tag("b", prose(answers), ". "), prose(question.solution.words), *rule]
        marks = {letter: form.mark(option) for option, letter in letters.items()}
        slips = {
            letter: mark.words for letter, mark in marks.items() if mark.words and not mark.right
        }
    wrong = [tag("li", f"Not {answer}. ", prose(slip)) for answer, slip in slips.items()]
    return tag("li", tag("p", right), tag("ul", wrong))


def printed(title: str, beside: Child, *body: Child) -> str:
    """A whole page of questions or answers, with `beside` next to its title."""
    header = tag("header", tag("h1", title), beside)
    return printable(title, sheet(header, body, cls="kt-worksheet"))


def _drills(game: Game | Play, seed: int, count: int) -> list[Question]:
    first = whole_number("seed", seed, 0, LARGEST_SEED) * MOST_QUESTIONS
    count = whole_number("questions", count, 1, MOST_QUESTIONS)
    if isinstance(game, Play):
        return questions_about(game)[:count]
    return [drills.question(game, first + number) for number in range(count)]


def _page(subject: Game | Play, kind: str, seed: int, beside: Child, body: Markup) -> str:
    game = subject.game if isinstance(subject, Play) else subject
    label = game is subject and set_label(seed, on_key=kind == "key")
    return printed(
        f"{game.title} {kind}", [beside, label], house_rules(game, changed_only=True), body
    )


# Homework, which also comes as a source notebook for nbgrader

OF_EACH_KIND = 2


def problems(chapter: ChapterPlan, seed: int) -> list[Question]:
    """The same for the same seed, and no two alike."""
    seed = whole_number("seed", seed, 0, LARGEST_SEED)
    found: dict[str, Question] = {}
    for setter in chapter.problems:
        wanted, draw = len(found) + OF_EACH_KIND, 0
        while len(found) < wanted:
            problem, draw = set_problem(setter, "homework", seed, draw), draw + 1
            found[problem.text] = problem
    return list(found.values())


def homework_sheet(chapter: ChapterPlan, seed: int) -> str:
    """A whole page of a chapter's problems."""
    name = tag("p", "Show your working. Name:", cls="kt-name")
    items = tag("ol", map(asked, problems(chapter, seed)), cls="kt-homework")
    return printed(f"{chapter.title}: homework", [name, set_label(seed)], MARKING, items)


def homework_key(chapter: ChapterPlan, seed: int) -> str:
    """The answers to that sheet, with the ranges to accept."""
    items = tag("ol", map(answered, problems(chapter, seed)), cls="kt-answers")
    return printed(f"{chapter.title}: key", set_label(seed, on_key=True), MARKING, items)


HOW = f"""
Replace each `raise NotImplementedError()` with a line that sets the answer. It can be a number or
a sum, such as `answer = 4 / 31`. Give a chance as a number from 0 to 1.
`comb(n, k)` is the number of ways to choose `k` things from `n`.

{MARKING_RULE}

The cell under each answer checks only its form. The rest is checked when you hand it in.
"""
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def homework_notebook(chapter: ChapterPlan, seed: int) -> str:
    """It needs only Python itself, so students can do it wherever they have Jupyter."""
    cells = [
        _cell("title", "markdown", f"# {chapter.title}: homework {set_name(seed)}\n{HOW}"),
        _cell("tools", "code", "from math import comb, sqrt"),
    ]
    for number, problem in enumerate(problems(chapter, seed), 1):
        assert isinstance(problem.form, TypeNumber)
        name, text = f"answer_{number}", problem.text
        solution = f"### BEGIN SOLUTION\n{name} = {problem.form.working}\n### END SOLUTION"
        cells += [
            _cell(
                f"problem-{number}", "markdown", f"## Problem {number}\n\n{text}\n\nSet `{name}`."
            ),
            _cell(f"answer-{number}", "code", solution, solution=True, locked=False),
            _cell(f"test-{number}", "code", _tests(name, problem.form), grade=True, points=1),
        ]
    notebook = {
        "cells": cells,
        "metadata": {"kernelspec": KERNEL},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _tests(name: str, number: TypeNumber) -> str:
    if number.kind == "chance":
        form = f'0 <= {name} <= 1, "A chance is from 0 to 1."'
    else:
        form = f'not isinstance({name}, str), "Give a number, with no quotation marks."'
    accepted = [(float(low), float(high)) for low, high in number.accepted]
    return dedent(f"""\
        assert {form}
        ### BEGIN HIDDEN TESTS
        given = float("%.12g" % {name})
        assert any(low <= given <= high for low, high in {accepted})
        ### END HIDDEN TESTS""")


def _cell(name: str, kind: str, source: str, **marking: object) -> dict[str, object]:
    usual = {"grade": False, "solution": False, "locked": True, "task": False, "schema_version": 3}
    metadata = {"nbgrader": usual | {"grade_id": name} | marking}
    unrun: dict[str, object] = {"outputs": [], "execution_count": None} if kind == "code" else {}
    return {"id": name, "cell_type": kind, "source": source, "metadata": metadata, **unrun}
