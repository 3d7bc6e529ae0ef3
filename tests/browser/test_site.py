"""The stock lessons as a static site: before Python, with it, with no signal, and by link."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

import kit
from kit.teaching.chapters import CHAPTERS
from tests.browser import phone
from tests.browser.pages import (
    make_first_choice,
    open_lesson,
    open_stage,
    scrolls_sideways,
    serious_violations,
    wait_for_python,
)
from tests.browser.screens import button, part, settle
from tests.browser.test_lessons import (
    GAMES,
    NAMES,
    play_and_review_a_hand,
    stop_a_long_tournament,
    watch_a_hand,
)
from tests.browser.test_moments import shared_link
from tests.levels import taps
from tests.released.test_compatibility import recorded
from tests.sites import PYTHON
from widgets import Levels

IRON_CROSS = NAMES["iron-cross"]
# Notes each time that Python's page is not the one that was rendered ahead.
WATCH_FOR_SURPRISES = """async () => {
    const { Model } = await import(document.querySelector("link[href$='model.js']").href);
    const hear = Model.prototype.hearAnswer;
    window.surprises = [];
    Model.prototype.hearAnswer = function (...news) {
        hear.apply(this, news);
        if (this.misled) surprises.push(this.state.label);
    };
}"""


def toast(page, words):
    return page.locator(".toast", has_text=words)


def stages(page):
    return page.locator("#rail a").all_text_contents()


def check_formulas(stage):
    assert not {"$", "&", "\\"} & set(stage.inner_text())
    overflows = stage.locator("math[display=block]").evaluate_all(
        "(all) => all.map((math) => math.scrollWidth - math.clientWidth)"
    )
    assert overflows and max(overflows) <= 0
    assert stage.locator("msqrt mfrac").count() == 0, "it needs a maths font, or our styles"


MADE_BY_PYTHON = "more-games", "trainer", "todays-hand"  # they go by the address or the date
FIRST_TAPS = {
    "referee": "Enter a showdown",
    "presenter": "Next",
    "deal-it-for-real": "Deal Iron Cross",
}


def open_every_stage(page, host, slug):
    """With Python held back."""
    host.hold(PYTHON)
    open_lesson(page, host.lesson(NAMES[slug]))
    expect(page.locator(".kt-body").first).to_be_in_viewport()
    page.evaluate(WATCH_FOR_SURPRISES)
    for stage in stages(page):
        open_stage(page, stage)
        assert not scrolls_sideways(page)


def let_python_catch_up(page, host):
    host.release()
    wait_for_python(page)


def tap_something(page):
    controls = page.locator(".kt-main, .kt-choice, .kt [role=button], #rail a")
    controls.locator("visible=true").last.click()
    settle(page)


def check_that_python_agreed(page, host):
    assert page.evaluate("surprises") == []
    assert page.locator(".kt-notice:not(:empty), #failure").count() == 0
    assert not host.has_sent("rest.bin"), "a standard module that the build didn't see in use"


@pytest.mark.parametrize("slug", GAMES)
def test_a_games_lesson_is_whole_before_python_and_the_same_after(phone_page, host, slug):
    page, title = phone_page, kit.GAMES[slug].title
    page.emulate_media(reduced_motion="no-preference" if slug == GAMES[0] else "reduce")
    open_every_stage(page, host, slug)
    open_stage(page, "Learn")
    make_first_choice(page)
    open_stage(page, "Watch")
    watch = watch_a_hand(page, title)

    let_python_catch_up(page, host)
    expect(watch.locator(".kt-count")).to_contain_text("Step 2 of")
    watch.get_by_role("slider").press("End")  # which no page was rendered ahead for
    expect(watch.locator(".kt-count")).to_have_text(re.compile(r"Step (\d+) of \1$"))
    if slug == GAMES[0]:  # test_same_answers.py has every game's coach in this Python
        open_stage(page, "Play")
        play_and_review_a_hand(page, title)
    check_that_python_agreed(page, host)


def test_a_recipe_has_its_name_and_its_first_tap_before_python(phone_page, host):
    page = phone_page
    host.hold(PYTHON)
    open_lesson(page, host.lesson(NAMES["more-games"]) + "#recipe=1.razz")
    page.evaluate(WATCH_FOR_SURPRISES)
    expect(page.locator("h1")).to_have_text("Razz")
    make_first_choice(page)
    let_python_catch_up(page, host)
    page.locator(".kt-level [data-action=tap]").last.click()
    expect(page.locator(".kt-level")).to_contain_text("2 of 5 picked")
    check_that_python_agreed(page, host)


@pytest.mark.parametrize("slug", CHAPTERS)
def test_a_chapter_is_whole_before_python(phone_page, host, slug):
    page = phone_page
    open_every_stage(page, host, slug)
    open_stage(page, "Name it")
    check_formulas(page.locator(".stage:not([hidden])"))
    if slug == next(iter(CHAPTERS)):  # test_same_answers.py has every chapter's sums
        let_python_catch_up(page, host)
        open_stage(page, "Deal")
        tap_something(page)
        check_that_python_agreed(page, host)


@pytest.mark.parametrize("slug", sorted({*NAMES} - {*GAMES, *CHAPTERS, *MADE_BY_PYTHON}))
def test_another_lesson_is_whole_before_python_and_the_same_after(phone_page, host, slug):
    page = phone_page
    open_every_stage(page, host, slug)
    if slug in FIRST_TAPS:
        screen = page.locator(".kt:has(.kt-body)").first
        for stage in stages(page)[:1]:
            open_stage(page, stage)
        before = screen.text_content()
        button(screen, FIRST_TAPS[slug]).click()
        expect(screen).not_to_have_text(before)
    if slug == "deal-it-for-real":
        (names := page.get_by_label("Names, going round")).fill("Al, Bo")
        page.reload()
        page.evaluate(WATCH_FOR_SURPRISES)
    let_python_catch_up(page, host)
    if slug == "deal-it-for-real":
        expect(page.locator(".toast, [aria-busy]")).to_have_count(0)
        expect(names).to_have_value("Al, Bo")
    if slug == "write-a-bot":
        open_stage(page, stages(page)[0])
        expect(page.get_by_role("link", name="get JupyterLab", exact=True)).to_be_visible()
        stop_a_long_tournament(part(page, "Iron Cross tournament").first)
    else:
        tap_something(page)
    check_that_python_agreed(page, host)


def test_hand_in_says_at_once_that_there_is_no_work_but_only_if_there_is_none(phone_page, host):
    page, host.held = phone_page, PYTHON
    open_lesson(page, host.lesson("16-hand-in"))
    expect(page.locator(".kt-sentence")).to_have_text("There is nothing to hand in yet.")
    page.evaluate("""localStorage["kt-kept-v1/bingo/learn"] = '{"done": []}'""")
    page.reload()
    expect(toast(page, "in a moment")).to_be_visible()
    expect(page.locator(".kt-body")).to_have_text("Looking for your work…")


def test_the_first_level_can_be_finished_with_no_python_and_no_numpy(phone_page, host):
    page, host.held = phone_page, PYTHON
    open_lesson(page, host.lesson(IRON_CROSS))
    for value in taps(Levels(kit.IronCross()), True):
        page.locator(f".kt-level [data-action=tap][data-value='{value}']").click()
    page.locator(".kt-level .kt-main").click()
    expect(page.get_by_text("Level 2 of").first).to_be_visible()
    host.release()
    make_first_choice(page)
    page.reload()
    wait_for_python(page)
    expect(page.get_by_text("Level 2 of").first).to_be_visible()
    assert not host.has_sent("numpy.bin|recipes.bin")


def test_a_tap_that_needs_python_is_kept_and_counts_once(phone_page, host):
    page, host.held = phone_page, PYTHON
    open_lesson(page, host.lesson(IRON_CROSS) + "#play")
    table = part(page, "Play Iron Cross")
    button(table, "Row").last.dblclick()
    button(table, "Column").last.click(force=True)
    expect(toast(page, "Your tap is kept")).to_be_visible()
    assert serious_violations(page) == []
    host.release()
    ending = table.locator(".kt-sentence")
    expect(ending).to_contain_text("You end the hand")
    expect(page.locator(".toast")).to_have_count(0)
    assert "row" in kit.load(shared_link(table)).choices

    said = ending.text_content()
    host.hold(PYTHON)
    page.reload()
    expect(page.locator("[data-screen][inert]:visible")).to_have_count(1)  # not a newcomer's table
    host.release()
    expect(ending).to_have_text(said)
    expect(page.locator("[inert]")).to_have_count(0)


def test_each_failed_download_says_so_and_can_be_tried_again(phone_page, host):
    """They fail in the order in which they are needed, so reaching one shows the last mended."""
    page, files = phone_page, ["worker.js", "wasm.bin", "machine.js", "numpy.bin"]
    host.broken = files[0]
    open_lesson(page, host.lesson(IRON_CROSS) + "#lab")
    lab = part(page, "Iron Cross lab")
    button(lab, "Try 1,000 times").click()
    for lost, next_lost in pairwise([*files, None]):
        expect(toast(page, "The download stopped")).to_be_visible()
        assert lost in host.dropped[-1]
        host.broken = next_lost
        button(page, "Try again").click()
    expect(lab.locator("svg.kt-plot")).to_contain_text("1,000 tries")
    assert page.locator(".kt-notice:not(:empty), .toast").count() == 0


def shared(page):
    dialog = page.get_by_role("dialog", name="Share")
    expect(dialog.get_by_role("img", name="QR code")).to_be_visible()
    return dialog.get_by_label("The link").input_value()


def test_a_lesson_and_a_stage_go_to_the_share_sheet(phone_page, host):
    page, host.held = phone_page, PYTHON
    page.add_init_script("navigator.share = async (data) => (window.sent = data)")
    open_lesson(page, host.lesson(IRON_CROSS) + "?from=a-chat#watch")
    button(page, "Share").click()
    assert shared(page) == host.lesson(IRON_CROSS)
    whole = page.get_by_role("img", name="QR code").get_attribute("src")
    page.get_by_label("This stage").check()
    expect(page.get_by_role("img", name="QR code")).not_to_have_attribute("src", whole)
    button(page, "Send…").click()
    assert page.evaluate("sent.url") == host.lesson(IRON_CROSS) + "#watch"
    assert serious_violations(page) == []
    assert phone.small_targets(page.locator("#sharing")) == []


def test_house_rules_travel_by_link_and_reach_the_rule_card(phone_page, new_page, host):
    page, friend = phone_page, new_page()
    open_lesson(page, host.lesson(IRON_CROSS))
    button(page, "Our rules").click()
    rules = page.locator("#house-rules")
    rules.get_by_label("Cap each payment").first.check()
    expect(rules.locator(".kt-sentence")).to_contain_text("its own way")
    button(rules, "Share").click()
    open_lesson(friend, shared(page))
    expect(friend.get_by_text("This link’s table plays").first).to_be_visible()
    friend.goto(host.url)
    friend.get_by_role("link", name="Rule card").first.click()
    expect(friend.get_by_text("(changed)")).to_be_visible()
    button(friend, "Share").click()
    assert shared(friend) == f"{host.url}rules/iron-cross.html?rules=1&cap=on"
    friend.goto(f"{host.url}rules/iron-cross.html?rules=1&<b>=on")
    expect(toast(friend, "no house rule called '<b>'")).to_be_visible()


def test_a_verdict_travels_by_link(phone_page, new_page, host):
    page, friend = phone_page, new_page()
    open_lesson(page, host.lesson(NAMES["referee"]))
    page.locator("[name=name-1]").fill("Zoë <b>")
    expect(page.locator(".kt-ruling-side")).to_contain_text("Zoë <b>")
    page.get_by_text("Send it").click()
    button(page.locator(".kt"), "Share").click()
    open_lesson(friend, shared(page))
    expect(friend.locator(".kt-ruling-side")).to_contain_text("Zoë <b>")


def test_released_links_open_here(phone_page, host):
    pinned = next(record for record in recorded("codes") if "Zoë" in record["players"])
    page, hand = phone_page, f"{pinned['code']}.3.0"
    page.goto(f"{host.url}voila/render/{IRON_CROSS}.ipynb#watch={hand}")
    expect(part(page, "Watch a hand of Iron Cross")).to_contain_text("Zoë")
    assert page.url == f"{host.lesson(IRON_CROSS)}#watch"
    page.goto(f"{host.lesson(IRON_CROSS)}#play={hand}")
    expect(part(page, "Play Iron Cross")).to_contain_text("Zoë")
    assert page.url == f"{host.lesson(IRON_CROSS)}#play"


def test_a_lessons_links_lead_to_its_neighbours(phone_page, host):
    host.hold(PYTHON)
    open_lesson(phone_page, host.lesson(IRON_CROSS))
    assert phone_page.locator("a[href*='.ipynb']").count() == 0
    assert phone_page.locator("a[href='00-basics.html']").count() > 0
