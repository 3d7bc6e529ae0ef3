"""A forked kernel is as good as one that was started afresh, and is as surely ended."""

import re
import signal
import sys

import pytest
from nbformat.v4 import new_code_cell

from tests import servers
from tests.servers import alive, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="kernels are forked on Linux")
CELLS = {
    "dice": "import random, numpy; print('Says', random.random(), numpy.random.random())",
    "beside": "import ours; print('Says', ours.WORD)",
    "program": "import subprocess; print('Says', subprocess.run('exit 3', shell=True).returncode)",
    "early": "import comm, os; comm.get_comm_manager().get_comm('a'); os.write(2, b'Done\\n')",
    "card": "import kit, widgets; print('Says hello'); kit.Card('As')",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("forks")
    for name, code in CELLS.items():
        servers.write_notebook(folder / f"{name}.ipynb", new_code_cell(code))
    return folder


@pytest.fixture(scope="module")
def server(folder, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    (home / "numpy.py").write_text("raise SystemExit('a file in the current folder was run')")
    with servers.serve("--lessons", folder, cwd=home) as server:
        yield server


def page(server, name):
    return server.get(f"voila/render/{name}.ipynb")[1]


def said(server, name):
    return re.search(r"Says ([\w. -]+)", page(server, name))[1].split()


def test_each_visitor_draws_numbers_of_their_own(server):
    assert len({*said(server, "dice"), *said(server, "dice")}) == 4
    (template,) = server.template()
    assert {kernel.ppid() for kernel in server.kernels()} == {template.pid}


def test_a_visitor_gets_the_latest_edit_of_a_file_beside_the_lesson(server, folder):
    for word in "old", "newer":
        (folder / "ours.py").write_text(f"WORD = {word!r}")
        assert said(server, "beside") == [word]


def test_a_cell_hears_how_a_program_ended(server):
    assert said(server, "program") == ["3"]


def test_a_message_that_overtakes_its_comm_is_no_news_for_the_teacher(server):
    page(server, "early")
    server.wait_for("Done")
    assert "No such comm" not in server.output


def test_a_card_is_drawn_as_in_any_notebook(server):
    assert re.search(r'Says hello.*data-card=\\"As', page(server, "card"), re.S)


def test_a_template_that_dies_is_replaced_and_nothing_outlives_a_killed_server(folder):
    with servers.serve("--lessons", folder) as server:
        assert said(server, "program")
        (template,), (kernel,) = server.template(), server.kernels()
        template.kill()
        wait_until(lambda: not alive(kernel))
        assert said(server, "program")
        family = server.template() + server.kernels()
        assert len(family) == 2
        server.process.send_signal(signal.SIGKILL)
        wait_until(lambda: not any(map(alive, family)))


NO_ROOM = """
import os
def fork(really=os.fork):
    if os.path.exists(__file__ + ".full"):
        raise BlockingIOError(11, "Resource temporarily unavailable")
    return really()
os.fork = fork
"""


def test_a_visitor_for_whom_the_system_has_no_room_waits_and_the_others_play_on(
    folder, tmp_path, monkeypatch
):
    (tmp_path / "sitecustomize.py").write_text(NO_ROOM)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    with servers.serve("--lessons", folder, "--max-kernels", 2) as server:
        assert said(server, "program")
        family = server.template() + server.kernels()
        (full := tmp_path / "sitecustomize.py.full").touch()
        for _ in range(2):
            assert "Every seat is taken" in page(server, "program")
        server.wait_for("no room for another lesson")
        assert all(map(alive, family))
        full.unlink()
        assert said(server, "program") == ["3"]


def test_where_forking_is_unsafe_each_kernel_is_started_afresh(folder):
    elsewhere = "from widgets.hosts.voila import forks; forks.CAN_FORK = False"
    command = sys.executable, "-c", f"{elsewhere}; from widgets.command import main; main()"
    with servers.Server(*command, "--port", 0, "--no-browser", "--lessons", folder) as server:
        assert said(server, "card") == ["hello"]
        assert (server.template(), len(server.kernels())) == ([], 1)
        assert server.interrupt() == []
