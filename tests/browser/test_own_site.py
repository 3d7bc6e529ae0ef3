"""A teacher's own notebooks, served and as a static site, and that site's next build."""

import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from playwright.sync_api import expect

from tests import servers, sites
from tests.browser import phone
from tests.browser.pages import open_lesson, open_stage, wait_for_python, wait_until_saved
from tests.browser.screens import button, part
from tests.own_games import write_games
from tests.sample_lessons import BUTTON, CODE_TALK
from tests.servers import write_notebook
from tests.teachers_notebooks import write_teachers_notebooks
from widgets.hosts.lessons import LESSONS, lessons_in
from widgets.hosts.site.distribution import wheel
from widgets.screens.game_links import RECIPE_LESSON

NAME = "1 Zoë's #1"
ADDRESS = "1%20Zo%C3%AB%27s%20%231"
UPDATED = "These lessons have been updated"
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
NOTE_LONG_TIMER = """window.setTimeout = new Proxy(setTimeout, {
    apply(set, _, [act, wait, ...more]) {
        if (wait === 5000) window.afterFiveSeconds = act;
        return set(act, wait, ...more);
    },
})"""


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
        new_markdown_cell("## Play"),
        new_code_cell("widgets.PlayTable(kit.IronCross(), seed=1)"),
        new_markdown_cell("## New deal"),
        new_code_cell(f"widgets.PlayTable(kit.IronCross(), seed={edition + 1})"),
        new_markdown_cell("## Stuck"),
        new_code_cell(STUCK),
    )
    write_notebook(
        folder / "charts.ipynb",
        new_markdown_cell("![far](https://example.org/far.png)"),
        new_code_cell("import matplotlib.pyplot as plt\nplt.plot([1])", outputs=[saved]),
        new_code_cell(BUTTON),
        new_code_cell("from kit.games.recipes.only_here import WORDS\nprint(WORDS)"),
    )
    (folder / "ours.py").write_text(f"{GAME}# edition {edition}")
    (folder / "marks.csv").write_text("Ann,A+")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The wheel that a site offers, installed, with one more module by which to know it."""
    root, (name, content) = tmp_path_factory.mktemp("wheel"), wheel()
    (root / name).write_bytes(content)
    folder = root / "déjà installé"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-index"]
    subprocess.run([*pip, "--target", folder, root / name], check=True)
    # It is in a late pack, so the builds share what is cached for the stock site's early one.
    (folder / "kit/games/recipes/only_here.py").write_text("WORDS = 'From the wheel'")
    return folder


@pytest.fixture(scope="module")
def builds(tmp_path_factory, installed):
    """Two editions' folders, as that wheel's command builds them, and what the first build said."""
    root = tmp_path_factory.mktemp("own")
    (lessons := root / "mes leçons").mkdir()
    write_lessons(lessons, 1)
    write_teachers_notebooks(lessons)
    write_games(lessons)
    shutil.copy(LESSONS / RECIPE_LESSON, lessons)
    env = os.environ | {"PYTHONPATH": str(installed)}
    how = {"command": installed / "bin/kitchen-table", "cwd": root, "env": env}
    run = sites.build(root / "first", "--lessons", lessons, **how)
    assert run.returncode == 0, run.stderr
    (lessons := root / "second edition").mkdir()  # with only what the tests of updates open
    write_lessons(lessons, 2)
    second = shutil.copytree(root / "first", root / "second")
    return root / "first", sites.built(second, "--lessons", lessons, **how), run.stdout


@pytest.fixture
def host(builds):
    with sites.Host(builds[0]) as host:
        yield host


def test_the_wheel_that_visitors_get_installs_and_builds_a_site(installed, builds):
    assert len(lessons_in(installed / "widgets/lessons")) == len(lessons_in(LESSONS))
    assert "<pre>From the wheel" in (builds[0] / "charts.html").read_text("utf-8")
    with zipfile.ZipFile(*builds[0].glob("*.whl")) as again:
        assert "widgets/hosts/site/static/worker.js" in again.namelist()


def test_the_build_says_what_a_browser_cant_do_and_what_it_publishes(builds):
    folder, _, said = builds
    assert "charts.ipynb uses matplotlib and ipywidgets" in said
    assert "won't show https://example.org/far.png" in said
    assert "won't show attachment:lost.png" in said
    assert "The essay in 01-quiz.ipynb has code with no saved output" in said
    named = (
        "courtyard.py, drawn.png, helper.py, more/table.png, my table.png, ours.py, page.html, "
        "porch.toml, sheet#1.pdf and table.png"
    )
    assert f"The lessons use {named}, so" in said
    assert not {"key.pdf", "unnamed.png", "secret.txt"} & {file.name for file in folder.rglob("*")}
    charts = (folder / "charts.html").read_text("utf-8")
    assert "A saved chart" in charts and "runs only in a notebook" in charts
    assert "The answer is four" not in (folder / f"{NAME}.html").read_text("utf-8")


@pytest.fixture(scope="module", params=["served", "on Binder", "static"])
def home(request, builds):
    """The landing page of the teacher's notebooks."""
    lessons = builds[0].with_name("mes leçons")
    if request.param == "static":
        with sites.Host(builds[0]) as host:
            host.hold(sites.PYTHON)
            yield host.url
    elif request.param == "served":
        with servers.serve("--lessons", lessons) as server:
            yield server.url
    else:
        root = shutil.copytree(lessons, lessons.with_name("home") / "lessons").parent
        options = "--no-browser", "--ip=127.0.0.1", "--port=0", "--allow-root"
        where = {"cwd": root, "env": {"JUPYTER_CONFIG_PATH": str(servers.ROOT / "binder")}}
        with servers.Server(servers.SCRIPTS / "jupyter-server", *options, **where) as server:
            yield f"{server.url}kitchen-table/?token={servers.TOKEN}"


