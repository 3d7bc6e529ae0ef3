"""The standalone server, over plain HTTP."""

import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from tests import servers
from tests.sample_lessons import write_sample_lessons
from tests.teachers_notebooks import ESSAY, write_teachers_notebooks

LESSON = "voila/render/01-iron-cross.ipynb"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = write_sample_lessons(tmp_path_factory.mktemp("app") / "lessons")
    write_sample_lessons(folder / "private")
    write_teachers_notebooks(folder)
    presenter = new_code_cell("if False:\n    widgets.Presenter()")
    answers = new_markdown_cell("# Answers\n![](unnamed.png)")
    essay = new_markdown_cell("Why it is four", metadata=ESSAY)
    servers.write_notebook(folder / "07-our quiz.ipynb", answers, essay, presenter)
    (folder / "torn.ipynb").write_text("{")
    return folder


@pytest.fixture(scope="module")
def shared(folder):
    with servers.serve("--lessons", folder, "--share", "--address", "127.0.0.1") as server:
        yield server


@pytest.fixture(scope="module")
def private(folder, tmp_path_factory):
    """On a computer with a wrong type for scripts, another `python3`, and bad Voilà settings."""
    home = tmp_path_factory.mktemp("home")
    (home / "voila.json").write_text('{"VoilaConfiguration": {"strip_sources": 7}}')
    wrong = "import mimetypes; mimetypes.add_type('text/plain', '.js')"
    command = sys.executable, "-c", f"{wrong}; from widgets.command import main; main()"
    options = "--port", 0, "--no-browser", "--lessons", folder
    with servers.Server(*command, *options, cwd=home, env=servers.another_python3(home)) as server:
        yield server


def teachers_browser(server):
    """An opener that has followed the teacher's link, and the landing page that it led to."""
    teacher = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    with teacher.open(server.wait_for(r"open (\S+\?teacher=\S+)")[1]) as landing:
        assert landing.url == server.url
        return teacher, landing.read()


def test_sharing_says_where_and_what(shared):
    shared.wait_for("Ctrl-C")
    assert f"Students open {shared.url}" in shared.output
    assert "no password" in shared.output
    assert "up to 40 tabs" in shared.output


@pytest.mark.parametrize(
    "path",
    [
        "voila/files/marks.png",
        "voila/files/00-basics.ipynb",
        "voila/render/marks.png",
        "voila/render/private/00-basics.ipynb",
        "voila/render/missing.ipynb",
        "voila/labextensions/missing.js",
        "voila/static/missing.js",
        "voila/templates/missing",
        "voila/templates/kitchen-table/static/",
        "voila/tree",
        "voila/api/contents",
        "api/contents",
        "api/kernels",
        "lab",
        "rules/no-such-game",
        "read/missing.ipynb",
        "read/00-basics.ipynb",  # which has no essay here
        "read/private%2F00-basics.ipynb",
    ],
)
def test_students_reach_only_the_lessons(shared, path):
    status, page = shared.get(path)
    assert status == 404
    assert "No such page" in page
    assert "Traceback" not in shared.output


def test_only_the_files_that_a_visitors_lessons_name_are_served(shared):
    assert shared.get("voila/render/sheet%231.pdf") == (200, "This is sheet#1.pdf")
    for name in "key.pdf", "unnamed.png", "helper.py", "..%2Fsecret.txt", "more":
        assert shared.get(f"voila/render/{name}")[0] == 404, name
    teacher, _ = teachers_browser(shared)
    with teacher.open(shared.url + "voila/render/unnamed.png") as picture:
        assert picture.read() == b"This is unnamed.png"
    assert shared.get("voila/render/torn.ipynb")[0] == 400
    assert "torn.ipynb can't be read" in shared.output and "Traceback" not in shared.output


def test_the_essay_of_a_teachers_lesson_is_for_the_teacher(shared):
    assert shared.get("read/07-our%20quiz.ipynb")[0] == 403
    teacher, _ = teachers_browser(shared)
    with teacher.open(shared.url + "read/07-our%20quiz.ipynb") as page:
        assert b"Why it is four" in page.read()


def test_the_template_cannot_be_swapped_for_one_that_shows_code_talk(shared):
    _, page = shared.get("voila/render/00-basics.ipynb?template=lab")
    assert "One button" in page
    assert "Prose about code" not in page


def test_only_a_shared_server_answers_to_other_names(shared, private):
    name = {"Host": "teachers-laptop"}
    assert shared.get("seats", name)[0] == 200
    assert private.get("seats", name)[0] == 403
    assert private.get("seats", {"Host": "localhost"})[0] == 200
    assert "Students" not in private.output


def test_the_users_own_jupyter_settings_do_not_get_in_the_way(private):
    assert f"Run by {sys.prefix}" in private.get(LESSON)[1]


def test_visitors_who_arrive_together_cannot_pass_the_cap_and_sigterm_leaves_no_process(folder):
    with (
        servers.serve("--lessons", folder, "--max-kernels", 2) as server,
        ThreadPoolExecutor(5) as visitors,
    ):
        statuses = [status for status, _ in visitors.map(server.get, [LESSON] * 5)]
        assert sorted(statuses) == [200, 200, 503, 503, 503]
        assert len(server.kernels()) == 2
        assert server.interrupt(signal.SIGTERM) == []
        assert server.process.returncode == 0 and "Traceback" not in server.output


def test_a_preheated_kernel_gives_its_seat_to_another_lesson(folder):
    with servers.serve("--lessons", folder, "--preheat", "basics", "--max-kernels", 1) as server:
        server.wait_for("Preheated")
        assert server.get(LESSON)[0] == 200
        assert len(server.kernels()) == 1
        assert server.get("voila/render/00-basics.ipynb")[0] == 503


def test_ctrl_c_while_preheating_leaves_no_process(folder):
    with servers.serve("--lessons", folder, "--preheat", "basics", "--students", 3) as server:
        servers.wait_until(server.kernels)
        assert server.interrupt() == []
        assert server.process.returncode == 0
        assert "Traceback" not in server.output


def test_the_presenter_is_the_teachers_alone_on_a_shared_server(shared):
    page, kernels = "voila/render/07-our%20quiz.ipynb", set(shared.kernels())
    assert "Answers" not in shared.get("")[1]
    for path in page, "?teacher=a-guess", "?teacher=%C3%A9":
        status, refusal = shared.get(path)
        assert status == 403 and "the teacher’s" in refusal
    assert set(shared.kernels()) <= kernels
    teacher, landing = teachers_browser(shared)
    with teacher.open(shared.url + page) as lesson:
        assert b"Answers" in landing and b"Answers" in lesson.read()


def test_a_script_is_served_as_one_whatever_the_system_thinks(private):
    address = private.url + "voila/templates/kitchen-table/static/lesson.js"
    with build_opener(ProxyHandler({})).open(address) as answer:
        assert answer.headers.get_content_type() == "text/javascript"
