"""Sixty phones at fifteen tables, and how long each move takes to reach every screen."""

import asyncio
import random
import re
import statistics
import time
from collections.abc import Iterator

from tests.bench.result import Result
from tests.bench.serving import megabytes
from tests.classes import SHARED, Teacher, run
from tests.nights import Evening, Player

TABLES, SEATS, SECONDS = 15, 4, 240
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
        movers = [it for it in phones if REBUY in it.page or MOVE.search(it.page)]
        phone = rng.choice(movers)
        moves = phone.offered("rebuy")[:1] if REBUY in phone.page else MOVE.findall(phone.page)
        move = rng.choice(moves if moves[0][0] == "deal" else [moves[0]] * 4 + moves)
        began = time.perf_counter()
        await phone.do(*move)
        answered = time.perf_counter()
        await asyncio.sleep(rng.uniform(*THINKING))
        projector = next((at for at in shown_at if at > answered), answered)
        waits.append(max(projector, *(it.heard_at for it in phones)) - began)


async def a_class(night):
    host, shown_at, waits = await Teacher.arrive(night), [], []
    phones = [await Screen(night).sit(f"Student {it + 1}") for it in range(TABLES * SEATS)]

    async def project():
        while await host.socket.read_message():
            shown_at.append(time.perf_counter())

    listeners = [asyncio.create_task(it) for it in (project(), *(it.listen() for it in phones))]
    await asyncio.sleep(1)
    tables = (play(phones[it::TABLES], shown_at, random.Random(it), waits) for it in range(TABLES))
    await asyncio.gather(*tables)
    size = megabytes([night.process])
    for it in listeners:
        it.cancel()
    return waits, size


def measure() -> Iterator[Result]:
    with Evening(*SHARED, "--tables", TABLES, "--patience", 3600) as night:
        waits, size = run(a_class(night))
        assert not night.process.children() and "Traceback" not in night.output
    middle, slow = (statistics.quantiles(waits, n=20)[it] * 1000 for it in (9, 18))
    yield Result(
        f"From a move to every screen, with {TABLES * SEATS} phones at {TABLES} tables",
        f"{slow:.0f} ms at the 95th percentile of {len(waits):,} moves; median {middle:.0f} ms",
        "within 250 ms",
        slow <= 250,
    )
    yield Result("That night's one process", f"{size:.0f} MB", "under 300 MB", size < 300)
