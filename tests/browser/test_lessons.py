"""Every lesson, clicked through under real Voilà, and one under JupyterLab."""

import re
import shutil

import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

import kit
from kit.teaching.chapters import CHAPTERS
from tests import servers
from tests.browser import phone
from tests.browser.pages import (
    SLOW_TO_LOAD,
    make_first_choice,
    open_lesson,
    open_stage,
    run_all_cells,
    scrolls_sideways,
    serious_violations,
)
from tests.browser.screens import button, part, settle
from widgets.hosts.lessons import LESSONS, lessons_in

NAMES = {lesson.slug: lesson.path.stem for lesson in lessons_in(LESSONS)}
GAMES = [slug for slug in kit.GAMES if slug in NAMES]
CONTROLS = ".kt-choice, .kt-main, [role=button]"
STAGES = ["Learn", "Watch", "Practise", "Play", "Test", "Lab"]


def watch_a_hand(page, title):
    watch = part(page, f"Watch a hand of {title}")
    count, sentence = watch.locator(".kt-count"), watch.locator(".kt-sentence")
    first = sentence.text_content()
    button(watch, "Next").click()
    expect(count).to_contain_text("Step 2 of")
    expect(sentence).not_to_have_text(first)
    page.keyboard.press("ArrowRight")
    expect(count).to_contain_text("Step 3 of")
    button(watch, "Back").click()
    expect(count).to_contain_text("Step 2 of")
    return watch


def play_and_review_a_hand(page, title):
    table = part(page, f"Play {title}")
    button(table, "Hint").click()
    button(table, "Show the answer").press("Enter")
    expect(table.get_by_text("Coach:")).to_be_visible()
    for _ in range(40):
        if button(table, "Review my choices").count():
            break
        table.locator("button.kt-choice, [role=button].kt-choice").first.click()
        settle(page)
    expect(table.locator(".kt-sentence")).to_contain_text("You end the hand")
    button(table, "Review my choices").click()
    expect(table.locator(".kt-sentence")).to_have_text(
        re.compile("You chose|was a mistake|was sound")
    )
    button(table, "From here Try again").click()
    expect(table.locator(".kt-sentence")).to_contain_text("Your turn")
    button(table, "Undo").click()
    expect(table.locator(".kt-sentence")).to_contain_text("You end the hand")


@pytest.mark.parametrize("slug", GAMES)
def test_a_games_lesson(page, served, slug):
    title = kit.GAMES[slug].title
    page.goto(served.url)
    page.get_by_role("link", name=title, exact=True).click()
    expect(page.locator(".kt-level")).to_be_in_viewport(ratio=1, timeout=120_000)
    expect(page.locator("#rail a")).to_have_text(STAGES)
    make_first_choice(page)

    page.get_by_role("link", name="Next: Watch").click()
    watch = watch_a_hand(page, title)
    watch.get_by_text("View, odds and a new deal").click()
    watch.get_by_role("checkbox", name="Odds").check()
    watch.get_by_role("slider").fill("8")
    expect(watch.locator(".kt-count")).to_contain_text("Step 8 of")
    assert watch.locator(".kt-stage").bounding_box()["height"] < page.viewport_size["height"]
    button(watch, "New deal").click()
    expect(watch.locator(".kt-count")).to_contain_text("Step 1 of")
    button(watch, "Autoplay").click()
    expect(watch.locator(".kt-count")).to_contain_text("Step 2 of")
    watch.get_by_label("Special cases").select_option(index=1)
    expect(watch.locator(".kt-aside")).to_be_visible()

    open_stage(page, "Play")
    play_and_review_a_hand(page, title)
    expect(page.get_by_text("How it works")).to_have_count(0)
    assert page.locator(".kt-notice:not(:empty)").count() == 0
    assert serious_violations(page) == []


@pytest.mark.parametrize("slug", NAMES)
def test_a_lesson_on_a_phone_in_the_dark(new_page, served, slug):
    page = new_page(viewport=phone.PHONE, color_scheme="dark")
    open_lesson(page, served.lesson(NAMES[slug]))
    first = page.locator(".kt").first
    expect(first).to_be_in_viewport()
    settle(page)
    if slug == "deal-it-for-real":
        first.get_by_label("Names, going round").fill("Ann, Ben, Cleo")
        first.get_by_role("button", name="Add").click()
        settle(page)
    before = first.inner_html()
    first.locator(":is(button.kt-choice, [role=button], .kt-main):visible").first.click()
    settle(page)
    assert slug == "referee" or first.inner_html() != before

    for stage in page.locator("#rail a").all_text_contents() or [""]:
        if stage:
            open_stage(page, stage)
        if slug in GAMES:
            screen = page.locator(".stage:not([hidden]) .kt").first
            assert screen.bounding_box()["y"] + phone.IN_VIEW <= phone.PHONE["height"]
            essentials = ".kt-sentence", ".kt-picture, .kt-level-table, .kt-tries", CONTROLS
            assert phone.out_of_view(screen, essentials) == []
        page.evaluate("document.querySelectorAll('.kt details').forEach((it) => (it.open = true))")
        assert not scrolls_sideways(page)
        assert phone.small_text(page.locator("body")) == []
        for controls in page.locator("header, .kt, .way-on").locator("visible=true").all():
            assert phone.small_targets(controls) == []
        if slug not in [*GAMES[1:], *list(CHAPTERS)[1:]]:  # they are alike, and axe is slow
            assert serious_violations(page) == []
    assert page.locator(".kt-notice:not(:empty)").count() == 0


