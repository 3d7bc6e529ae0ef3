"""How long a move takes to reach sixty phones' screens, and what it costs late in a long night."""

import asyncio
import json
import random
import re
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import chdir
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from unittest.mock import patch

import kit
from tests.bench.result import Result
from tests.bench.serving import megabytes
from tests.classes import SHARED, Teacher, run
from tests.nights import Evening, Player
from widgets.hosts.network import open_port
from widgets.hosts.room import gathering
from widgets.hosts.room.lobby import Room
from widgets.hosts.room.night import MOST_ROUNDS, Night, restored, saved
from widgets.hosts.room.night_host import HostScreen
from widgets.hosts.room.night_table import NightTable, Settings
from widgets.hosts.room.record import ResultsFile

TABLES, SEATS, SECONDS = 15, 4, 90
THINKING = 0.5, 1.5
"""Seconds between a table's moves: several times a real class's pace."""
MOVE = re.compile(r'data-action="(know|choose|go_on|deal)" data-value="([^"]*)"')
REBUY = "You are out of chips."


class Screen(Player):
    """A phone that keeps a line open for news, as the page does, and notes when news comes."""

    heard_at = 0.0

    async def call(self, call, **message):
        before, answer = self.version, await super().call(call, **message)
        if self.version != before:
            self.heard_at = time.perf_counter()
        return answer

    async def listen(self):
        while True:
            await self.news()
            await asyncio.sleep(0.06)


async def play(phones, shown_at, rng, waits):
    """One table. A move's wait lasts until the last of its phones, and the projector, has it."""
    end = time.perf_counter() + SECONDS
    await asyncio.sleep(rng.random())
    while time.perf_counter() < end:
        movers = [one for one in phones if REBUY in one.page or MOVE.search(one.page)]
        phone = rng.choice(movers)
        moves = phone.offered("rebuy")[:1] if REBUY in phone.page else MOVE.findall(phone.page)
        move = rng.choice(moves if moves[0][0] == "deal" else [moves[0]] * 4 + moves)
        while move == ("choose", ""):  # the button waits for several cards to be tapped
            await phone.do(*rng.choice(phone.offered("pick")))
            move = phone.offered("choose")[0]
        began = time.perf_counter()
        await phone.do(*move)
        answered = time.perf_counter()
        await asyncio.sleep(rng.uniform(*THINKING))
        projector = next((at for at in shown_at if at > answered), answered)
        waits.append(max(projector, *(one.heard_at for one in phones)) - began)


async def a_class(night):
    host, shown_at, waits = await Teacher.arrive(night), [], []
    phones = [await Screen(night).sit(f"Student {n + 1}") for n in range(TABLES * SEATS)]

    async def project():
        while await host.socket.read_message():
            shown_at.append(time.perf_counter())

    listeners = [*map(asyncio.create_task, (project(), *(one.listen() for one in phones)))]
    await asyncio.sleep(1)
    tables = (play(phones[n::TABLES], shown_at, random.Random(n), waits) for n in range(TABLES))
    await asyncio.gather(*tables)
    size = megabytes([night.process])
    for listener in listeners:
        listener.cancel()
    return waits, size


class TimedNight:
    """A night's server without its sockets, with four phones at its first table."""

    def __init__(self, night):
        self.phones = [who.device for who in night.at(0).values()]
        room = Room(devices=[who.device for who in night.people])
        results = ResultsFile(Path(f"{room.code}.csv").absolute()) if night.is_class else None
        opener = partial(HostScreen.opening, night=night)
        self.session = gathering.begin(opener, room, open_port(0), results)
        self.shown, self.costs = asyncio.Event(), []
        self.session.projectors.add(lambda page: self.shown.set())

    async def move(self, seed):
        """The update, the record on disk, each phone's page, the CSV file and the big screen."""
        session, night = self.session, self.session.state.night
        number, action, value = next_move(night)
        message = {"action": action, "value": value, "turn": night.tables[0].turn}
        self.shown.clear()
        with patch("secrets.randbits", lambda _: seed):
            began = time.process_time()
            await session.take(night.people[number].device, message)
            for phone in self.phones:
                session.answer(phone)
            await self.shown.wait()
            self.costs.append(time.process_time() - began)

    def close(self):
        for part in self.session.record, self.session.public, self.session.private:
            part.close()


def next_move(night):
    """Each game in turn, in which everybody takes the first option."""
    table = night.tables[0]
    if not table.is_playing:
        return night.chooser(0) or 0, "deal", [*kit.GAMES][table.rounds % len(kit.GAMES)]
    number = night.waited_for(0)[0]
    play = table.round.choices.get(table.round.people.index(number))
    return (number, "choose", play.decision.options[0]) if play else (number, "go_on", "")


def one_round_of_each_game(tables):
    night = Night((NightTable(),) * tables, Settings(stack=100_000))
    for number in range(SEATS * tables):
        night = night.joined(f"phone {number}", f"Player {number}")
        night = night.with_person(number, knows=tuple(kit.GAMES))
    with patch("secrets.randbits", random.Random(1).getrandbits):
        while len(night.history) < len(kit.GAMES):
            number, action, value = next_move(night)
            is_deal = action == "deal"
            night = night.dealt(number, value) if is_deal else night.chosen(number, value or None)
    return night


async def early_and_late(tables):
    """The CPU seconds of each move of rounds 8 to 14, and of the same moves in the last seven."""
    early = one_round_of_each_game(tables)
    rounds = islice(cycle(early.history), MOST_ROUNDS - len(kit.GAMES))
    late = restored(json.loads(json.dumps(saved(replace(early, history=tuple(rounds))))))
    nights, seeds = [TimedNight(early), TimedNight(late)], random.Random(2)
    while len(nights[1].session.state.night.history) < MOST_ROUNDS:
        seed = seeds.getrandbits(64)
        for night in seeds.sample(nights, 2):  # whichever goes second finds the caches warm
            await night.move(seed)
    for night in nights:
        night.close()
    return [night.costs[1:] for night in nights]  # the first draws every page and writes the file


def long_night() -> Iterator[Result]:
    for tables, which in (1, "a night of one table"), (TABLES, "a class's night"):
        with (
            tempfile.TemporaryDirectory() as folder,
            chdir(folder),
            patch.multiple(gathering, GATHER_SECONDS=0, BATCH_SECONDS=0),
        ):
            costs = asyncio.run(early_and_late(tables))
        early, late = (1000 * statistics.mean(moves) for moves in costs)
        yield Result(
            f"A move at round {MOST_ROUNDS:,} of {which}, against one at round 10",
            f"{late / early:.2f}×: {late:.1f} ms of CPU against {early:.1f} ms, "
            f"over {len(costs[0])} moves",
            "1.2×",
            late <= 1.2 * early,
        )


def measure() -> Iterator[Result]:
    yield from long_night()
    with Evening(*SHARED, "--tables", TABLES, "--patience", 3600) as night:
        waits, size = run(a_class(night))
        assert not night.process.children() and "Traceback" not in night.output
    middle, slow = (statistics.quantiles(waits, n=20)[at] * 1000 for at in (9, 18))
    yield Result(
        f"From a move to every screen, with {TABLES * SEATS} phones at {TABLES} tables",
        f"{slow:.0f} ms at the 95th percentile of {len(waits):,} moves; median {middle:.0f} ms",
        "within 250 ms",
        slow <= 250,
    )
    yield Result("That night's one process", f"{size:.0f} MB", "under 300 MB", size < 300)
