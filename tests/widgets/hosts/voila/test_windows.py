"""Windows' limits, imitated. Nothing here has been run on Windows itself."""

import asyncio
import ntpath
import os
import subprocess
import sys
from functools import partial
from itertools import product
from types import SimpleNamespace
from unittest.mock import Mock, patch
from urllib.parse import quote

import pytest
from tornado.httpclient import AsyncHTTPClient
from tornado.netutil import bind_sockets
from tornado.web import Application
from voila.app import Voila

from tests.servers import PATIENCE
from widgets.hosts import network as listener
from widgets.hosts.lessons import LESSONS, files_in
from widgets.hosts.network import CannotStart, open_port
from widgets.hosts.voila.app import LessonServer
from widgets.hosts.voila.internals import initialised

MADE_UP = [
    "//made-up/share/x",
    r"\\made-up\share\x",
    r"\\?\UNC\made-up\share\x",
    "C:/made-up/x",
    "C:made-up",
    "/made-up",
    "../../made-up",
    r"..\..\made-up",
]


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(listener, "sys", SimpleNamespace(platform="win32"))


def test_more_lessons_than_it_can_watch_are_refused_with_the_limit(windows):
    port = SimpleNamespace(shared=False)
    assert LessonServer(LESSONS, port, max_kernels=40).max_kernels == 40
    with pytest.raises(CannotStart, match="at most 40 lessons"):
        LessonServer(LESSONS, port, max_kernels=41)


def test_a_connection_too_many_is_turned_away_until_another_ends(windows):
    async def answer(connection):
        reader, writer = connection
        writer.write(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        return await reader.read()  # to the end, so the server kept nothing alive

    async def visit():
        (socket,) = bind_sockets(0, "127.0.0.1")
        server = listener.Listener(Application(), reserved=listener.WINDOWS_SOCKETS - 2)
        server.add_sockets([socket])
        first, second, third = [await asyncio.open_connection(*socket.getsockname()) for _ in "123"]
        assert await third[0].read() == b""
        assert b"404" in await answer(first)
        assert b"404" in await answer(await asyncio.open_connection(*socket.getsockname()))
        assert b"404" in await answer(second)
        server.stop()

    asyncio.run(asyncio.wait_for(visit(), PATIENCE))


def test_ctrl_c_is_heard_even_if_it_does_not_wake_the_loop():
    script = """
import _thread, asyncio, threading
from widgets.hosts.network import interruption
async def serve():
    with interruption() as interrupted:
        threading.Timer(0.1, _thread.interrupt_main).start()
        await interrupted.wait()
asyncio.run(serve())
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=PATIENCE).returncode == 0


def disk(asked):
    """Stands in for the calls that look at a path. It notes a made-up one, and goes no further."""

    def guarded(call):
        def look(path, *arguments, **options):
            if "made-up" in str(path):
                asked.append(path)
                raise FileNotFoundError(path)
            return call(path, *arguments, **options)

        return look

    names = "stat", "lstat", "open", "listdir", "scandir", "readlink", "access"
    return patch.multiple(os, **{name: guarded(getattr(os, name)) for name in names})


def test_no_address_makes_a_shared_server_look_at_a_path_that_a_visitor_made_up(
    tmp_path, monkeypatch, request
):
    assert all(not ntpath.abspath(ntpath.join(r"D:\a\b", x)).startswith(r"D:\a") for x in MADE_UP)
    monkeypatch.setenv("JUPYTER_PATH", "")
    monkeypatch.setattr("signal.signal", Mock())  # Voilà sets its own
    request.addfinalizer(Voila.clear_instance)
    port, asked = open_port(0), []
    server = LessonServer(LESSONS, port, max_kernels=1)
    places = [
        "",
        "rules/",
        "api/kernels/",
        "voila/api/shutdown/",
        "voila/api/themes/",
        "voila/files/",
        "voila/labextensions/",
        "voila/render/",
        "voila/static/",
        "voila/templates/",
        "voila/templates/kitchen-table/static/",
    ]

    async def visit():
        http = listener.Listener(server.application(initialised(server._config(str(tmp_path)))))
        http.add_sockets(port.sockets)
        fetch = partial(AsyncHTTPClient().fetch, raise_error=False, follow_redirects=False)
        assert (await fetch(port.url + "voila/static/voila.js")).code == 200
        with disk(asked):
            for place, path, ending in product(places, MADE_UP, ["", ".ipynb", "/static/x"]):
                for spelt in quote(path), quote(path, safe=""):
                    assert (await fetch(port.url + place + spelt + ending)).code in (404, 405)
        http.stop()

    asyncio.run(asyncio.wait_for(visit(), PATIENCE))
    assert asked == []


def test_nor_does_a_link_in_a_notebook(tmp_path):
    with disk(asked := []):
        assert files_in(tmp_path, MADE_UP) == {}
        assert asked == []
        files_in(tmp_path, ["made-up.png"])
    assert asked == [tmp_path / "made-up.png"], "the stand-in sees what is looked at"
