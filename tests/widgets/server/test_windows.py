"""Windows' limits, imitated. Nothing here has been run on Windows itself."""

import asyncio
import subprocess
import sys
from types import SimpleNamespace

import pytest
from tornado.netutil import bind_sockets
from tornado.web import Application

from tests.servers import PATIENCE
from widgets.server import listener
from widgets.server.app import LessonServer
from widgets.server.errors import CannotStart
from widgets.server.lessons import LESSONS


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
from widgets.server.process import interruption
async def serve():
    with interruption() as interrupted:
        threading.Timer(0.1, _thread.interrupt_main).start()
        await interrupted.wait()
asyncio.run(serve())
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=PATIENCE).returncode == 0
