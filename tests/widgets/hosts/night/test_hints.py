"""A hint is worked out aside, so that the night goes on meanwhile."""

import asyncio
import threading
from itertools import count

import kit
from tests.classes import run
from tests.widgets.hosts.night.test_secrecy import RecordInMemory
from widgets.hosts.network import open_port
from widgets.hosts.room import gathering
from widgets.hosts.room.lobby import Lobby, Room
from widgets.hosts.room.night import Night
from widgets.hosts.room.night_host import HostScreen
from widgets.hosts.room.night_table import NightTable, Settings


def test_others_move_while_the_coach_thinks(monkeypatch):
    thinking, may_answer, advise, asked = threading.Event(), threading.Event(), kit.advise, []

    def slow_coach(view):
        asked.append(view.seat)
        thinking.set()
        assert may_answer.wait(20)
        return advise(view)

    monkeypatch.setattr(kit, "advise", slow_coach)

    async def evening(port):
        room, night = (
            Room(count().__next__, code="BBBBBB"),
            Night((NightTable(),), Settings(hints=True)),
        )
        venue = gathering.Venue(room, port, port, RecordInMemory(), None)
        session = gathering.Gathering(venue, HostScreen(night, lobby=Lobby.of(room, port)))

        def do(device, action, value=""):
            turn = session.state.night.tables[0].turn
            return session.take(device, {"action": action, "value": value, "turn": turn})

        for name in "Ann", "Ben":
            await do(name, "sit", {"name": name})
        await do("Ann", "deal", "razz")
        for name in "Ann", "Ben":
            await do(name, "know", "razz")
        player = next(name for name in ("Ann", "Ben") if session.state.phone_screen(name).asked)
        hint = asyncio.ensure_future(do(player, "hint"))
        await asyncio.to_thread(thinking.wait, 20)
        await do("Cleo", "sit", {"name": "Cleo"})
        assert not hint.done() and len(session.state.night.people) == 3
        may_answer.set()
        await hint
        assert session.state.phone_screen(player).advice and len(asked) == 1

    port = open_port(0)
    try:
        run(evening(port))
    finally:
        port.close()
