"""A real `kitchen-table class`, with a teacher and phones that need no browser."""

import asyncio
import contextlib
import csv
import io
import json
import re
import sqlite3
import zipfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from unittest import mock
from urllib.parse import urlsplit

import psutil
import pytest
from tornado.httpclient import HTTPRequest
from tornado.simple_httpclient import SimpleAsyncHTTPClient
from tornado.websocket import websocket_connect

import kit
from tests import servers
from widgets.command import main
from widgets.hosts.network import open_port
from widgets.hosts.room import gathering
from widgets.hosts.room.classroom import RoomPresenter, VoterScreen, table_for_phones
from widgets.hosts.room.lobby import Room
from widgets.hosts.room.record import Record, ResultsFile

SHARED = ("--share", "--address", "127.0.0.1")  # shared in every way but the network


def run(errand):
    """Run a coroutine on a loop of its own, since Playwright may be holding this thread's."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, errand).result()


def unpacked(sample, folder):
    """Put out the files that release 2.0 left when it was killed, and say what it had shown."""
    with zipfile.ZipFile(sample) as files:
        files.extractall(folder, [name for name in files.namelist() if name != "shown.json"])
        return json.loads(files.read("shown.json"))


def refusal(folder, *arguments):
    """What the command says in this folder, as it stops without serving."""
    with (
        contextlib.chdir(folder),
        mock.patch("widgets.hosts.room.server.run", side_effect=AssertionError("It started.")),
        contextlib.redirect_stderr(said := io.StringIO()),
        pytest.raises(SystemExit) as stop,
    ):
        main([*map(str, arguments), "--no-browser"])
    assert stop.value.code
    return f"{said.getvalue()}{stop.value}"


def keep_as_version_1(noun, saved, folder):
    text = json.dumps(saved | {"port": 0, "presenter_port": 0}).encode()
    with contextlib.closing(sqlite3.connect(Record(noun, saved["room"], folder).path)) as database:
        database.executescript(
            "PRAGMA user_version = 1; PRAGMA journal_mode = WAL;"
            "CREATE TABLE class (id INTEGER PRIMARY KEY, json BLOB, checksum INTEGER, at REAL)"
        )
        database.execute("INSERT INTO class VALUES (1, ?, ?, 0)", [text, zlib.crc32(text)])
        database.commit()


class Class(servers.Server):
    """`url` is the students' address, and `link` is the presenter's."""

    command = "class"

    def __init__(self, *options, **where):
        port = () if "--resume" in options else ("--port", 0)
        super().__init__(servers.COMMAND, self.command, *port, "--no-browser", *options, **where)

    def __enter__(self):
        super().__enter__()
        self.wait_for("Ctrl-C to stop")
        self.link = self.wait_for(r"http://\S+#\S+")[0]
        self.private, self.secret = self.link.split("#")
        self.url = self.wait_for(r"(?:open|only:) (http://\S+/)\s")[1]
        self.room = self.wait_for(r"Room code: (\w+)")[1]
        saved = re.search(r"as they come, in (.+)", self.output)
        self.results = saved and Path(saved[1])
        return self

    def crash(self):
        self.process.kill()
        self.process.wait()

    @contextlib.contextmanager
    def full_disk(self):
        """Have the system refuse whatever the class writes to a file. Only Linux can."""
        limits = self.process.rlimit(psutil.RLIMIT_FSIZE)
        self.process.rlimit(psutil.RLIMIT_FSIZE, (1, limits[1]))
        yield
        with contextlib.suppress(psutil.NoSuchProcess):
            self.process.rlimit(psutil.RLIMIT_FSIZE, limits)

    def saved(self, column="Total"):
        """By option, a column of the results file."""
        if not self.results.exists():
            return {}
        with self.results.open(encoding="utf-8-sig", newline="") as file:
            return {row["Option"]: row[column] for row in csv.DictReader(file)}


class Teacher:
    @classmethod
    async def arrive(cls, lesson, secret=None, headers=None, at=None):
        self = cls()
        address = f"ws://{urlsplit(at or lesson.private).netloc}/controls"
        self.socket = await websocket_connect(HTTPRequest(address, headers=headers))
        await self.socket.write_message(lesson.secret if secret is None else secret)
        self.page = await self.socket.read_message()
        return self

    async def press(self, *actions, until):
        """Send actions, and wait for a page with these words on it."""
        for action in actions:
            await self.socket.write_message(json.dumps({"action": action, "value": ""}))
        async with asyncio.timeout(servers.PATIENCE):
            self.page = await self.socket.read_message()
            while until not in self.page:
                self.page = await self.socket.read_message()

    async def do(self, action, value="", *, until):
        await self.socket.write_message(json.dumps({"action": action, "value": value}))
        await self.press(until=until)

    async def open_first_vote(self):
        await self.press("next", "skip", "next", until="Voting is open")


class Phone:
    def __init__(self, lesson):
        self.lesson, self.cookie, self.version = lesson, "", None

    async def send(self, call, body, **headers):
        """The status and the JSON that some bytes are answered with."""
        answer = await SimpleAsyncHTTPClient(max_clients=1_000).fetch(
            self.lesson.url + call, method="POST", body=body, raise_error=False,
            headers={"Cookie": self.cookie, **headers}, request_timeout=servers.PATIENCE,
        )  # fmt: skip
        self.cookie = answer.headers.get("Set-Cookie", self.cookie).split(";")[0]
        said = json.loads(answer.body)
        self.version = said.get("version", self.version)
        return answer.code, said

    async def call(self, call, **message):
        return await self.send(call, json.dumps({"room": self.lesson.room, **message}))

    async def join(self):
        status, said = await self.call("join")
        assert status == 200, said
        return self

    async def vote(self, option, question=1):
        return await self.call("vote", question=question, option=option)

    async def news(self):
        """Wait until the page changes."""
        return (await self.call("news", version=self.version))[1]["html"]


def on_a_phone(presenter, mine=None):
    """The page of a phone whose vote is `mine`."""
    return VoterScreen(presenter.state, table_for_phones(presenter.state), mine).render()


def unserved_class(results, **port):
    """A class that is on the disk, with no server running."""
    opener = partial(RoomPresenter.opening, game=kit.IronCross())
    return gathering.begin(opener, Room(), open_port(0, **port), ResultsFile(results))


def show_hands(session):
    for action, value in [("invite", ""), ("skip", ""), ("next", ""), ("hands", "2=14")]:
        session.screen.state = session.state.update(action, value)
    session.write()