def test_a_folders_python_game_has_its_lesson_on_the_site(new_page, host):
    page = new_page()
    page.goto(host.url)
    expect(page.locator("#our-games h4")).to_have_text(["Courtyard", "Porch"])
    page.get_by_role("link", name="Courtyard", exact=True).click()
    expect(part(page, "Learn Courtyard").locator(".kt-level")).to_be_visible()


def test_a_recipe_has_its_lesson_beside_the_teachers(new_page, home):
    page = new_page()
    page.goto(home)
    page.get_by_text("more games").click()
    address = page.get_by_role("link", name="Razz", exact=True).evaluate("(link) => link.href")
    assert address.endswith("#recipe=1.razz")
    if ".ipynb" in address:  # the static site's Python is held back
        page.goto(address)
        expect(page.locator("h1")).to_have_text("Razz")


def open_quiz(new_page, home, title="A fair quiz"):
    page = new_page(viewport=phone.PHONE)
    page.goto(home)
    page.get_by_role("link", name=title, exact=True).click()
    page.wait_for_selector("body[data-state=ready]")
    return page


def width_of(picture):
    return picture.evaluate("(image) => image.decode().then(() => image.naturalWidth)")


def check_the_essay(page):
    """It is a page of its own, made from saved outputs."""
    lesson = page.url.partition("#")[0]
    expect(page.locator("#lesson")).not_to_contain_text(re.compile("Long ago|Unseen|How many"))
    page.get_by_role("link", name="Read", exact=True).click()
    expect(page.get_by_role("heading")).to_have_text(["A fair quiz", "Long ago¶", "Later¶"])
    assert [width_of(page.get_by_alt_text(name)) for name in ("drawn", "A plot")] == [27, 28]
    assert not re.search("The secret|A warning|The key|Pictures", page.inner_html("main"))
    expect(page.get_by_text("raise KeyError")).to_be_visible()
    for folded, summary in {
        "kit.Question": "Show the code",
        "It is <4>.": "Show the answer",
    }.items():
        expect(page.get_by_text(folded)).to_be_hidden()
        page.get_by_text(summary).click()
        expect(page.get_by_text(folded)).to_be_visible()

    expect(page.get_by_role("link", name="down")).to_have_attribute("href", "#Later")
    onward = page.get_by_role("link", name="the next").evaluate("(link) => link.href")
    back = page.get_by_role("link", name="a stage").evaluate("(link) => link.href")
    assert (back, onward) == (f"{lesson}#Formulas", lesson.replace("01-quiz", "02-quiz"))


def test_a_notebooks_title_pictures_links_formulas_and_outputs_are_as_in_jupyterlab(new_page, home):
    page = open_quiz(new_page, home)
    expect(page.get_by_role("heading", level=1)).to_have_text("A fair quiz")
    expect(page.locator("#rail a")).to_have_text(["Start", "Pictures", "Formulas", "Outputs"])
    expect(page.get_by_text("# a comment")).to_be_visible()
    page.get_by_role("link", name="Next: Pictures").click()
    names = "plain", "spaced", "inside", "pasted", "tagged"
    assert [width_of(page.get_by_alt_text(name)) for name in names] == [21, 22, 23, 24, 25]
    sheet = page.get_by_role("link", name="The sheet")
    assert sheet.get_attribute("href").endswith("#page=2")
    fetched = sheet.evaluate("(link) => fetch(link.href).then((answer) => answer.text())")
    assert fetched == "This is sheet#1.pdf"

    page.get_by_role("link", name="why").click()
    expect(page.locator("#rail [aria-current]")).to_have_text("Outputs")
    expect(page.get_by_role("heading", name="Why it wörks?")).to_be_in_viewport()
    open_stage(page, "Formulas")
    expect(page.locator("mtd")).to_have_text(["10x", "=", "Mean[X]", "y", "<", "200"])
    expect(page.get_by_role("cell")).to_have_text(["P(A|B)", "$5", "$10"])
    page.locator("#rail a").last.click()
    outputs = page.locator("[data-stage=outputs]")
    expect(outputs).to_contain_text("They ran: 3 4 5 6")
    expect(outputs.locator("strong")).to_have_text("Bold")
    expect(outputs.locator("mfrac, mjx-mfrac").first).to_be_visible()
    assert width_of(outputs.locator("img")) == 26
    page.goto(page.url.partition("#")[0] + "#Formulas")  # as the essay's link has it
    expect(page.locator("#rail [aria-current]")).to_have_text("Formulas")
    check_the_essay(page)


