"""The real command: what it refuses, what it keeps through a kill, and what a class saves."""

import asyncio
import csv
import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from kit.engine.cards import read_cards
from kit.engine.words import signed
from tests import servers
from tests.classes import SHARED, Teacher, keep_as_version_1, refusal, run, unpacked
from tests.markup import cards_named, parse, text_of
from tests.nights import Evening, Player, play_on, seated
from widgets.command import main
from widgets.hosts.room.record import Record


@pytest.fixture
def night(tmp_path):
    with Evening("--seats", 2, cwd=tmp_path) as night:
        yield night
        assert "Traceback" not in night.output


async def pages(players):
    return [await player.look() for player in players]


async def a_hand_begun(night, slug="criss-cross", names=("Ann", "Ben")):
    """The player whose turn it is comes first."""
    players = await seated(night, *names)
    await players[0].do("deal", slug)
    for player in players:
        await player.do("know", slug)
    return sorted(players, key=lambda player: not player.offered("choose"))


def test_it_listens_on_loopback_unless_shared(night):
    listening = [line for line in night.process.net_connections() if line.status == "LISTEN"]
    assert len(listening) == 2 and {line.laddr.ip for line in listening} == {"127.0.0.1"}
    assert "Add --share" in night.output and night.get("controls")[0] == 404


def test_a_move_out_of_turn_for_another_seat_stale_or_doubled_changes_nothing(night):
    async def evening():
        first, second = players = await a_hand_begun(night)
        stranger, then = await Player(night).join(), first.turn

        async def refused(player, status, why, **message):
            before = await pages(players)
            move = {"action": "choose", "value": "check", "turn": first.turn} | message
            answer, said = await player.call("act", **move)
            assert answer == status and why in said["error"], said
            assert await pages(players) == before

        await refused(second, 409, "isn't your turn")
        await refused(second, 409, "isn't your turn", seat=0, device=first.cookie)
        await refused(second, 409, "isn't your turn", action="go_on")
        await refused(second, 409, "isn't your turn", action="bet", value={"size": "2"})
        await refused(stranger, 409, "has no seat")
        await refused(first, 409, "isn't your turn to choose", action="deal", value="bingo")
        await refused(first, 409, "dance", value="dance")
        await refused(first, 409, "hints off", action="hint")
        await refused(first, 409, "once the night is over", action="review", value="0")
        await refused(first, 409, "too late", turn="0.0")
        await refused(first, 400, "not something that a seat can do", action="end")
        await refused(first, 400, "not something that a seat can do", value=["check"])
        await refused(first, 413, "too large", value="x" * 2_000)
        await first.do("choose", "check")
        await refused(first, 409, "too late", turn=then)
        await refused(second, 409, "too late", turn=then)
        assert "Your turn" in second.prompt

    run(evening())


def test_a_sealed_choice_can_be_made_first_by_anyone_and_only_once(night):
    async def evening():
        players = await a_hand_begun(night, "pick-a-partner", ("Ann", "Ben", "Cleo", "Dev"))
        assert all(player.offered("choose") for player in players)
        one, another, *_ = players[-1].offered("choose")
        await players[-1].do(*one)
        assert (await players[-1].attempt(*another))[0] == 409
        assert players[-1].prompt == "Waiting for Ann, Ben and Cleo."
        for player in players[-1], players[0]:
            if moves := player.offered("choose"):
                await player.do(*(one := moves[0]))
            card = read_cards(one[1].split()[1])[0]
            assert f"sealed: show {card.label}." in text_of(player.page)

    run(evening())


def test_a_phone_that_asks_too_often_is_told_to_wait(night):
    async def evening():
        ann = await Player(night).sit("Ann")
        ann.is_patient = False
        answers = await asyncio.gather(*(ann.attempt("return") for _ in range(120)))
        assert {status for status, _ in answers} == {200, 429}

    run(evening())


def test_a_waiting_phone_hears_of_a_move(night):
    async def evening():
        first, second = await a_hand_begun(night)
        await second.look()
        news = asyncio.create_task(second.news())
        await asyncio.sleep(0.2)
        assert not news.done()
        await first.do("choose", "check")
        assert "Your turn" in await asyncio.wait_for(news, 15)

    run(evening())


def test_names_stay_text(night):
    names = ["<img src=x onerror=a()>", "\"'&amp; {who} [{x}]", "مرحبا 🐷"]

    async def evening():
        players = await a_hand_begun(night, "pick-a-partner", names)
        await play_on(players)
        host = await Teacher.arrive(night)
        await host.press("end", until="The night is over")
        for page in (host.page, *await pages(players)):
            assert all(name in text_of(page) for name in names)
            assert not [node for node in parse(page).iter() if node.get("onerror")]

    run(evening())


