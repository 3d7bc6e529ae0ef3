"""The trainer on the static site: how long a learner waits for the next position."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import sync_playwright

from tests import sites
from tests.bench.result import Result
from tests.bench.site import stock_site
from tests.browser import chromium
from tests.browser.pages import WatchedPages, open_lesson
from tests.browser.phone import PHONE

GAMES = "iron-cross", "bingo", "pick-a-partner", "anaconda"
POSITIONS, SECONDS_TO_READ = 5, 2.5
ANSWER, NEXT = ".kt-quiz button[data-action=answer], .kt-quiz [role=button]", "[data-action=next]"
WAIT = """async ([tapped, awaited]) => {
    const started = performance.now();
    document.querySelector(tapped).dispatchEvent(new MouseEvent("click", { bubbles: true }));
    while (!document.querySelector(awaited)) await new Promise(requestAnimationFrame);
    return (performance.now() - started) / 1000;
}"""


def waits(page, address) -> tuple[float, list[float], list[float]]:
    """The seconds to the first position, to each verdict, and to each next position."""
    open_lesson(page, address)
    page.wait_for_selector(ANSWER)
    first, verdicts, nexts = page.evaluate("performance.now() / 1000"), [], []
    for _ in range(POSITIONS):
        for times, taps in (verdicts, [ANSWER, NEXT]), (nexts, [NEXT, ANSWER]):
            page.wait_for_timeout(1000 * SECONDS_TO_READ)
            times.append(page.evaluate(WAIT, taps))
    return first, verdicts, nexts


def measure() -> Iterator[Result]:
    with sync_playwright() as playwright, sites.Host(stock_site()) as host:
        browser = chromium.launch(playwright)
        for slug in GAMES:
            with WatchedPages(browser) as pages:
                address = f"{host.lesson('18-trainer')}#recipe=1.{slug}"
                first, verdicts, nexts = waits(pages.open(viewport=PHONE), address)
            measured = (
                f"median {median(nexts):.2f} s, slowest {max(nexts):.2f} s; "
                f"slowest verdict {max(verdicts):.2f} s; first position at {first:.1f} s"
            )
            yield Result(f"Static site: the next position, {slug}", measured, "1 s", max(nexts) < 1)
