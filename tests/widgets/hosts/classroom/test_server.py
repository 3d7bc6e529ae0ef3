"""`kitchen-table class`, over real sockets on loopback."""

import asyncio
import json
import random
import signal
import socket
from urllib.parse import urlsplit

import pytest
from tornado.httpclient import HTTPClientError

import kit
from tests.classes import SHARED, Class, Phone, Teacher, refusal, run, show_hands, unserved_class
from widgets.hosts import network
from widgets.hosts.room.classroom import RoomPresenter
from widgets.hosts.room.lobby import Lobby, Refused, Room


@pytest.fixture(scope="module")
def lesson():
    """A shared class whose first vote stays open."""

    async def begin():
        await (await Teacher.arrive(lesson)).open_first_vote()

    with Class(*SHARED) as lesson:
        run(begin())
        yield lesson
        assert "Traceback" not in lesson.output


def as_a_phone(lesson, errand):
    async def go():
        return await errand(await Phone(lesson).join())

    return run(go())


def test_sharing_says_what_it_exposes_and_the_presenter_stays_on_its_own_port(lesson):
    assert "Shared, with no password or encryption: the voting page" in lesson.output
    listening = {line.laddr for line in lesson.process.net_connections() if line.status == "LISTEN"}
    assert listening == {("127.0.0.1", urlsplit(url).port) for url in (lesson.url, lesson.private)}
    assert len(listening) == 2
    assert lesson.process.children() == []


def test_the_qr_code_holds_the_shared_address_and_the_room_but_no_secret(monkeypatch):
    monkeypatch.setattr(network, "lan_addresses", lambda: ["192.0.2.7"])
    room, door = Room(), network.Port([], network.EVERY_NETWORK, 8877, shared=True)
    page = RoomPresenter.create(kit.Bingo(), lobby=Lobby.of(room, door)).update("invite").render()
    assert f'alt="QR code for http://192.0.2.7:8877/?room={room.code}"' in page
    assert "--share" not in page


@pytest.mark.parametrize(
    "path", ["controls", "votes.csv", "static/presenter.js", "../pyproject.toml", "api/kernels"]
)
def test_the_students_port_has_nothing_else(lesson, path):
    status, text = lesson.get(path)
    assert status == 404
    assert "nothing like that here" in text


def test_the_controls_need_the_secret_our_name_and_our_origin(lesson):
    async def try_them():
        for secret in ("", lesson.room, lesson.secret[:-1], "é", '{"action":"next","value":""}'):
            teacher = await Teacher.arrive(lesson, secret)
            assert (teacher.page, teacher.socket.close_code) == (None, 4403)
        for headers in ({"Host": "school.example"}, {"Origin": lesson.url.rstrip("/")}):
            with pytest.raises(HTTPClientError, match="403"):
                await Teacher.arrive(lesson, headers=headers)
        with pytest.raises(HTTPClientError, match="404"):
            await Teacher.arrive(lesson, at=lesson.url)
        teacher = await Teacher.arrive(lesson)
        assert "Voting is open" in teacher.page
        await teacher.socket.write_message('{"action": "nothing", "value": ""}')
        while await teacher.socket.read_message():
            pass
        assert teacher.socket.close_code == 1003

    run(try_them())


@pytest.mark.parametrize(
    ("change", "status", "words"),
    [
        ({"room": "WRONG"}, 403, "'WRONG' is not this room's code"),
        ({"question": 2}, 409, "Question 2 is closed"),
        ({"question": None}, 400, "question's number"),
        ({"option": 6}, 400, "6 is not an option. They are numbered 1 to 5."),
        ({"option": 0}, 400, "0 is not an option"),
        ({"option": True}, 400, "True is not an option"),
        ({"padding": "x" * 1_024}, 413, "1,024 bytes is the most"),
    ],
)
def test_a_bad_vote_is_refused_by_name_and_the_earlier_one_stands(lesson, change, status, words):
    async def errand(phone):
        await phone.vote(2)
        refusal = await phone.call("vote", **{"question": 1, "option": 1} | change)
        return refusal, await phone.call("news")

    (code, said), (_, page) = as_a_phone(lesson, errand)
    assert (code, words in said["error"]) == (status, True)
    assert "You voted “Unknowns”" in page["html"]