def test_the_hand_goes_on_without_a_phone_that_never_answers_and_then_the_table_waits(tmp_path):
    async def evening():
        ann = await Player(night).sit("Ann")
        await ann.do("deal", "iron-cross")
        await ann.do("know", "iron-cross")
        async with asyncio.timeout(servers.PATIENCE):
            while "You were away" not in await ann.news():
                pass
        assert ann.prompt == "Waiting for players."
        await ann.do("return")
        assert "You were away" not in ann.page

    with Evening("--patience", 1, cwd=tmp_path) as night:
        run(evening())


def test_a_kill_loses_no_chip_and_no_acknowledged_move(tmp_path):
    async def begin():
        players = await a_hand_begun(first, names=("Ann", "Ben", "Cleo"))
        await play_on(players)
        chooser = next(player for player in players if player.offered("deal"))
        await chooser.do("deal", "pick-a-partner")
        for player in players:
            await player.do("know", "pick-a-partner")
        await players[2].do(*players[2].offered("choose")[0])  # sealed, and out of order
        return players, await pages(players)

    with Evening(*SHARED, "--stack", 1000, cwd=tmp_path) as first:
        players, before = run(begin())
        assert "still running" in refusal(tmp_path, "night", "--resume")
        first.crash()
    with Evening("--resume", cwd=tmp_path) as second:
        assert (second.url, second.link, second.room) == (first.url, first.link, first.room)
        assert run(pages(players)) == before
        run(play_on(players))
        assert all("You end the round" in player.prompt for player in players)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can fill another process's disk")
def test_a_move_that_cannot_be_saved_is_not_made(night):
    async def evening():
        first, _ = players = await a_hand_begun(night)
        before = await pages(players)
        with night.full_disk():
            status, said = await first.attempt("choose", "check")
        assert status == 409 and "can't be saved" in said["error"]
        assert await pages(players) == before
        await first.do("choose", "check")

    run(evening())


def test_a_night_of_version_1_opens(tmp_path):
    saved = json.loads(Path(__file__).with_name("night-1.json").read_text("utf-8"))
    keep_as_version_1("night", saved, tmp_path)

    async def evening():
        host = await Teacher.arrive(night)
        assert "Waiting for Ben." in host.page
        await host.press("end", until="The night is over")
        return text_of(host.page)

    with Evening("--resume", cwd=tmp_path) as night:
        said = run(evening())
    for person in saved["night"]["people"]:
        assert f"{person['name']}{signed(person['chips'] - person['bought'])}" in said
    assert "Robot A (bot)+20" in said and "Robot B (bot)−20" in said


def test_a_night_that_release_2_left_with_its_log_resumes_whole(tmp_path):
    shown = unpacked(Path(__file__).with_name("killed-night-1.zip"), tmp_path)
    (results,), (_,) = tmp_path.glob("*.csv"), tmp_path.glob("*-wal")
    counts = results.read_bytes()

    async def come_back(night):
        players = [Player(night) for _ in shown["phones"]]
        for player, phone in zip(players, shown["phones"], strict=True):
            player.cookie = phone["cookie"]
            assert phone["purse"] in text_of(page := await player.look())
            assert player.prompt == phone["prompt"]
            assert sorted(map(repr, cards_named(page))) == phone["cards"]
        return players

    with Evening("--resume", "--port", 0, cwd=tmp_path) as night:
        run(come_back(night))
        assert (night.results, results.read_bytes()) == (results, counts)
        night.crash()
    with Evening("--resume", cwd=tmp_path) as night:
        run(play_on(players := run(come_back(night))))
        assert all("You end the round" in player.prompt for player in players)
    assert results.read_bytes().startswith(counts) and results.read_bytes() != counts


def test_the_one_file_of_a_killed_night_has_every_move_whatever_else_was_deleted(tmp_path):
    async def begin(night):
        players = await a_hand_begun(night)
        for path in tmp_path.glob("*.sqlite-*"):
            path.unlink()
        await play_on(players)
        return players, await pages(players)

    with Evening(cwd=tmp_path) as night:
        players, before = run(begin(night))
        night.crash()
    (stick := tmp_path / "stick").mkdir()
    shutil.copy(*tmp_path.glob("*.sqlite"), stick)
    with Evening("--resume", cwd=stick):
        assert run(pages(players)) == before


def test_an_earlier_night_is_mentioned_picked_by_its_room_and_tidied_once_finished(
    tmp_path, monkeypatch, capsys
):
    with Evening(cwd=tmp_path) as first:
        run(seated(first, "Ann"))
        first.crash()
    with Evening(cwd=tmp_path) as second:
        run(seated(second, "Ben"))
        assert f"`kitchen-table night --resume {first.room}`" in second.output
    with Evening("--resume", cwd=tmp_path) as again:
        assert again.room == second.room
        assert f"not finished: room {first.room}" in again.output
    monkeypatch.chdir(tmp_path)
    main(["night", "--tidy"])
    assert f"Deleted room {second.room}" in capsys.readouterr().out
    assert f"--resume {first.room}" in refusal(tmp_path, "night", "--resume", second.room)
    with Evening("--resume", first.room, cwd=tmp_path) as again:
        assert "Here: Ann." in run(Teacher.arrive(again)).page


