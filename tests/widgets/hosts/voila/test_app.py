"""The standalone server, over plain HTTP."""

import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from tests import servers
from tests.sample_lessons import write_sample_lessons
from tests.teachers_notebooks import write_teachers_notebooks

LESSON = "voila/render/01-iron-cross.ipynb"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = write_sample_lessons(tmp_path_factory.mktemp("app") / "lessons")
    write_sample_lessons(folder / "private")
    return folder


@pytest.fixture(scope="module")
def shared(folder):
    with servers.serve("--lessons", folder, "--share", "--address", "127.0.0.1") as server:
        yield server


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
    ],
)
def test_students_reach_only_the_lessons(shared, path):
    status, page = shared.get(path)
    assert status == 404
    assert "No such page" in page
    assert "Traceback" not in shared.output


def test_only_the_files_that_a_visitors_lessons_name_are_served(tmp_path):
    write_teachers_notebooks(folder := tmp_path / "lessons")
    answers = new_markdown_cell("![](unnamed.png)"), new_code_cell("widgets.Presenter()")
    servers.write_notebook(folder / "answers.ipynb", *answers)
    (folder / "torn.ipynb").write_text("{")
    with servers.serve("--lessons", folder, "--share", "--address", "127.0.0.1") as server:
        assert server.get("voila/render/sheet%231.pdf") == (200, "This is sheet#1.pdf")
        for name in "key.pdf", "unnamed.png", "helper.py", "..%2Fsecret.txt", "more":
            assert server.get(f"voila/render/{name}")[0] == 404, name
        teacher = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        teacher.open(server.wait_for(r"open (\S+\?teacher=\S+)")[1]).close()
        with teacher.open(server.url + "voila/render/unnamed.png") as picture:
            assert picture.read() == b"This is unnamed.png"
        assert server.get("voila/render/torn.ipynb")[0] == 400
        assert "torn.ipynb can't be read" in server.output and "Traceback" not in server.output


def test_the_template_cannot_be_swapped_for_one_that_shows_code_talk(shared):
    _, page = shared.get("voila/render/00-basics.ipynb?template=lab")
    assert "One button" in page
    assert "Prose about code" not in page


def test_only_a_shared_server_answers_to_other_names(shared, folder):
    name = {"Host": "teachers-laptop"}
    assert shared.get("seats", name)[0] == 200
    with servers.serve("--lessons", folder) as private:
        assert private.get("seats", name)[0] == 403
        assert private.get("seats", {"Host": "localhost"})[0] == 200
        assert "Students" not in private.output


def test_the_users_own_jupyter_settings_do_not_get_in_the_way(folder, tmp_path):
    (tmp_path / "voila.json").write_text('{"VoilaConfiguration": {"strip_sources": 7}}')
    theirs = servers.another_python3(tmp_path)
    with servers.serve("--lessons", folder, cwd=tmp_path, env=theirs) as server:
        assert f"Run by {sys.prefix}" in server.get(LESSON)[1]


def test_visitors_who_arrive_together_cannot_pass_the_cap(folder):
    with (
        servers.serve("--lessons", folder, "--max-kernels", 2) as server,
        ThreadPoolExecutor(5) as visitors,
    ):
        statuses = [status for status, _ in visitors.map(server.get, [LESSON] * 5)]
        assert sorted(statuses) == [200, 200, 503, 503, 503]
        assert len(server.kernels()) == 2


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


def test_the_presenter_is_the_teachers_alone_on_a_shared_server(tmp_path):
    page = "voila/render/07-our%20quiz.ipynb"
    code = new_code_cell("if False:\n    widgets.Presenter()")
    servers.write_notebook(tmp_path / "07-our quiz.ipynb", new_markdown_cell("# Answers"), code)
    with servers.serve("--lessons", tmp_path, "--share", "--address", "127.0.0.1") as server:
        link = server.wait_for(r"open (\S+\?teacher=\S+)")[1]
        assert "Answers" not in server.get("")[1]
        for path in page, "?teacher=a-guess", "?teacher=%C3%A9":
            status, refusal = server.get(path)
            assert status == 403 and "the teacher’s" in refusal
        assert server.kernels() == []
        teacher = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        with teacher.open(link) as landing, teacher.open(server.url + page) as lesson:
            assert landing.url == server.url
            assert b"Answers" in landing.read() and b"Answers" in lesson.read()


def test_a_script_is_served_as_one_whatever_the_system_thinks(folder):
    wrong = "import mimetypes; mimetypes.add_type('text/plain', '.js')"
    script = f"{wrong}; from widgets.command import main; main()"
    options = "--port", 0, "--no-browser", "--lessons", folder
    with servers.Server(sys.executable, "-c", script, *options) as server:
        address = server.url + "voila/templates/kitchen-table/static/lesson.js"
        with build_opener(ProxyHandler({})).open(address) as answer:
            assert answer.headers.get_content_type() == "text/javascript"
