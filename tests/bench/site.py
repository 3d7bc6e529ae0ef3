"""A lesson on the static site, beside the same lesson under Voilà and a bare start of Pyodide."""

import atexit
import contextlib
import shutil
import tempfile
import threading
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from tests import servers, sites
from tests.bench.paint import slowest_twentieth
from tests.bench.result import Result
from tests.bench.serving import FIRST_CLICK, GAME_LESSONS, beside, first_clicks
from tests.browser import chromium
from tests.browser.pages import WatchedPages, open_lesson, open_stage, wait_for_python
from tests.browser.phone import PHONE
from widgets.hosts.site import python as runtime
from widgets.hosts.site.python import unpack

ROUNDS = 2
BYTES_A_SECOND = 10e6 / 8
SLOW_LESSON = "01-iron-cross"
WEIGHED = "00-basics", "02-slot-machine", "13-more-games"
"""The largest pages, and one that needs the recipes."""
PAINTED = GAME_LESSONS[::2]
BARE_PAGE = """<body><script>
const worker = new Worker("worker.js", { type: "module" });
worker.onmessage = () => (document.body.dataset.python = "ready");
</script>"""
BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs";
postMessage((await loadPyodide()).runPython("1"));"""
# The moment is noted as it happens, since a first click may be answered later.
NOTE_READY = """window.ready = new Promise((done) => {
    const note = () => document.body?.dataset.python === "ready" && done(performance.now() / 1000);
    const changes = { subtree: true, attributeFilter: ["data-python"] };
    new MutationObserver(note).observe(document, changes);
})"""
READY = "window.ready"


class SlowHost(sites.Host):
    """All its connections share one slow line."""

    line = threading.Lock()

    def pace(self, size):
        with self.line:
            time.sleep(size / BYTES_A_SECOND)


@contextlib.contextmanager
def a_quarter_of_the_cpu():
    """Pause our browser's pages for 30 ms in every 40. Its own throttle would spare the worker."""
    family, done = psutil.Process().children(recursive=True), threading.Event()
    pages = [process for process in family if "--type=renderer" in " ".join(process.cmdline())]

    def throttle():
        while not done.is_set():
            for signal, seconds in (psutil.Process.suspend, 0.03), (psutil.Process.resume, 0.01):
                for process in pages:
                    with contextlib.suppress(psutil.NoSuchProcess):
                        signal(process)
                time.sleep(seconds)

    (thread := threading.Thread(target=throttle)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def visit(browser, url, *waits):
    """A newcomer's seconds to each of these."""
    with WatchedPages(browser) as pages:
        page = pages.open()
        page.add_init_script(NOTE_READY)
        page.goto(url, wait_until="commit")
        return [page.evaluate(wait) for wait in waits]


def downloads(browser, host, name):
    """The bytes that make a page readable, and those that bring Python but for NumPy."""
    with WatchedPages(browser) as pages:
        page, host.sent = pages.open(viewport=PHONE, service_workers="block"), []
        host.hold("/worker.js")
        open_lesson(page, host.lesson(name))
        page.wait_for_selector(".kt-body:visible")
        readable = sum(size for _, size in host.sent)
        host.release()
        wait_for_python(page)
        return readable, sum(size for file, size in host.sent if "numpy" not in file)


def painting(browser, url):
    with WatchedPages(browser) as pages:
        page = pages.open(service_workers="block")
        open_lesson(page, url + "#watch")
        page.wait_for_selector(".kt-count")
        if url.endswith(".html"):
            wait_for_python(page)  # or it would time the pages that were rendered ahead
        open_stage(page, "Watch")
        steps = int(page.get_by_role("slider").get_attribute("max")) - 1
        return slowest_twentieth(page, steps)


def worst(job, pairs, other, most, unit="s"):
    ratios = {title: ours / theirs for title, (ours, theirs) in pairs.items()}
    title = max(ratios, key=ratios.get)
    over = [f"{title} ({ratio:.2f}×)" for title, ratio in ratios.items() if ratio > most]
    ours, theirs = (f"{taken:.3g} {unit}" for taken in pairs[title])
    return Result(
        f"Static site: {job}",
        f"{min(ratios.values()):.2f}× to {ratios[title]:.2f}× {other} "
        f"({title}: {ours} against {theirs})" + (f"; over in {', '.join(over)}" if over else ""),
        f"at most {most:.2f}×",
        not over,
    )


def lessons(browser, host, server, under_voila):
    clicks, starts = {}, {}
    for lesson, own, bare in beside(
        lambda: visit(browser, f"{host.url}bare/", READY),
        lambda name: visit(browser, host.lesson(name), FIRST_CLICK, READY),
        ROUNDS,
    ):
        click, ready = map(min, zip(*own, strict=True))
        starts[lesson.title] = ready, min(bare)[0]
        if not lesson.needs_code:
            clicks[lesson.title] = click, under_voila[lesson.title][0]
    paints = {
        name: [painting(browser, place.lesson(name)) for place in (host, server)]
        for name in PAINTED
    }
    sizes = [downloads(browser, host, name) for name in WEIGHED]
    yield worst("first answered click, on pages that aren't about code", clicks, "Voilà", 1 / 3)
    yield worst("click to paint, 95th percentile", paints, "Voilà", 1.5, "ms")
    yield worst("Python ready", starts, "a bare Pyodide", 1.3)
    readable, python = map(max, zip(*sizes, strict=True))
    job = "Static site: the most that a page downloads"
    yield Result(f"{job} to be read", f"{readable / 1e3:.0f} KB", "150 KB", readable <= 150e3)
    yield Result(f"{job} before NumPy", f"{python / 1e6:.2f} MB", "8 MB", python <= 8e6)


def throttled(browser, folder):
    with SlowHost(folder) as host, WatchedPages(browser) as pages:
        page = pages.open(viewport=PHONE)
        page.add_init_script(NOTE_READY)
        page.goto(f"{host.url}bare/worker.js")  # which starts the process that will be throttled
        with a_quarter_of_the_cpu():
            page.goto(host.lesson(SLOW_LESSON), wait_until="commit")
            click, ready = page.evaluate(FIRST_CLICK), page.evaluate(READY)
    measured = f"first answered click at {click:.1f} s, Python ready at {ready:.1f} s"
    yield Result("Static site at 10 Mbit/s and a quarter of the CPU", measured, "none", True)


@cache
def stock_site():
    """Built once for a run, with a page that only starts Pyodide at `bare/`."""
    temporary = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, temporary)
    folder = sites.built(Path(temporary, "site"))
    bare = unpack(runtime.PYODIDE.archive(print), folder / "bare")
    (bare / "index.html").write_text(BARE_PAGE)
    (bare / "worker.js").write_text(BARE_WORKER)
    return folder


def measure() -> Iterator[Result]:
    under_voila = first_clicks()
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        with sites.Host(stock_site()) as host, servers.serve() as server:
            yield from lessons(browser, host, server, under_voila)
        yield from throttled(browser, stock_site())