def test_a_night_that_is_over_is_not_shared_again_unasked(tmp_path):
    async def end(night):
        await seated(night, "Ann")
        await (await Teacher.arrive(night)).press("end", until="The night is over")

    with Evening(*SHARED, cwd=tmp_path) as night:
        run(end(night))
        night.crash()
    with Evening("--resume", cwd=tmp_path) as night:
        assert "only --share" in night.output and "Shared" not in night.output


def test_removal_is_final_and_clearing_puts_out_whoever_has_not_played(night):
    async def evening():
        host, (ann, ben) = await Teacher.arrive(night), await seated(night, "Ann", "Ben")
        await ann.do("deal", "bingo")
        stranger, lurker = await Player(night).sit("Cleo"), await Player(night).join()
        await host.do("remove", "1", until="removed")
        await host.press("clear", until="2 joined")
        for action, value in [("return", ""), ("leave", ""), ("sit", {"name": "Benny"})]:
            status, said = await ben.attempt(action, value)
            assert (status, said["error"]) == (409, "The host has removed you from this night.")
        assert [(await phone.call("news"))[0] for phone in (ann, stranger, lurker)] == [
            200,
            403,
            403,
        ]
        cleo = await Player(night).sit("Cleo")
        await host.do("door", "closed", until="3 joined · closed")
        assert (await lurker.call("join"))[0] == 403
        await cleo.do("sit_out")

    run(evening())


def test_what_cannot_be_resumed_says_why(tmp_path):
    assert "no night to resume" in refusal(tmp_path, "night", "--resume")
    assert "Leave out --tables" in refusal(tmp_path, "night", "--resume", "--tables", 3)
    assert "15" in refusal(tmp_path, "night", "--tables", 16)
    path = Record("night", "BBBBBB", tmp_path).path
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 3")
    assert "newer Kitchen Table" in refusal(tmp_path, "night", "--resume")
    path.write_text("not a night" * 99)
    assert f"{path.name} is damaged" in refusal(tmp_path, "night", "--resume")


def test_a_night_that_nobody_came_to_leaves_nothing(tmp_path):
    with Evening("--tables", 2, cwd=tmp_path):
        pass
    assert list(tmp_path.iterdir()) == []


def test_a_class_pools_its_tables_and_saves_them_without_names(tmp_path):
    names = ["Annabel", "Benedict", "Cleopatra", "Devendra"]

    async def lesson():
        host = await Teacher.arrive(night)
        await host.do("only", "iron-cross", until='value="iron-cross" selected')
        players = await seated(night, *names)
        assert players[0].offered("deal") == [("deal", "iron-cross")]
        for player in players[:2]:
            await player.do("deal", "iron-cross")
        await play_on(players)
        await host.press("invite", "invite", until="Every count so far")
        return text_of((await Teacher.arrive(night)).page)

    with Evening("--tables", 2, "--seats", 2, cwd=tmp_path) as night:
        shown, results = run(lesson()), night.results
    text = results.read_text("utf-8-sig")
    rows = [row for row in csv.DictReader(text.splitlines()) if "knowns" in row["event"]]
    assert {row["table"] for row in rows} == {"1", "2"} and len(rows) >= 4
    assert {(row["version"], row["chance"]) for row in rows} == {("1", "0.058824")}
    assert f"the knowns{sum(int(row['happened']) for row in rows)} of {len(rows)}" in shown
    assert not any(name in text for name in names)
    assert len({(row["round"], row["table"]) for row in rows}) == 2
    assert {row["round"] for row in rows} == {"1", "2"}, "they count through the whole class"


def test_a_night_s_counts_are_remade_spared_and_moved_as_a_class_s_votes_are(tmp_path):
    async def a_round(player):
        await player.look()
        await player.do("deal", "bingo")
        await play_on([player])

    def rounds_in(path):
        lines = path.read_text("utf-8-sig").splitlines() if path.exists() else []
        return {row["round"] for row in csv.DictReader(lines)}

    (folder := tmp_path / "friday").mkdir()
    with Evening("--tables", 2, "--stack", 1000, cwd=folder) as night:
        (ann,), name = run(seated(night, "Ann")), night.results.name
        run(a_round(ann))
        servers.wait_until(lambda: rounds_in(night.results) == {"1"})
        night.results.unlink()
        run(ann.do("sit_out"))
        servers.wait_until(lambda: rounds_in(night.results) == {"1"})
        night.results.write_text("my notes")
        run(ann.do("return"))
        night.wait_for("Something else has changed")
        night.crash()
    folder = folder.rename(tmp_path / "saturday")
    with Evening("--resume", cwd=folder):
        run(a_round(ann))
    assert (folder / name).read_text() == "my notes"
    assert rounds_in(folder / name.replace(".csv", "-2.csv")) == {"1", "2"}
