"""Homework, through real nbgrader."""

import csv
import html
import os
import re
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import nbformat
import pytest

import kit
from kit.teaching.chapters import CHAPTERS
from kit.teaching.question import MARKING_RULE
from tests.servers import SCRIPTS
from widgets.command import main
from widgets.paper.sheets import homework_key, homework_notebook, homework_sheet, problems, set_name

SEED = 1
NBGRADER = """
import sys
sys.modules["rfc3987_syntax"] = None  # a grammar that jsonschema takes seconds to build
from contextlib import suppress
from jupyter_core.application import NoStart
from nbgrader.apps import NbGraderApp
for command in sys.argv[1:]:
    app = NbGraderApp()
    app.initialize(command.split())
    with suppress(NoStart):  # which is how it says that a subcommand has run
        app.start()
    app.subapp.clear_instance()
"""
SETTINGS = """
c = get_config()
c.CourseDirectory.course_id = "poker"
c.Exchange.root = {exchange!r}
c.Exchange.cache = {cache!r}
"""


@pytest.mark.parametrize("chapter", CHAPTERS.values(), ids=CHAPTERS)
def test_the_notebook_the_sheet_and_the_key_agree_and_change_with_the_seed(chapter):
    set_1, notebook = problems(chapter, 1), nbformat.reads(homework_notebook(chapter, 1), 4)
    nbformat.validate(notebook)
    exec("\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code"), {})
    sheet, key = (
        re.sub("<.*?>|\ufe0e", "", html.unescape(make(chapter, 1)))
        for make in (homework_sheet, homework_key)
    )
    for problem in set_1:
        assert problem.text in sheet and any(problem.text in cell.source for cell in notebook.cells)
        assert problem.form.working_words in key and problem.form.working_words not in sheet
    assert len({problem.text for problem in set_1}) == 8 and set_1 == problems(chapter, 1)
    assert (
        len(
            {problem.text for problem in set_1} & {problem.text for problem in problems(chapter, 2)}
        )
        < 3
    )


def passes(action, *arguments):
    try:
        return action(*arguments) is not False
    except (AssertionError, kit.ChoiceError):
        return False


@pytest.mark.parametrize("chapter", CHAPTERS.values(), ids=CHAPTERS)
@pytest.mark.parametrize("seed", range(3))
def test_the_screen_the_key_and_the_notebook_mark_alike_by_the_rule_that_is_stated(chapter, seed):
    cells = {
        cell.id: cell.source for cell in nbformat.reads(homework_notebook(chapter, seed), 4).cells
    }
    key = homework_key(chapter, seed).replace("−", "-").replace(",", "")
    assert MARKING_RULE in cells["title"] and MARKING_RULE in homework_sheet(chapter, seed)
    allowed = re.findall(r"\(accept (.*?)\)", key)
    for number, problem in enumerate(problems(chapter, seed), 1):
        exact, is_count = float(problem.form.answer), problem.form.kind == "count"
        ranges = [[*map(Decimal, span.split(" to "))] for span in allowed[number - 1].split(" or ")]
        near = [f"{exact * (1 + off / 1000):.5e}" for off in range(-9, 10)]
        for typed in [*near, *(f"{exact:.{digits}e}" for digits in (0, 1, 2, 9))]:
            marks = {
                passes(lambda: problem.mark(typed).right),  # noqa: B023
                passes(exec, cells[f"test-{number}"], {f"answer_{number}": float(typed)}),
                any(ends[0] <= Decimal(typed) <= ends[-1] for ends in ranges),
            }
            assert len(marks) == 1, (problem, typed)
            off = abs(float(typed) / exact - 1)
            if is_count:
                assert marks == {off == 0}
            elif off < 0.0049 or typed == f"{exact:.1e}":
                assert marks == {True}
            elif off > 0.0061 and len(typed.partition("e")[0].strip("-0")) > 3:
                assert marks == {False}


def test_it_replaces_no_file_that_the_teacher_has_changed(tmp_path):
    command = ["homework", "2", "--seed", "1", "--out", str(tmp_path)]
    main(command)
    (source,) = tmp_path.glob("source/at-least-one-*/at-least-one-*.ipynb")
    source.write_text("mine")
    with pytest.raises(SystemExit, match="Nothing was written"):
        main(command)
    assert source.read_text() == "mine"


def test_nbgrader_releases_and_marks_it(tmp_path):
    course, name = tmp_path / "course", f"conditional-{set_name(SEED)}"
    main(["homework", "conditional", "--seed", str(SEED), "--out", str(course)])
    (exchange := tmp_path / "exchange").mkdir(mode=0o777)
    settings = SETTINGS.format(exchange=str(exchange), cache=str(tmp_path / "cache"))
    (course / "nbgrader_config.py").write_text(settings)

    def nbgrader(*commands):
        """In one process, since nbgrader takes seconds to load."""
        env = os.environ | {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}
        command = [sys.executable, "-c", NBGRADER, *commands]
        run = subprocess.run(command, cwd=course, env=env, capture_output=True)
        assert run.returncode == 0, run.stderr.decode()

    nbgrader(f"generate_assignment {name}", f"release_assignment {name}")
    (released,) = exchange.glob(f"poker/outbound/{name}/*.ipynb")
    asked = problems(CHAPTERS["conditional"], SEED)
    assert not any(problem.form.working in released.read_text() for problem in asked)
    assert "low <=" not in released.read_text()

    assert Fraction(6, 595) in [problem.form.answer for problem in asked]
    right = [f"{float(problem.form.answer):.3f}" for problem in asked]
    wrong = [*right[:3], *(str(float(next(iter(problem.form.traps)))) for problem in asked[3:])]
    for student, answers in {"right": right, "wrong": wrong}.items():
        notebook = nbformat.read(released, 4)
        blanks = (cell for cell in notebook.cells if cell.metadata.nbgrader.solution)
        for number, (cell, answer) in enumerate(zip(blanks, answers, strict=True), 1):
            cell.source = f"answer_{number} = {answer}"
        (folder := course / "submitted" / student / name).mkdir(parents=True)
        nbformat.write(notebook, folder / released.name)
    nbgrader(f"autograde {name}", "export")
    marks = csv.DictReader((course / "grades.csv").read_text().splitlines())
    scores = {row["student_id"]: (float(row["score"]), float(row["max_score"])) for row in marks}
    assert scores == {"right": (8, 8), "wrong": (3, 8)}
