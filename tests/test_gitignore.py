"""Teaching and hosting in a clone leave nothing that could be committed by mistake."""

import shutil
import subprocess

import pytest

from tests.classes import Class, run
from tests.nights import Evening, seated
from tests.servers import ROOT
from widgets.command import main

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")


def unignored(folder):
    shutil.copy(ROOT / ".gitignore", folder)
    subprocess.run(["git", "init", "--quiet"], cwd=folder, check=True)
    command = ["git", "ls-files", "--others", "--exclude-per-directory=.gitignore"]
    listing = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
    return set(listing.stdout.splitlines()) - {".gitignore"}


def test_a_class_a_night_handouts_and_homework_are_ignored(tmp_path, monkeypatch):
    with Class("--results", "monday.csv", cwd=tmp_path) as lesson:
        lesson.crash()
    with Evening("--tables", 2, cwd=tmp_path) as night:
        run(seated(night, "Ann"))
        night.crash()
    monkeypatch.chdir(tmp_path)
    for folder in (".", "week 2"):
        main(["handout", "bingo", "--out", folder])
        main(["homework", "bayes", "--out", folder])
    for name in "Ann-hand-in.txt", "Ann-hand-in (1).txt", "homework.eml", "marks.csv":
        (tmp_path / name).touch()
    suffixes = {path.suffix for path in tmp_path.rglob("*.*")}
    assert suffixes >= {".sqlite", ".csv", ".html", ".ipynb"}
    assert unignored(tmp_path) == set()


def test_nothing_of_the_project_s_own_is_ignored(tmp_path):
    litter = shutil.ignore_patterns("__pycache__", "node_modules", ".*")
    for name in ("docs", "kit", "lessons", "tests", "widgets"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=litter)
    files = {
        path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*") if path.is_file()
    }
    assert unignored(tmp_path) == files
