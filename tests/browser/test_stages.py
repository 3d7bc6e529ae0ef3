"""A lesson's stages, progress, house rules and words, in a short lesson of a teacher's own."""

import re

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from tests import servers
from tests.browser import phone
from tests.browser.pages import PHONE, frames_heard, open_lesson, open_stage, serious_violations
from tests.browser.screens import button, part, settle

OPENING = "import kit, widgets\nours = widgets.HouseRules(kit.SlotMachine())\nours"
STAGES = ["Watch", "Practise", "Homework <b> & tea"]
REFUSED = """for (const kind of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, kind, { get() { throw new DOMException("Refused") } })"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stages")
    servers.write_notebook(
        folder / "02-slot-machine.ipynb",
        new_markdown_cell("# Slot Machine"),
        new_code_cell(OPENING, metadata={"tags": ["house-rules"]}),
        new_markdown_cell("## Watch"),
        new_code_cell("widgets.Walkthrough(ours, players=2)"),
        new_code_cell("ours.say('Count the {wild_rank:ranks}.')"),
        new_markdown_cell("## Practise"),
        new_code_cell("widgets.Drills(ours)"),
        new_markdown_cell("## Homework &lt;b&gt; & tea\nWhat is a kicker? Is a kicker a card?"),
    )
    servers.write_notebook(folder / "20-mine.ipynb", new_markdown_cell("# Mine\nChange `x`."))
    return folder


@pytest.fixture(scope="module")
def site(folder):
    with servers.serve("--lessons", folder) as server:
        server.slots = server.lesson("02-slot-machine")
        yield server


def rail(page):
    return page.get_by_role("navigation", name="Stages").get_by_role("link")


def expect_stage(page, title):
    expect(page.locator("#rail [aria-current]")).to_have_text(title)
    expect(page.get_by_role("heading", level=2)).to_have_text([title])


def watch_to_the_end(page):
    watch = part(page, "Watch a hand of Slot Machine")
    slider = watch.locator("[type=range]")
    slider.fill(slider.get_attribute("max"))
    return watch.get_by_role("link", name="Next: Practise")


def test_one_stage_at_a_time_each_with_an_address_and_built_when_opened(new_device, site):
    page = new_device(viewport=PHONE, has_touch=True)
    heard = frames_heard(page)
    open_lesson(page, site.slots)
    expect(rail(page)).to_have_text(STAGES)
    expect_stage(page, "Watch")
    expect(part(page, "Watch a hand of Slot Machine")).to_be_visible()
    expect(page.locator(":is(.stage[hidden], dialog) .kt")).to_have_count(0)
    watch_to_the_end(page).click()
    assert page.url == site.slots + "#practise"
    expect(part(page, "Drills: Slot Machine")).to_be_in_viewport()
    expect(part(page, "Watch a hand of Slot Machine")).to_be_hidden()
    expect(rail(page).first).to_have_attribute("aria-description", "done")
    assert "Drills: Slot" in str(heard) and "Use the usual rules" not in str(heard)

    rail(page).last.click()
    expect_stage(page, STAGES[-1])
    word = page.get_by_role("link", name="kicker")  # only its first use
    assert min(word.bounding_box()[side] for side in ("width", "height")) >= 44
    word.tap()
    expect(page.get_by_role("dialog")).to_contain_text("A spare card.")
    assert serious_violations(page) == []
    page.keyboard.press("Escape")
    expect(word).to_be_focused()

    page.go_back()
    expect_stage(page, "Practise")
    page.go_back()
    expect_stage(page, "Watch")
    page.goto(site.slots + "#Watch-then-Practise-at-length")  # as a heading's link used to be
    page.goto(site.slots + "#no-such-stage")
    expect_stage(page, "Watch")


def test_progress_outlasts_the_tab_and_the_server_until_it_is_reset(page, folder):
    with servers.serve("--lessons", folder) as server:
        open_lesson(page, server.lesson("02-slot-machine"))
        watch_to_the_end(page).click()
        drills = part(page, "Drills: Slot Machine")
        drills.locator("button.kt-choice").first.click()
        expect(drills.locator("[data-standing]:not([data-standing=new])")).to_have_count(1)
    port = server.url.rstrip("/").rpartition(":")[2]
    with servers.serve("--lessons", folder, "--port", port) as server:
        later = page.context.new_page()
        later.goto(server.url)
        expect(later.get_by_text("1 of 3 stages done")).to_be_visible()
        assert serious_violations(later) == []
        later.get_by_role("link", name="Continue Slot Machine").click()
        expect_stage(later, "Practise")
        tried = later.locator("[data-standing]:not([data-standing=new])")
        expect(tried).to_have_count(1)

        later.go_back()
        for answer in "Keep my progress", "Reset it":
            expect(later.get_by_role("link", name="Continue")).to_be_visible()
            button(later, "Reset progress").click()
            button(later, answer).click()
        expect(
            later.get_by_text(re.compile("Continue|stages done")).locator("visible=true")
        ).to_have_count(0)
        open_lesson(later, server.lesson("02-slot-machine") + "#practise")
        expect(later.locator("[data-standing=new]")).not_to_have_count(0)
        expect(tried).to_have_count(0)
        expect(later.locator("#rail .done")).to_have_count(0)


def test_house_rules_are_set_once_and_travel_in_a_link(page, new_page, site):
    host, friend = page, new_page(viewport=phone.PHONE)
    open_lesson(host, site.slots)
    expect(host.get_by_text("Count the sevens.")).to_be_visible()
    button(host, "Our rules").click()
    rules = part(host, "House rules for Slot Machine")
    rules.get_by_label("Wild rank").select_option("2")
    expect(rules.locator(".kt-sentence")).to_contain_text("Wild rank: 2")
    link = rules.get_by_label("how we play it").input_value()
    assert link == site.slots + "#rules=1&wild=2" and serious_violations(host) == []
    button(host, "Done").click()
    expect(host.get_by_text("Count the twos.")).to_be_visible()

    open_lesson(friend, link)
    expect(friend.get_by_role("dialog")).to_contain_text("This link’s table plays")
    friend.get_by_text("The rule card", exact=True).click()
    friend.get_by_role("dialog").evaluate("(dialog) => dialog.scrollTo(0, dialog.scrollHeight)")
    expect(button(friend, "Done")).to_be_in_viewport(ratio=1)
    button(friend, "Done").click()
    assert friend.url == site.slots + "#watch"
    open_stage(friend, "Practise")
    expect(part(friend, "Drills: Slot Machine")).to_contain_text("Wild rank: 2")
    friend.goto(site.url + "rules/slot-machine")
    expect(friend.locator(".kt-own")).to_contain_text("twos are wild")
    assert friend.goto(site.url + "rules/slot-machine?rules=1&wild=<b>").status == 400
    expect(friend.get_by_role("main")).to_contain_text("'<b>'")


@pytest.mark.parametrize("storage", ["refused", "damaged"])
def test_a_lesson_works_whatever_has_become_of_its_storage(page, site, storage):
    if storage == "refused":
        page.add_init_script(REFUSED)
    page.goto(site.url)
    if storage == "damaged":
        page.evaluate("""Object.assign(localStorage, {
            "kt-kept-v1/lesson/02-slot-machine": '{"done": 5, "at": {}, "stages": "x"}',
            "kt-kept-v1/lesson/20-mine": "null",
            "kt-kept-v1/slot-machine/practise": "{",
            "kt-kept-v1/slot-machine/rules": "[1]",
            "kt-kept-v1/bingo/learn": "[".repeat(5000) + "]".repeat(5000),
        })""")
        page.reload()
    page.get_by_role("link", name="Slot Machine", exact=True).click()
    watch_to_the_end(page).click()
    settle(page)
    expect(page.locator("#rail .done")).to_have_text(["Watch"])
    expect(part(page, "Drills: Slot Machine").locator("button.kt-choice").first).to_be_visible()
    assert page.locator(".kt-notice:not(:empty)").count() == 0
    page.locator("button.kt-choice:visible").first.click()
    settle(page)
    warning = page.get_by_text("This browser can’t save your work")
    expect(warning).to_have_count(1 if storage == "refused" else 0)


def test_the_real_cards_tab_asks_to_be_kept_and_says_when_it_cant_be(new_page, served):
    page = new_page(viewport=phone.PHONE)
    page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    open_lesson(page, served.lesson("12-deal-it-for-real"))
    notice = page.locator(".kt-notice")

    def add(names):
        page.get_by_label("Names, going round").fill(names)
        button(page, "Add").click()
        settle(page)

    add("Ann, Ben")
    assert page.evaluate("window.asked")
    expect(notice).to_be_empty()
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('Full') } }")
    add("Cleo")
    expect(notice).to_contain_text("can’t save your work")
    expect(notice).to_be_in_viewport()
    expect(part(page, "Deal it for real")).to_contain_text("Cleo")


def test_the_kits_pages_that_need_code_are_listed_apart_and_a_teachers_are_not(page, site, served):
    page.goto(served.url + "for-coders")
    links = page.locator("#lessons").get_by_role("link")
    expect(links).to_have_text(["Write a bot", "Invent a game"])
    page.goto(site.url)
    expect(page.locator("#more").get_by_role("link", name="Mine")).to_be_visible()