def test_a_lesson_in_jupyterlab(page, lab):
    page.add_init_script(SLOW_TO_LOAD)  # as on a busy machine
    page.goto(lab.notebook(NAMES["iron-cross"]))
    picture = page.get_by_role("img", name="Learn Iron Cross.")
    expect(picture).to_be_visible(timeout=120_000)  # before it runs
    run_all_cells(page)
    expect(page.locator(".kt")).not_to_have_count(0, timeout=120_000)
    expect(page.get_by_text("| Idle")).to_be_visible(timeout=120_000)
    page.get_by_role("tab", name=re.compile("Table of Contents")).click()
    contents = page.locator(".jp-TableOfContents")
    contents.get_by_text("Watch", exact=True).click()
    watch_a_hand(page, "Iron Cross")
    contents.get_by_text("Play", exact=True).click()
    play_and_review_a_hand(page, "Iron Cross")


def test_a_lesson_that_was_run_and_saved_reopens_as_pictures(page, lab):
    code = ["import ipywidgets, kit, widgets\nwidgets.Drills(kit.Bingo())", "ipywidgets.Tab()"]
    servers.write_notebook(lab.folder / "mine.ipynb", *map(new_code_cell, code))
    page.goto(lab.notebook("mine"))
    run_all_cells(page)
    question = page.locator(".kt-sentence").text_content()
    page.locator(".widget-tab").wait_for(state="attached")
    page.keyboard.press("Control+s")
    servers.wait_until(lambda: "<img" in (lab.folder / "mine.ipynb").read_text("utf-8"))

    shutil.copy(lab.folder / "mine.ipynb", lab.folder / "reopened.ipynb")  # so with a new kernel
    page.goto(lab.notebook("reopened"))
    picture = page.get_by_role("img", name="Drills: Bingo.")
    expect(picture).to_be_visible(timeout=120_000)
    assert picture.evaluate("(it) => it.decode().then(() => it.naturalWidth)") > 0
    expect(page.locator("figcaption")).to_contain_text(question)
    expect(page.get_by_text("to life, choose Run ▸ Run All Cells")).to_have_count(2)


def test_a_table_in_jupyterlab_takes_only_its_own_keys_and_says_when_python_restarts(page, lab):
    file = lab.folder / "keys.ipynb"
    code = "import kit, widgets\nwidgets.Walkthrough(kit.Bingo())"
    servers.write_notebook(file, new_code_cell(code), new_code_cell("widgets.HandRanks()"))
    page.goto(lab.notebook("keys"))
    run_all_cells(page)
    watch = part(page, "Watch a hand of Bingo")
    button(watch, "Next").click()
    for step, key in enumerate(["Enter", "Space", "ArrowRight"], 2):
        expect(watch.locator(".kt-count")).to_contain_text(f"Step {step} of")
        page.keyboard.press(key)
    expect(watch.locator(".kt-count")).to_contain_text("Step 5 of")
    page.keyboard.press("Control+s")
    servers.wait_until(lambda: "<img" in file.read_text("utf-8"), 60)  # before an autosave

    field = page.locator(".kt input[type=text]").last
    field.click()
    page.keyboard.press("Control+a")
    page.keyboard.type("Ad dd")
    expect(field).to_have_value("Ad dd")
    expect(page.locator(".jp-Cell")).to_have_count(2)

    page.get_by_role("menuitem", name="Kernel", exact=True).click()
    page.get_by_role("menu").get_by_text("Restart Kernel…", exact=True).click()
    page.get_by_role("dialog").locator(".jp-mod-accept").click()
    expect(watch.get_by_role("alert")).to_contain_text("Run All Cells")  # with no tap
    button(watch, "Next").click()
    expect(watch).not_to_have_attribute("aria-busy", "true")
    expect(watch.get_by_role("alert")).to_contain_text("Run All Cells")
    expect(page.get_by_text("| Idle")).to_be_visible()
    run_all_cells(page)
    button(watch, "Next").click()
    expect(watch.get_by_role("alert")).to_be_empty()
