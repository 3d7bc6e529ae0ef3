"""What a lesson costs to open, and what a class of thirty costs to serve."""

import asyncio
import compileall
import json
import re
import shutil
import tempfile
import time
import uuid
from collections.abc import Iterator
from functools import cache, partial
from itertools import cycle, islice
from pathlib import Path

from nbformat.v4 import new_code_cell
from playwright.sync_api import expect, sync_playwright
from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect

import kit
from tests import servers
from tests.bench.result import Result
from tests.browser import chromium
from tests.browser.pages import WatchedPages, open_lesson, open_stage
from tests.browser.screens import settle
from tests.sample_lessons import BUTTON
from widgets.hosts.lessons import LESSONS, lessons_in

ROUNDS, TOGETHER = 3, 4
CLASS = 30
GAME_LESSONS = [lesson.path.stem for lesson in lessons_in(LESSONS) if lesson.slug in kit.GAMES]
# Clicks the first button as soon as a person could, and gives the time at which it has answered.
# A page that has nothing to click gives the time at which it is whole.
FIRST_CLICK = """async () => {
    const until = async (find) => {
        while (!find()) {
            if (performance.now() > 120_000) throw new Error(`Never found ${find}`);
            await new Promise((resolve) => setTimeout(resolve, 5));
        }
        return find();
    };
    // Widgets fill in in any order, but their frames are all there at once.
    await until(() => document.querySelector("[data-state=ready]"));
    const frames = [...document.querySelectorAll("[data-widget], [data-screen]")];
    const any = ":is(.kt button, .jupyter-button):enabled:not([aria-disabled=true])";
    let button;
    for (const frame of frames.filter((each) => !each.closest("dialog, [hidden]"))) {
        const first = (selector) => frame.querySelector(selector);
        const choice = () => first(".kt-choice, [role=button]");
        const isWhole = () => first(".kt-body, .jupyter-button") && !first("[data-tick]");
        await until(() => choice() ?? isWhole());
        if ((button = choice() ?? first(any))) break;
    }
    if (!button) return performance.now() / 1000;
    const widget = button.closest(".kt") ?? button;
    const before = widget.textContent;
    button.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    await until(() => widget.textContent !== before);
    return performance.now() / 1000;
}"""


def megabytes(processes):
    """PSS shares out the pages that processes have in common. Only Linux reports it."""
    usage = [process.memory_full_info() for process in processes]
    return sum(getattr(each, "pss", each.uss) for each in usage) / 1e6


def use_all_but_the_lab(page):
    """The coach and the odds bring NumPy and its tables, which count towards the memory."""
    for stage in page.locator("#rail a:not([href='#lab'])").all_text_contents():
        open_stage(page, stage)
    for control in "[data-action=odds]", "[data-action=hint]":
        for each in page.locator(f".kt {control}").element_handles():
            each.evaluate("(control) => control.click()")
            settle(page)


def use_the_lab(page):
    open_stage(page, "Lab")
    for action in "once", "many", "truth":
        page.locator(f".stage:not([hidden]) [data-action={action}]").first.click()
        expect(page.locator(".kt[aria-busy], .kt-progress")).to_have_count(0, timeout=120_000)


def first_click(browser, server, name):
    """Seconds from a new visitor's request to an answered click, and their kernel's MB."""
    with WatchedPages(browser) as pages:
        page = pages.open()
        page.goto(server.lesson(name), wait_until="commit")
        cost = page.evaluate(FIRST_CLICK), megabytes(server.kernels())
    servers.wait_until(lambda: not server.kernels())
    return cost


def coached_kernel(browser, server, name):
    with WatchedPages(browser) as pages:
        open_lesson(page := pages.open(), server.lesson(name))
        use_all_but_the_lab(page)
        size = megabytes(server.kernels())
    servers.wait_until(lambda: not server.kernels())
    return size


def beside(yardstick, visit, rounds):
    """For each lesson, its visits and the yardstick's. A few at a time take turns with it."""
    lessons = lessons_in(LESSONS)
    for start in range(0, len(lessons), TOGETHER):
        group = lessons[start : start + TOGETHER]
        turns = [[yardstick(), *(visit(each.path.stem) for each in group)] for _ in range(rounds)]
        bare, *visits = zip(*turns, strict=True)
        yield from ((lesson, own, bare) for lesson, own in zip(group, visits, strict=True))


@cache
def first_clicks():
    """By title: the best seconds of a lesson and of one button, and the kernel's most MB."""
    for package in "kit", "widgets":  # as an install does, even where Python writes no bytecode
        compileall.compile_dir(servers.ROOT / package, quiet=1)
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        folder = shutil.copytree(LESSONS, Path(temporary) / "lessons")
        servers.write_notebook(folder / "one-button.ipynb", new_code_cell(BUTTON))
        with servers.serve("--lessons", folder) as server:
            click = partial(first_click, chromium.launch(playwright), server)
            return {
                lesson.title: (min(own)[0], min(bare)[0], max(size for _, size in own))
                for lesson, own, bare in beside(partial(click, "one-button"), click, ROUNDS)
            }


