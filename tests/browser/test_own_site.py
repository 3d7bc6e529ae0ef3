"""A teacher's own notebooks as a static site, and that site's next build."""

import re
import shutil

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from playwright.sync_api import expect

from tests import sites
from tests.browser.pages import open_lesson, wait_for_python, wait_until_saved
from tests.browser.screens import button, part
from tests.sample_lessons import BUTTON, CODE_TALK
from tests.servers import write_notebook

NAME = "1 Zoë's #1"
ADDRESS = "1%20Zo%C3%AB%27s%20%231"
GAME = """
import kit
class Ours(kit.IronCross):
    pass
"""
STUCK = """
def stuck(view):
    import bisect, colorsys, encodings.koi8_r
    return sum(range(10**15))
widgets.Arena(kit.IronCross(), {"Stuck": stuck})
"""


def write_lessons(folder, edition):
    saved = new_output("display_data", {"text/html": "<p>A saved chart</p>"})
    write_notebook(
        folder / f"{NAME}.ipynb",
        new_markdown_cell(f"# Odds & <ends>\n\n## Watch\n\nEdition {edition}: $\\frac{{1}}{{3}}$"),
        new_code_cell("import kit, ours, widgets\nwidgets.Walkthrough(ours.Ours(), seed=1)"),
        new_markdown_cell("The answer is four.", metadata=CODE_TALK),
        new_markdown_cell("## Luck"),
        new_code_cell(
            "import random\nwidgets.PlayTable(kit.IronCross(), seed=random.getrandbits(60))"
        ),
        new_markdown_cell("## Stuck"),
        new_code_cell(STUCK),
    )
    write_notebook(
        folder / "charts.ipynb",
        new_markdown_cell("![far](https://example.org/far.png)"),
        new_code_cell("import matplotlib.pyplot as plt\nplt.plot([1])", outputs=[saved]),
        new_code_cell(BUTTON),
    )
    (folder / "ours.py").write_text(f"{GAME}# edition {edition}")
    (folder / "marks.csv").write_text("Ann,A+")


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    """Two editions' folders, and what the first build said."""
    root = tmp_path_factory.mktemp("own")
    (lessons := root / "mes leçons").mkdir()
    write_lessons(lessons, 1)
    run = sites.build(root / "first", "--lessons", lessons)
    assert run.returncode == 0, run.stderr
    write_lessons(lessons, 2)
    second = shutil.copytree(root / "first", root / "second")
    return root / "first", sites.built(second, "--lessons", lessons), run.stdout


@pytest.fixture
def host(builds):
    with sites.Host(builds[0]) as host:
        yield host


def test_the_build_says_what_a_browser_cant_do_and_what_it_publishes(builds):
    folder, _, said = builds
    assert "charts.ipynb uses matplotlib and ipywidgets" in said
    assert "won't show https://example.org/far.png" in said
    assert "The lessons open ours.py, so" in said
    charts = (folder / "charts.html").read_text("utf-8")
    assert "A saved chart" in charts and "runs only in a notebook" in charts
    assert "The answer is four" not in (folder / f"{NAME}.html").read_text("utf-8")


def test_a_tap_on_a_random_deal_is_not_made_on_another(page, host):
    host.held = sites.PYTHON
    open_lesson(page, host.lesson(ADDRESS) + "#luck")
    table = part(page, "Play Iron Cross")
    button(table, "Row").last.click()
    host.release()
    wait_for_python(page)
    expect(table.get_by_role("alert")).to_contain_text("choose again")
    expect(table.locator(".kt-sentence")).to_contain_text("Your turn")


def test_code_that_never_ends_can_be_stopped_and_nothing_is_lost(new_page, host):
    page = new_page(service_workers="block")
    open_lesson(page, host.lesson(ADDRESS))
    expect(page.locator("math mfrac")).to_be_visible()
    watch = page.locator(".kt").first
    button(watch, "Next").click()
    page.get_by_role("link", name="Stuck", exact=True).click()
    button(page, "Run the tournament").click()
    button(page.locator(".toast"), "Stop").click()
    expect(part(page, "Iron Cross tournament")).not_to_have_attribute("aria-busy", "true")
    assert host.has_sent("rest.bin")
    page.go_back()
    watch.get_by_role("slider").press("ArrowRight")
    expect(watch.locator(".kt-count")).to_contain_text("Step 3 of")


def test_a_new_build_replaces_the_old_one_whole_and_keeps_the_progress(page, host, builds):
    open_lesson(page, host.lesson(ADDRESS))
    watch = page.locator(".kt").first
    button(watch, "Next").click()
    wait_until_saved(page)

    host.folder, host.broken = builds[1], "charts.html"
    page.reload()
    expect(page.get_by_text("An update didn’t download")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Edition 1")).to_be_visible()
    expect(page.get_by_text("An update didn’t download")).to_be_visible()

    host.broken, host.sent = None, []
    button(page, "Try again").click()
    expect(page.get_by_text("There is a new version")).to_be_visible()
    assert not host.has_sent("wasm|numpy|kit"), "only what has changed"
    host.broken = ""
    page.get_by_role("link", name="Luck", exact=True).click()
    button(part(page, "Play Iron Cross"), "Hint").click()  # the old page still has its own files
    expect(page.get_by_text("Hint:").first).to_be_visible()
    page.go_back()
    button(page, "Reload").click()
    expect(page.get_by_text("Edition 2")).to_be_visible()
    expect(watch.locator(".kt-count")).to_contain_text("Step 2 of")


def test_a_page_whose_files_have_gone_offers_a_reload(new_page, host, builds):
    page, host.held = new_page(service_workers="block"), "own.bin"
    open_lesson(page, host.lesson(ADDRESS))
    expect(page.locator("#arrival")).to_have_attribute("value", re.compile("[1-9]"))
    host.folder = builds[1]
    host.release()
    button(page.locator(".toast", has_text="have been updated"), "Reload").click()
    expect(page.get_by_text("Edition 2")).to_be_visible()
