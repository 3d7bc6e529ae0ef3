"""A chapter's homework: a sheet with its key, and a source notebook for nbgrader."""

import json
from textwrap import dedent

from kit.engine.reading import whole_number
from kit.teaching.chapters.plan import ChapterPlan, set_problem
from kit.teaching.question import MARKING_RULE, Question, TypeNumber
from widgets.markup import tag
from widgets.paper.sheets import (
    LARGEST_SEED,
    MARKING,
    answered,
    asked,
    printed,
    set_label,
    set_name,
)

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
