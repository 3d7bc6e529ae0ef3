"""A chapter's problems, as an nbgrader source notebook, and as a sheet with its key."""

from textwrap import dedent

from nbformat import NotebookNode, from_dict

from kit.errors import whole_number
from kit.probability.chapter import Chapter
from kit.probability.problems import Problem, set_problem
from widgets.markup import Child, prose, tag
from widgets.paper.page import printable, sheet
from widgets.paper.sheets import LARGEST_SEED

OF_EACH_KIND = 2
HOW = """
Replace each `raise NotImplementedError()` with a line that sets the answer. It can be a number or
a sum, such as `answer = 4 / 31`. Give a chance as a number from 0 to 1, and keep three digits.
`comb(n, k)` is the number of ways to choose `k` things from `n`.

The cell under each answer checks only its form. The rest is checked when you hand it in.
"""
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def problems(chapter: Chapter, seed: int) -> list[Problem]:
    """The same for the same seed, and no two alike."""
    seed = whole_number("seed", seed, 0, LARGEST_SEED)
    found: dict[str, Problem] = {}
    for setter in chapter.problems:
        wanted, draw = len(found) + OF_EACH_KIND, 0
        while len(found) < wanted:
            problem, draw = set_problem(setter, "homework", seed, draw), draw + 1
            found[problem.text] = problem
    return list(found.values())


def homework_sheet(chapter: Chapter, seed: int) -> str:
    items = [
        tag("li", tag("p", prose(it.text)), tag("p", "Answer:")) for it in problems(chapter, seed)
    ]
    name = tag("p", "Show your working. Name:", cls="kt-name")
    return _page(f"{chapter.title}: homework", seed, name, tag("ol", items, cls="kt-homework"))


def homework_key(chapter: Chapter, seed: int) -> str:
    items = [
        tag(
            "li",
            tag("p", tag("b", it.answer_words, ". "), f"{it.working_words}. ", prose(it.hint)),
            tag(
                "ul",
                [
                    tag("li", f"Not {it._replace(answer=wrong).answer_words}. {slip}")
                    for wrong, slip in it.traps.items()
                ],
            ),
        )
        for it in problems(chapter, seed)
    ]
    return _page(f"{chapter.title}: key", seed, None, tag("ol", items, cls="kt-answers"))


def _page(title: str, seed: int, beside: Child, body: Child) -> str:
    header = tag("header", tag("h1", title), beside, tag("b", f"Seed {seed}"))
    return printable(title, sheet(header, body, cls="kt-worksheet"))


def homework_notebook(chapter: Chapter, seed: int) -> NotebookNode:
    """It needs only Python itself, so students can do it wherever they have Jupyter."""
    cells = [
        _cell("title", "markdown", f"# {chapter.title}: homework {seed}\n{HOW}"),
        _cell("tools", "code", "from math import comb, sqrt  # noqa: F401"),
    ]
    for number, it in enumerate(problems(chapter, seed), 1):
        name = f"answer_{number}"
        solution = f"### BEGIN SOLUTION\n{name} = {it.working}\n### END SOLUTION"
        cells += [
            _cell(
                f"problem-{number}",
                "markdown",
                f"## Problem {number}\n\n{it.text}\n\nSet `{name}`.",
            ),
            _cell(f"answer-{number}", "code", solution, solution=True, locked=False),
            _cell(f"test-{number}", "code", _tests(name, it), grade=True, points=1),
        ]
    notebook = {
        "cells": cells,
        "metadata": {"kernelspec": KERNEL},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    made: NotebookNode = from_dict(notebook)  # type: ignore[no-untyped-call]
    return made


def _tests(name: str, problem: Problem) -> str:
    if problem.kind == "chance":
        form = f'0 <= {name} <= 1, "A chance is from 0 to 1."'
    else:
        form = f'not isinstance({name}, str), "Give a number, with no quotation marks."'
    return dedent(f"""\
        assert {form}
        ### BEGIN HIDDEN TESTS
        assert abs({name} - {float(problem.answer)!r}) <= {max(problem.leeway, 1e-9):.3g}
        ### END HIDDEN TESTS""").replace("- -", "+ ")


def _cell(name: str, kind: str, source: str, **marking: object) -> dict[str, object]:
    usual = {"grade": False, "solution": False, "locked": True, "task": False, "schema_version": 3}
    metadata = {"nbgrader": usual | {"grade_id": name} | marking}
    unrun: dict[str, object] = {"outputs": [], "execution_count": None} if kind == "code" else {}
    return {"id": name, "cell_type": kind, "source": source, "metadata": metadata, **unrun}
