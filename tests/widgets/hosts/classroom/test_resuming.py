"""A class outlives `kill -9`, a shutdown and a full disk."""

import asyncio
import csv
import json
import random
import re
import shutil
import signal
import socket
import sqlite3
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from tornado.httpclient import HTTPClientError

from tests.classes import (
    SHARED,
    Class,
    Phone,
    Teacher,
    keep_as_version_1,
    run,
    show_hands,
    unpacked,
    unserved_class,
)
from widgets.command import main
from widgets.hosts.room import server

OPTIONS = ["Knowns", "Unknowns", "Row", "Column", "Fold"]


def identity(lesson):
    return lesson.room, lesson.url, lesson.link, lesson.results


async def shown_as_voted(phone):
    status, said = await phone.call("news")
    assert status == 200, said
    voted = re.search(r"You voted “(\w+)”", said["html"])
    return voted and OPTIONS.index(voted[1]) + 1


def test_no_counted_vote_is_lost_whenever_the_class_is_killed(tmp_path):
    dice = random.Random(10)
    phones, counted, queued, identities = [], {}, {}, set()

    async def carry_on(lesson):
        """Each phone's vote is the last that was counted, or the one that it was sending."""
        teacher = await Teacher.arrive(lesson)
        if not phones:
            await teacher.open_first_vote()
            phones.extend(await asyncio.gather(*(Phone(lesson).join() for _ in range(30))))
        assert "Voting is open" in teacher.page
        for phone in phones:
            allowed = {counted.get(phone), queued.get(phone, counted.get(phone))}
            assert await shown_as_voted(phone) in allowed
        for phone in list(queued):
            assert (await phone.vote(queued[phone]))[0] == 200
            counted[phone] = queued.pop(phone)

    async def vote_until_killed(lesson):
        answers, last, delay = 0, dice.randrange(1, 90), dice.uniform(0, 0.02)

        async def dither(phone, dice):
            nonlocal answers
            for _ in range(20):
                await asyncio.sleep(dice.uniform(0, 0.05))  # to spread the votes over the writes
                queued[phone] = dice.choice([n for n in range(1, 6) if n != counted.get(phone)])
                try:
                    status, _ = await phone.vote(queued[phone])
                except (OSError, HTTPClientError):
                    return
                assert status == 200
                counted[phone], answers = queued.pop(phone), answers + 1
                if answers == last:
                    asyncio.get_running_loop().call_later(delay, lesson.crash)

        await asyncio.gather(*(dither(phone, random.Random(dice.random())) for phone in phones))

    for options in [SHARED] + [["--resume"]] * 3:
        with Class(*options, cwd=tmp_path) as lesson:
            identities.add(identity(lesson))
            run(carry_on(lesson))
            run(vote_until_killed(lesson))
            assert (lesson.process.poll(), bool(queued)) == (-signal.SIGKILL, True)
    with Class("--resume", cwd=tmp_path) as lesson:
        run(carry_on(lesson))
        assert "It is shared again, as it was before." in lesson.output
        assert "Shared, with no password" in lesson.output
    assert identities == {identity(lesson)}
    tally = Counter(OPTIONS[option - 1] for option in counted.values())
    assert (len(counted), lesson.saved()) == (
        30,
        {option: str(tally[option]) for option in OPTIONS},
    )
    assert [path.suffix for path in sorted(tmp_path.iterdir())] == [".sqlite", ".csv"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on another process")
def test_on_a_full_disk_a_vote_is_not_counted_until_there_is_room(tmp_path):
    async def vote(lesson):
        teacher, ann = await Teacher.arrive(lesson), await Phone(lesson).join()
        await teacher.open_first_vote()
        await ann.vote(1)
        with lesson.full_disk():
            ben = await Phone(lesson).join()
            for phone in (ann, ben):
                status, said = await phone.vote(3)
                assert (status, said["error"][:15]) == (503, "Not counted yet")
            assert [await shown_as_voted(phone) for phone in (ann, ben)] == [1, None]
            await teacher.press(until="may be full. Nothing changes until the disk has space")
            await teacher.press("next", until='"kt-notice" role="alert">The class can')
            assert "open: 1 vote." in teacher.page
        assert (await ben.vote(3))[0] == 200
        await teacher.press(until="open: 2 votes.")
        assert "be saved" not in teacher.page
        await teacher.press("next", until="Reveal")
        with lesson.full_disk():
            lesson.crash()
        return ann, ben

    async def send_again(ann, ben):
        return [(await phone.vote(3))[0] for phone in (ann, ben)]

    with Class(cwd=tmp_path) as lesson:
        phones = run(vote(lesson))
    with Class("--resume", cwd=tmp_path) as lesson:
        assert list(lesson.saved().values()) == ["1", "0", "1", "0", "0"]
        assert run(send_again(*phones)) == [409, 200], "only a vote that is in is called counted"
        assert "on this computer only: " + lesson.url in lesson.output


def test_a_shutdown_leaves_the_class_unfinished_and_a_new_one_spares_it(tmp_path, command):
    with Class("--results", "monday.csv", cwd=tmp_path) as first:
        assert f"room {first.room} is still running" in command("--resume")
        first.interrupt(signal.SIGTERM)
    said = command("--port", "0")
    assert f"not finished: room {first.room}" in said
    assert "--resume" in said.partition("Presenter")[0]
    assert f"Room code: {first.room}" in command("--resume")
    assert "not finished" not in command("--port", "0")


# The command in this process, where Ctrl-C comes as soon as the class is ready.


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    def until_ready(session, on_ready):
        on_ready()
        for port in (session.public, session.private):
            port.close()
        return True

    def command(*options):
        try:
            main(["class", "--no-browser", *map(str, options)])
        except SystemExit as refusal:
            print(refusal)
        said = capsys.readouterr()
        return said.err + said.out

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(server, "run", until_ready)
    return command


def cut_short(name="votes.csv", **port):
    """A class that had a show of hands, and was never closed."""
    show_hands(session := unserved_class(Path(name).absolute(), **port))
    for part in (session.record, session.public, session.private):
        part.close()
    return session


def test_with_nothing_to_resume_nothing_is_made(command, tmp_path):
    assert f"There is no class to resume in {tmp_path}" in command("--resume")
    assert command("--port", 0).endswith("There were no votes.\n")
    assert list(tmp_path.iterdir()) == []


def test_the_same_command_again_mentions_resume_and_then_takes_it(command, tmp_path):
    room, same = cut_short().room.code, ("bingo", "--port", 0, "--results", "votes.csv")
    said = command(*same)
    assert "votes.csv is there already" in said
    assert "class --resume" in said
    assert f"Room code: {room}" in command(*same, "--resume")
    assert ",Unknowns,0,14,14," in (tmp_path / "votes.csv").read_text("utf-8")


def test_the_newest_unfinished_class_is_resumed_unless_another_is_named(command):
    first, second, third = (cut_short(f"{name}.csv").room.code for name in "abc")
    said = command("--resume")
    assert f"Room code: {third}" in said
    assert f"not finished: room {first}" in said
    assert f"Room code: {first}" in command("--resume", "--results", "a.csv")
    assert "No class here has its votes in d.csv" in command("--resume", "--results", "d.csv")
    assert f"Room code: {second}" in command("--resume")
    assert f"Room code: {third}" in command("--resume", third.lower())
    assert f"Room code: {third}" in command("--resume", "iron-cross")
    assert "There is no class in room 'ZZ'" in command("--resume", "ZZ")


def test_a_class_that_was_ended_can_be_resumed_for_a_day(command, tmp_path, monkeypatch):
    room = cut_short().room.code
    command("--resume")
    command("--port", 0)
    assert f"Room code: {room}" in command("--resume")
    unfinished = cut_short("b.csv").record.path.name
    monkeypatch.setattr("widgets.hosts.room.record.DAY_SECONDS", -1)
    command("--port", 0)
    assert {path.name for path in tmp_path.iterdir()} == {unfinished, "votes.csv", "b.csv"}


def test_a_class_moves_with_its_folder(command, tmp_path, tmp_path_factory, monkeypatch):
    cut_short()
    copy = shutil.copytree(tmp_path, tmp_path_factory.mktemp("stick") / "copy")
    monkeypatch.chdir(copy)
    assert command("--resume", "--semicolons").endswith(f"are in {copy / 'votes.csv'}\n")
    assert ";Unknowns;0;14;14;" in (copy / "votes.csv").read_text("utf-8")


def test_a_busy_port_is_named_and_the_class_can_move(command):
    session = cut_short()
    ports = session.public.number, session.private.number
    with (
        socket.create_server(("127.0.0.1", ports[0])),
        socket.create_server(("127.0.0.1", ports[1])),
    ):
        assert f"will look for it. Port {ports[0]} is in use" in command("--resume")
        said = command("--resume", "--port", 0)
    assert "everybody must scan the QR code again" in said
    assert "open the new link" in said
    link = re.search(r"http://\S+#(\S+)", said)
    assert (link[1], urlsplit(link[0]).port != ports[1]) == (session.secret, True)


def test_resuming_shares_no_more_widely_than_before_unless_asked(command):
    port = cut_short().public.number
    assert "Shared" not in command("--resume")
    said = command("--resume", *SHARED)
    assert "now shared at an address at which it was not before" in said
    said = command("--resume", "--share")
    assert "shared again, as it was before" in said
    assert f"Students open http://127.0.0.1:{port}/\n\n" in said


def test_a_class_that_is_a_day_old_is_shared_again_only_if_asked(command, monkeypatch):
    cut_short(share=True, address="127.0.0.1")
    monkeypatch.setattr("widgets.hosts.room.record.DAY_SECONDS", -1)
    said = command("--resume")
    assert "only --share will share it again" in said and "Shared" not in said
    assert "Shared, with no password" in command("--resume", *SHARED)


def newer(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 3")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (newer, "comes from a newer Kitchen Table"),
        (lambda path: path.write_bytes(b""), "is damaged"),
        (lambda path: path.write_bytes(b"not a class" * 99), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5_000]), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b": 14", b": 15")), "is damaged"),
    ],
)
def test_a_file_that_cannot_be_resumed_is_named_and_left_alone(command, spoil, words):
    spoil(path := cut_short().record.path)
    before = path.read_bytes()
    assert f"{path.name} {words}" in command("--resume")
    assert "Room code" in command("--port", 0)
    assert path.read_bytes() == before


