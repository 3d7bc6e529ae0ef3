"""Three hundred phones vote at once, while Chromium shows the presenter's tally."""

import asyncio
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import sync_playwright

from tests.bench.result import Result
from tests.bench.serving import megabytes
from tests.browser import chromium
from tests.classes import SHARED, Class, Phone, Teacher, run
from tests.servers import PATIENCE

CLASS = 30
VOTERS = 300
OPTIONS = 5
# Gives the time of the first frame after the bars show these counts.
PAINTED = """(counts) => {
    const shown = [...document.querySelectorAll(".kt-votes")].map((it) => it.textContent);
    return shown.join() === counts.join() && new Promise((done) => {
        requestAnimationFrame(() => setTimeout(() => done(Date.now() / 1000)));
    });
}"""


def final_option(voter):
    return voter * voter % 7 % OPTIONS + 1


async def crowd(lesson, sizes, seen):
    """Join, all vote at once, send each vote again, and wait on the line for the close."""
    phones = await asyncio.gather(*(Phone(lesson).join() for _ in range(VOTERS)))
    await asyncio.gather(*(phone.vote(OPTIONS) for phone in phones))  # to be changed
    waiting = asyncio.gather(*(phone.news() for phone in phones))
    await asyncio.sleep(1)
    began = time.time()
    for _ in range(2):
        answers = await asyncio.gather(*(it.vote(final_option(n)) for n, it in enumerate(phones)))
        assert {status for status, _ in answers} == {200}
        await asyncio.to_thread(seen.wait, PATIENCE)
    sizes.append(megabytes([lesson.process]))
    assert all("The vote is closed" in page for page in await waiting)
    sizes.append(megabytes([lesson.process]))
    return began


async def slowest_receipt(lesson):
    """Over ten rounds of a class voting at once, the longest wait to be told "counted"."""
    await (await Teacher.arrive(lesson)).open_first_vote()
    phones, waits = await asyncio.gather(*(Phone(lesson).join() for _ in range(CLASS))), []
    for number in range(10):
        began = time.perf_counter()
        answers = await asyncio.gather(*(it.vote(number % OPTIONS + 1) for it in phones))
        waits.append(time.perf_counter() - began)
        assert {status for status, _ in answers} == {200}
    return max(waits)


def measure() -> Iterator[Result]:
    with Class(*SHARED) as lesson:
        wait = run(slowest_receipt(lesson))
    yield Result(
        f"From {CLASS} votes at once to the last receipt, with all of them on the disk",
        f"{wait:.2f} s",
        "within 0.5 s",
        wait < 0.5,
    )

    cast = Counter(map(final_option, range(VOTERS)))
    expected = [cast[option] for option in range(1, OPTIONS + 1)]
    with Class(*SHARED) as lesson, sync_playwright() as playwright, ThreadPoolExecutor() as pool:
        page = chromium.launch(playwright).new_page()
        page.goto(lesson.link)
        page.wait_for_selector(".kt-lobby")
        for key in ("PageDown", "s", "PageDown"):
            page.keyboard.press(key)
        page.wait_for_selector(".kt-chart")
        empty, sizes = megabytes([lesson.process]), []
        voting = pool.submit(asyncio.run, crowd(lesson, sizes, seen := threading.Event()))
        painted = page.wait_for_function(PAINTED, arg=expected).json_value()
        seen.set()
        while not (sizes or voting.done()):
            time.sleep(0.05)
        page.keyboard.press("PageDown")
        seconds = painted - voting.result()
        lesson.interrupt()
        saved = [int(count) for count in lesson.saved().values()]

    wrong = sum(abs(a - b) for a, b in zip(saved, expected, strict=True))
    yield Result(
        f"{VOTERS} voters at once, each changing a vote and sending it twice",
        f"{sum(saved)} votes saved, {wrong} lost or doubled",
        "none lost or doubled",
        wrong == 0,
    )
    yield Result(
        f"From the first of {VOTERS} votes to the whole tally on screen",
        f"{seconds:.2f} s",
        "within 1 s",
        seconds < 1,
    )
    extra = max(sizes) - empty
    yield Result(
        f"The class server's memory with {VOTERS} voters on the line",
        f"{extra:.1f} MB more than the {empty:.0f} MB with none",
        "under 20 MB more",
        extra < 20,
    )