def opening_lessons():
    for title, (seconds, bare, _) in first_clicks().items():
        yield Result(
            f"First working click, {title}",
            f"{seconds / bare:.2f}× one button ({seconds:.2f} s against {bare:.2f} s)",
            "at most 1.2×",
            seconds <= 1.2 * bare,
        )
    opened = {title: size for title, (*_, size) in first_clicks().items()}
    with servers.serve() as server, sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        coached = {name: coached_kernel(browser, server, name) for name in GAME_LESSONS}
        template = megabytes(server.template())
    yield Result("The warm Python that kernels are forked from", f"{template:.0f} MB", "none", True)
    for when, sizes in ("at the first click", opened), ("after the coach and odds", coached):
        over = [title for title, size in sizes.items() if size > 75]
        yield Result(
            f"A lone kernel's memory {when}",
            f"{min(sizes.values()):.0f} to {max(sizes.values()):.0f} MB"
            + (f"; over in {', '.join(over)}" if over else ""),
            "at most 75 MB",
            not over,
        )


async def visit(client, server, name):
    """Do what a page does: fetch the lesson, connect to its kernel and ask for its widgets."""
    page = (await client.fetch(server.lesson(name), request_timeout=servers.PATIENCE)).body.decode()
    kernel = re.search(r'"kernelId": "([^"]+)"', page)[1]
    shown = set(re.findall(r'data-widget="([^"]+)"', page))
    session = str(uuid.uuid4())
    address = server.url.replace("http", "ws", 1)
    socket = await websocket_connect(f"{address}api/kernels/{kernel}/channels?session_id={session}")
    header = {
        "msg_id": session,
        "session": session,
        "msg_type": "comm_info_request",
        "version": "5.3",
    }
    empty = {"parent_header": {}, "metadata": {}, "content": {}}
    await socket.write_message(json.dumps({"header": header, "channel": "shell", **empty}))
    while (reply := json.loads(await socket.read_message()))["msg_type"] != "comm_info_reply":
        pass
    assert shown and shown <= set(reply["content"]["comms"]), "the page's widgets aren't alive"
    return socket


async def hold_class(server, name):
    """Return how many visitors were served, in how many seconds, and the MB of it all."""
    client = AsyncHTTPClient(force_instance=True, max_clients=CLASS)
    start = time.perf_counter()
    visits = [asyncio.wait_for(visit(client, server, name), servers.PATIENCE) for _ in range(CLASS)]
    outcomes = await asyncio.gather(*visits, return_exceptions=True)
    seconds = time.perf_counter() - start
    sockets = [outcome for outcome in outcomes if not isinstance(outcome, Exception)]
    await asyncio.sleep(5)  # a pool that refilled itself would show by now
    memory = megabytes(server.family())
    for socket in sockets:
        socket.close()  # with no goodbye, which is the slow way to lose a kernel
    await asyncio.sleep(0.1)
    return len(sockets), seconds, memory


def a_class(name="01-iron-cross", folder=LESSONS):
    with servers.serve("--lessons", folder, "--preheat", name, "--students", CLASS) as server:
        server.wait_for("Preheated")
        served, seconds, memory = asyncio.run(hold_class(server, name))
        gone = time.perf_counter()
        while server.kernels() and time.perf_counter() - gone < 60:
            time.sleep(0.5)
        left, waited = len(server.kernels()), time.perf_counter() - gone
    job = "Thirty visitors to a preheated lesson"
    yield Result(job, f"{served} served in {seconds:.1f} s", "all served", served == CLASS)
    yield Result(f"{job}: memory", f"{memory / 1000:.2f} GB", "under 2.5 GB", memory < 2500)
    yield Result(
        f"{job}: kernels left when they go",
        f"{left} after {waited:.0f} s",
        "none after a minute",
        left == 0,
    )


def a_busy_class():
    """Thirty pages stay open, on each game's lesson in turn."""
    with (
        servers.serve() as server,
        sync_playwright() as playwright,
        WatchedPages(chromium.launch(playwright)) as pages,
    ):
        for name in islice(cycle(GAME_LESSONS), CLASS):
            open_lesson(page := pages.open(), server.lesson(name))
            use_all_but_the_lab(page)
            assert page.locator(".kt-coach").count(), f"The coach wasn't used in {name}."
            use_the_lab(page)
        assert len(server.kernels()) == CLASS
        memory = megabytes(server.family())
    job = "Thirty lessons that have each used the coach and a lab, with their server"
    yield Result(job, f"{memory / 1000:.2f} GB", "at most 1.73 GB", memory <= 1730)


def measure() -> Iterator[Result]:
    yield from opening_lessons()
    yield from a_class()
    yield from a_busy_class()
