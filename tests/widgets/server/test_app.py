"""The standalone server, over plain HTTP."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests import servers
from tests.sample_lessons import write_sample_lessons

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
