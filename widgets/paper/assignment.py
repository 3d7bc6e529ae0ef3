"""A chapter's homework as an nbgrader source notebook."""

import json
from textwrap import dedent

from kit.course.question import MARKING_RULE, TypeNumber
from kit.probability.chapter import ChapterPlan
from widgets.paper.homework import problems
from widgets.paper.sheets import set_name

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