def test_a_huge_request_is_refused_before_it_is_sent(lesson):
    with socket.create_connection(("127.0.0.1", urlsplit(lesson.url).port), timeout=30) as line:
        line.sendall(b"POST /vote HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 999999999\r\n\r\n")
        assert line.recv(4096).startswith(b"HTTP/1.1 413")


def test_another_site_cannot_vote_for_a_student(lesson):
    vote = json.dumps({"room": lesson.room, "question": 1, "option": 1})
    status, said = as_a_phone(
        lesson, lambda phone: phone.send("vote", vote, Origin="http://a.example")
    )
    assert (status, said["error"]) == (403, "Requests from another site are refused.")


def test_a_flood_is_slowed(lesson):
    async def flood(phone):
        return await asyncio.gather(*(phone.vote(1) for _ in range(150)))

    refusals = [said["error"] for status, said in as_a_phone(lesson, flood) if status == 429]
    assert refusals
    assert "30 at once, then 10 a second" in refusals[0]


def test_fuzzed_votes_are_counted_or_refused_in_our_own_words(lesson):
    dice = random.Random(5)
    odd = [None, True, -1, 0, 1, 2, 6, 1.0, 10**200, float("nan"), "", "1", "row", "\ud800", "\0"]
    odd += [[], [1], {}, {"a": 1}, "<script>", "x" * 900, lesson.room]

    def mangled():
        vote = {"room": lesson.room, "question": 1, "option": dice.randint(1, 5)}
        vote |= {key: dice.choice(odd) for key in [*vote, "version"] if dice.random() < 0.3}
        body = bytearray(json.dumps(vote).encode())
        for _ in range(dice.choice([0, 0, 1, 3])):
            at = dice.randrange(len(body))
            body[at : at + dice.randrange(3)] = dice.randbytes(dice.randrange(3))
        rare = [b"", b"[" * 1_000, b"null", dice.randbytes(40), json.dumps(vote).encode("utf-16")]
        return bytes(body) if dice.random() < 0.9 else dice.choice(rare)

    async def one_phone(bodies):
        phone, mine, seen = await Phone(lesson).join(), None, set()
        for body in bodies:
            status, said = await phone.send("vote", body)
            seen.add(status)
            if status == 200:
                mine = json.loads(body)["option"]
            else:
                assert 10 < len(said["error"]) < 200
                assert "<script>" not in said.get("html", "")
        page = (await phone.call("news"))[1]["html"]
        assert (f'data-value="1.{mine}" aria-pressed="true"' if mine else "Choose one") in page
        return seen

    async def fuzz():
        phones = (one_phone([mangled() for _ in range(20)]) for _ in range(25))
        return set().union(*await asyncio.gather(*phones))

    assert run(fuzz()) - {413} == {200, 400, 403, 409}


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_class_behind_one_address_votes_and_stopping_keeps_the_open_vote(how, tmp_path):
    async def vote(lesson):
        teacher = await Teacher.arrive(lesson)
        assert "run the command again with --share" in teacher.page
        phones = await asyncio.gather(*(Phone(lesson).join() for _ in range(30)))
        waiting = asyncio.gather(*(phone.news() for phone in phones))
        await teacher.open_first_vote()
        await waiting
        for option in (1, 3, 3):
            await asyncio.gather(*(phone.vote(option) for phone in phones))
        await (await phones[0].join()).vote(5)
        waiting = asyncio.gather(*(phone.news() for phone in phones), return_exceptions=True)
        assert await asyncio.to_thread(lesson.interrupt, how) == []
        await waiting

    with Class("Iron Cross", "--results", tmp_path / "mes votes é.csv") as lesson:
        assert "on this computer only" in lesson.output
        assert lesson.get("", {"Host": "school.example"})[0] == 403
        run(vote(lesson))
        assert list(lesson.saved().values()) == ["0", "0", "29", "0", "1"]
        assert lesson.process.returncode == 0
        assert lesson.output.endswith(f"stop.\n\nThe votes are in {lesson.results}\n")
    assert list(tmp_path.iterdir()) == [lesson.results]