def test_a_class_of_version_1_opens(command, tmp_path):
    saved = json.loads(Path(__file__).with_name("class-1.json").read_text("utf-8"))
    keep_as_version_1("class", saved, tmp_path)
    assert f"Room code: {saved['room']}" in command("--resume")
    assert ",Unknowns,1,14,15," in (tmp_path / "votes.csv").read_text("utf-8")


def test_a_class_that_release_2_left_with_its_log_resumes_whole(command, tmp_path):
    shown = unpacked(Path(__file__).with_name("killed-class-1.zip"), tmp_path)
    assert list(tmp_path.glob("*-wal"))
    for _ in ("from version 1", "from what that became"):
        assert f"Room code: {shown['room']}" in command("--resume", "--port", 0)
        rows = (tmp_path / "votes.csv").read_text("utf-8").splitlines()[1:]
        assert [int(row[7]) for row in csv.reader(rows)] == shown["votes"] == [4, 4, 4, 0, 0]
        assert [path.suffix for path in sorted(tmp_path.iterdir())] == [".sqlite", ".csv"]


def test_a_class_begun_where_nothing_can_be_written_is_kept_beside_its_results(
    command, tmp_path, monkeypatch
):
    monkeypatch.setattr(Path, "cwd", lambda: tmp_path / "not writable")
    said = command("--port", 0, "--results", tmp_path / "votes.csv")
    assert f"--resume` continues it, in {tmp_path}." in said
