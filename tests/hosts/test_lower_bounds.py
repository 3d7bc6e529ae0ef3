"""The oldest version of each library that pyproject.toml allows, installed afresh."""

import re
import subprocess
import sys
import tomllib

import pytest
from playwright.sync_api import expect

from tests import servers
from tests.browser.pages import (
    make_first_choice,
    open_lesson,
    open_stage,
    run_all_cells,
    scroll_to_the_stages,
)
from tests.browser.test_own_site import (
    test_a_notebooks_title_pictures_links_formulas_and_outputs_are_as_in_jupyterlab,
)
from tests.teachers_notebooks import write_teachers_notebooks

__all__ = [
    "test_a_notebooks_title_pictures_links_formulas_and_outputs_are_as_in_jupyterlab",
]
PROJECT = tomllib.loads((servers.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
OLDEST = [re.sub(r">=([\d.]+).*", r"==\1", needed) for needed in PROJECT["dependencies"]]


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    assert all("==" in pin for pin in OLDEST), "Every dependency needs a lower bound."
    folder = tmp_path_factory.mktemp("oldest")
    subprocess.run([sys.executable, "-m", "venv", folder / "env"], check=True)
    project = servers.copy_of_project(folder / "project")
    subprocess.run([folder / "env/bin/pip", "install", "--quiet", project, *OLDEST], check=True)
    return folder / "env/bin/kitchen-table"


@pytest.fixture(scope="module")
def home(command, tmp_path_factory):
    write_teachers_notebooks(folder := tmp_path_factory.mktemp("teacher") / "lessons")
    with servers.serve("--lessons", folder, command=command) as server:
        yield server.url


def test_a_shared_lesson_answers_and_tells_nothing_of_other_files(page, command):
    with servers.serve("--share", "--address", "127.0.0.1", command=command) as server:
        open_lesson(page, server.lesson("01-iron-cross"))
        make_first_choice(page)
        open_stage(page, "Play")
        for place in "static", "labextensions", "render":
            for path in command, command.with_name("missing"):
                assert server.get(f"voila/{place}/{path}")[0] == 404
        assert "Traceback" not in server.output


def test_a_lesson_answers_in_jupyterlab(page, command, tmp_path):
    with servers.lab(tmp_path, command=command) as server:
        page.goto(server.notebook("01-iron-cross"))
        run_all_cells(page)
        scroll_to_the_stages(page)
        make_first_choice(page)
        expect(page.get_by_text("Jupyter news")).to_have_count(0)