def test_votes_that_come_together_share_a_write_and_a_bad_one_spoils_none(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    async def vote():
        show_hands(session := unserved_class(tmp_path / "votes.csv"))
        devices = [session.room.join(session.room.code, "", "") for _ in range(6)]
        await session.joined()
        version = session.answer(devices[0])["version"]
        keep, counted_before = session.record.keep, []

        def watched(saved):
            counted_before.append(len(session.state.poll.votes))
            return keep(saved)

        monkeypatch.setattr(session.record, "keep", watched)
        votes = (
            session.take(device, {"question": 1, "option": option})
            for option, device in enumerate(devices)
        )
        refusal, *counted = await asyncio.gather(*votes, return_exceptions=True)
        assert isinstance(refusal, Refused) and counted == [None] * 5
        assert (counted_before, len(session.state.poll.votes)) == ([0], 5)
        assert session.answer(devices[0])["version"] == version, "it tells of no other vote"
        for part in (session.record, session.public, session.private):
            part.close()

    run(vote())


def test_the_votes_of_a_flood_go_when_the_room_is_cleared_and_it_stays_closed(tmp_path):
    async def flood(lesson):
        teacher = await Teacher.arrive(lesson)
        await teacher.open_first_vote()
        intruders = await asyncio.gather(*(Phone(lesson).join() for _ in range(499)))
        await asyncio.gather(*(phone.vote(5) for phone in intruders))
        await teacher.press("next", until="with 499 of 499 votes")
        await teacher.press("clear", until="0 devices in the room")
        await teacher.press("invite", "back", until="Voting is open: 0 votes.")
        students = await asyncio.gather(*(Phone(lesson).join() for _ in range(30)))
        await teacher.do("door", "closed", until="30 joined · closed")
        return intruders[0], students

    async def carry_on(intruder, students):
        assert (await intruder.vote(5))[0] == 403
        assert "room is closed" in (await intruder.call("join"))[1]["error"]
        assert {(await phone.vote(3))[0] for phone in students} == {200}

    with Class(cwd=tmp_path) as lesson:
        phones = run(flood(lesson))
        lesson.crash()
    with Class("--resume", cwd=tmp_path) as lesson:
        run(carry_on(*phones))
    assert list(lesson.saved().values()) == ["0", "0", "30", "0", "0"]


def test_votes_that_cannot_be_saved_are_reported_and_printed_at_the_end(tmp_path):
    async def vote(lesson):
        teacher = await Teacher.arrive(lesson)
        await teacher.open_first_vote()
        await (await Phone(lesson).join()).vote(3)
        await teacher.press(until="be saved in votes.csv")

    (folder := tmp_path / "memory stick").mkdir()
    with Class("--results", folder / "votes.csv") as lesson:
        folder.rename(tmp_path / "unplugged")
        run(vote(lesson))
        lesson.interrupt()
        assert ",Row,1,0,1," in lesson.output


def test_mistakes_at_the_start_are_named_and_touch_nothing(lesson, tmp_path):
    (tmp_path / "old.csv").write_text("last week")
    for options, words in {
        ("whist",): "no game 'whist'",
        ("--results", "old.csv"): "old.csv is there already",
        ("--results", "nowhere/new.csv"): "can't be saved in",
        ("--port", str(urlsplit(lesson.url).port)): "is in use",
    }.items():
        assert words in refusal(tmp_path, "class", "--port", 0, *options)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["last week"]
