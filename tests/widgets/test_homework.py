"""Homework, through real nbgrader."""

import csv
import html
import os
import re
import subprocess

import nbformat
import pytest

from kit.probability import CHAPTERS
from tests.servers import SCRIPTS
from widgets.command import main
from widgets.paper.assignment import homework_notebook
from widgets.paper.homework import homework_key, homework_sheet, problems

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
    exec("\n".join(it.source for it in notebook.cells if it.cell_type == "code"), {})
    sheet, key = (
        re.sub("<.*?>|\ufe0e", "", html.unescape(it(chapter, 1)))
        for it in (homework_sheet, homework_key)
    )
    for it in set_1:
        assert it.text in sheet and any(it.text in cell.source for cell in notebook.cells)
        assert it.working_words in key and it.working_words not in sheet
    assert len({it.text for it in set_1}) == 8 and set_1 == problems(chapter, 1)
    assert len({it.text for it in set_1} & {it.text for it in problems(chapter, 2)}) < 3


def test_it_replaces_no_file_that_the_teacher_has_changed(tmp_path):
    command = ["homework", "2", "--out", str(tmp_path)]
    main(command)
    source = tmp_path / "source/at-least-one-1/at-least-one-1.ipynb"
    source.write_text("mine")
    with pytest.raises(SystemExit, match="Nothing was written"):
        main(command)
    assert source.read_text() == "mine"


def test_nbgrader_releases_and_marks_it(tmp_path):
    course, name = tmp_path / "course", "bayes-7"
    main(["homework", "bayes", "--seed", "7", "--out", str(course)])
    (exchange := tmp_path / "exchange").mkdir(mode=0o777)
    settings = SETTINGS.format(exchange=str(exchange), cache=str(tmp_path / "cache"))
    (course / "nbgrader_config.py").write_text(settings)

    def nbgrader(*arguments):
        env = os.environ | {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}
        run = subprocess.run(["nbgrader", *arguments], cwd=course, env=env, capture_output=True)
        assert run.returncode == 0, run.stderr.decode()

    nbgrader("generate_assignment", name)
    nbgrader("release_assignment", name)
    (released,) = exchange.glob(f"poker/outbound/{name}/*.ipynb")
    set_7 = problems(CHAPTERS["bayes"], 7)
    assert not any(it.working in released.read_text() for it in set_7)
    assert "abs(" not in released.read_text()

    right = [f"{float(it.answer):.3g}" for it in set_7]
    wrong = [*right[:3], *(str(float(next(iter(it.traps)))) for it in set_7[3:])]
    for student, answers in {"right": right, "wrong": wrong}.items():
        notebook = nbformat.read(released, 4)
        blanks = (it for it in notebook.cells if it.metadata.nbgrader.solution)
        for number, (cell, answer) in enumerate(zip(blanks, answers, strict=True), 1):
            cell.source = f"answer_{number} = {answer}"
        (folder := course / "submitted" / student / name).mkdir(parents=True)
        nbformat.write(notebook, folder / released.name)
    nbgrader("autograde", name)
    nbgrader("export")
    marks = csv.DictReader((course / "grades.csv").read_text().splitlines())
    scores = {it["student_id"]: (float(it["score"]), float(it["max_score"])) for it in marks}
    assert scores == {"right": (8, 8), "wrong": (3, 8)}