@pytest.mark.parametrize("home", ["served", "static"], indirect=True)  # JupyterLab refuses one
def test_a_notebook_with_a_byte_order_mark_and_a_namesake_opens(new_page, home):
    expect(open_quiz(new_page, home, "Marked").get_by_text("It opens.")).to_be_visible()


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
    page = new_page()
    page.add_init_script(NOTE_LONG_TIMER)
    open_lesson(page, host.lesson(ADDRESS))
    expect(page.locator("math mfrac")).to_be_visible()
    watch = page.locator(".kt").first
    button(watch, "Next").click()
    page.get_by_role("link", name="Stuck", exact=True).click()
    button(page, "Run the tournament").click()
    servers.wait_until(lambda: host.has_sent("rest.bin"))  # which only that code imports
    page.evaluate("afterFiveSeconds()")
    button(page.locator(".toast"), "Stop").click()
    expect(part(page, "Iron Cross tournament")).not_to_have_attribute("aria-busy", "true")
    page.go_back()
    watch.get_by_role("slider").press("ArrowRight")
    expect(watch.locator(".kt-count")).to_contain_text("Step 3 of")

    # A tap that waits behind it outlasts a reload, which doesn't start that code again.
    page.go_forward()
    button(page, "Run the tournament").click()
    page.go_back()
    button(watch, "Next").click()
    page.reload()
    expect(watch.locator(".kt-count")).to_contain_text("Step 4 of")
    expect(page.locator(".toast")).to_have_count(0)


def test_a_new_build_replaces_the_old_one_whole_and_keeps_the_progress(new_device, host, builds):
    page = new_device()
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
    expect(page.get_by_text(UPDATED)).to_be_visible()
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
    page, host.held = new_page(), "own.bin"
    open_lesson(page, host.lesson(ADDRESS))
    expect(page.locator("#arrival")).to_have_attribute("value", re.compile("[1-9]"))
    host.folder = builds[1]
    host.release()
    button(page.locator(".toast", has_text=UPDATED), "Reload").click()
    expect(page.get_by_text("Edition 2")).to_be_visible()


@pytest.mark.parametrize("cut_off", ["worker.js", "own.bin"])
def test_taps_outlast_a_lost_signal_and_a_new_build(new_page, host, builds, cut_off):
    page, host.broken = new_page(viewport=phone.PHONE), cut_off
    open_lesson(page, host.lesson(ADDRESS))
    stage = page.locator(".stage:not([hidden])")
    button(stage, "Next").click()
    for name in "New deal", "Play":
        page.get_by_role("link", name=name, exact=True).click()
        expect(page.locator("#rail [aria-current]")).to_have_text(name)
        button(stage, "Row").last.click()
    expect(page.get_by_text("Check your signal")).to_be_visible()

    host.folder, host.broken = builds[1], None
    button(page, "Try again").click()
    expect(page.locator(".toast")).to_have_text([re.compile(UPDATED)])
    button(page, "Reload").click()
    expect(stage.locator(".kt-sentence")).to_contain_text("You end the hand")
    open_stage(page, "New deal")
    expect(stage.get_by_role("alert")).to_contain_text("choose again")
    expect(stage.locator(".kt-sentence")).to_contain_text("Your turn")
    open_stage(page, "Watch")
    expect(page.get_by_text("Edition 2")).to_be_visible()
    expect(stage.locator(".kt-count")).to_contain_text("Step 2 of")
    if cut_off == "own.bin":  # by now the two are alike
        page.reload()
        wait_for_python(page)
        expect(stage.locator(".kt-count")).to_contain_text("Step 2 of")


@pytest.mark.parametrize("service_workers", ["allow", "block"])
def test_a_first_visits_page_that_is_left_open_offers_the_new_build(
    new_device, host, builds, service_workers
):
    page = new_device(service_workers=service_workers)
    page.clock.install()
    open_lesson(page, host.lesson(ADDRESS))
    (wait_until_saved if service_workers == "allow" else wait_for_python)(page)
    expect(page.locator(".toast")).to_have_count(0)
    host.folder = builds[1]
    page.clock.fast_forward("01:00")
    button(page.locator(".toast", has_text=UPDATED), "Reload").click()
    expect(page.get_by_text("Edition 2")).to_be_visible()


def test_a_browser_that_cant_save_its_tables_says_so(new_page, host):
    page = new_page()
    page.goto(host.url)
    page.evaluate("""() => new Promise((done) => {
        indexedDB.open("kitchen-table", 99).onsuccess = done;  // which ours then can't open
    }).then(({ target }) => target.result.close())""")
    open_lesson(page, host.lesson(ADDRESS))
    button(page.locator(".kt").first, "Next").click()
    expect(page.locator(".toast")).to_contain_text("can’t save these tables")
