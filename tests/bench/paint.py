"""Click to paint under Voilà, beside a bare redraw of the same SVG in `ipywidgets.HTML`."""

import tempfile
from pathlib import Path
from statistics import quantiles

from nbformat.v4 import new_code_cell
from playwright.sync_api import sync_playwright

import kit
from tests import servers
from tests.bench.result import Result
from tests.browser import chromium
from tests.browser.pages import WatchedPages, open_lesson
from tests.browser.screens import settle

CLICKS = 120
# Thirty cards, drawn in advance: the cost of the trip to the kernel and the paint, and no more.
BARE = """
import itertools, ipywidgets, kit, widgets.draw
plays = (kit.RedAndBlack().start(6, seed).finish(kit.BOTS["reckless"]) for seed in (1, 2))
pictures = itertools.cycle([str(widgets.draw.table(play.steps[-1])) for play in plays])
table = ipywidgets.HTML(next(pictures), layout={"width": "810px"})
button = ipywidgets.Button(description="Next")
button.on_click(lambda _: setattr(table, "value", next(pictures)))
ipywidgets.VBox([button, table])
"""
# From the click to the first task after the frame that shows its result.
TIMED_CLICK = """(name) => new Promise((done) => {
  const button = [...document.querySelectorAll("button")].find((it) => it.textContent === name);
  const watched = document.querySelector(".kt-count, .widget-html-content");
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
  });
  watcher.observe(watched, { childList: true, characterData: true, subtree: true });
  const start = performance.now();
  button.click();
})"""


def slowest_twentieth(page, steps=CLICKS):
    """The 95th percentile in milliseconds, stepping to and fro through a hand."""
    moves = ["Next"] * steps + ["Back"] * steps
    times = []
    for click in range(CLICKS):
        page.wait_for_timeout(20 + click % 17)  # so that clicks fall all over the frame
        times.append(page.evaluate(TIMED_CLICK, moves[click % len(moves)]))
    return quantiles(times, n=20)[-1]


def measure():
    with tempfile.TemporaryDirectory() as folder:
        servers.write_notebook(Path(folder, "bare.ipynb"), new_code_cell(BARE))
        for slug, game in kit.GAMES.items():
            cell = f"import kit, widgets\nwidgets.Walkthrough(kit.{game.__name__}(), players=6)"
            servers.write_notebook(Path(folder, f"{slug}.ipynb"), new_code_cell(cell))
        with (
            servers.serve("--lessons", folder) as server,
            sync_playwright() as playwright,
            WatchedPages(chromium.launch(playwright)) as pages,
        ):
            page = pages.open()
            bare, off, on = {}, {}, {}
            for slug in kit.GAMES:
                # The machine's speed drifts, so each game gets a yardstick of its own.
                open_lesson(page, server.lesson("bare"))
                page.wait_for_selector(".kt-table")
                bare[slug] = slowest_twentieth(page)
                open_lesson(page, server.lesson(slug))
                page.get_by_text("View, odds and a new deal").click()
                steps = int(page.get_by_role("slider").get_attribute("max")) - 1
                for times in off, on:
                    page.get_by_role("checkbox", name="Odds").set_checked(times is on)
                    page.get_by_role("slider").fill("1")
                    settle(page)
                    times[slug] = slowest_twentieth(page, steps)
    for state, times, most in ("off", off, 1.5), ("on", on, 5):
        ratio, worst = max((times[slug] / bare[slug], slug) for slug in times)
        yield Result(
            f"Click to paint, 95th percentile, odds {state}, slowest game ({worst})",
            f"{times[worst]:.0f} ms, {ratio:.2f}× a bare redraw ({bare[worst]:.0f} ms)",
            f"{most}×",
            ratio <= most,
        )
