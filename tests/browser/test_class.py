"""A presenter and several phones, in Chromium."""

import csv
import io
import sys
from urllib.parse import urlsplit

import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

import kit
from tests.browser.pages import (
    PHONE,
    open_lesson,
    scrolls_sideways,
    serious_violations,
)
from tests.classes import SHARED, Class
from tests.servers import write_notebook

# In pixels of the screen, so a picture's text is as large as the picture is drawn.
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll(".kt-projector *")]
    .filter((el) => el.getClientRects().length && !el.children.length && el.textContent.trim())
    .map((el) => parseFloat(getComputedStyle(el).fontSize) * (el.getScreenCTM?.().a ?? 1)))"""


@pytest.fixture
def lesson():
    with Class(*SHARED) as lesson:
        yield lesson
        assert "Traceback" not in lesson.output


def present(page, lesson):
    page.goto(lesson.link)
    expect(page.locator(".kt-room-code")).to_have_text(lesson.room)
    return page


def scan(page, lesson):
    page.goto(f"{lesson.url}?room={lesson.room}")
    return page


def click_until(page, key, label):
    """Press a clicker's key, and wait for the main button to offer the next thing."""
    page.keyboard.press(key)
    expect(page.locator(".kt-main")).to_have_text(label)


def open_first_vote(page):
    click_until(page, "PageDown", "Next")
    click_until(page, "s", "Open the vote")
    click_until(page, "PageDown", "Close the vote")


def vote(phone, option):
    phone.get_by_role("button", name=option, exact=True).click()
    expect(phone.get_by_role("button", name=option, exact=True, pressed=True)).to_be_visible()


def expect_tally(page, *counts):
    expect(page.locator(".kt-votes")).to_have_text([str(count) for count in counts])


def downloaded(page):
    page.get_by_text("Votes", exact=True).click()
    page.get_by_role("button", name="Export the votes").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download votes.csv").click()
    return list(csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))))


def test_a_whole_vote(new_page, lesson):
    teacher = present(new_page(), lesson)
    assert lesson.secret not in teacher.url
    ann, ben = (scan(new_page(viewport=PHONE), lesson) for _ in range(2))
    cleo = new_page(viewport=PHONE)  # who has only a keyboard, and mistypes
    cleo.goto(lesson.url)
    cleo.keyboard.press("Tab")
    cleo.keyboard.type("NOPE\n")
    expect(cleo.get_by_role("alert")).to_contain_text("'NOPE' is not this room's code")
    cleo.keyboard.press("ControlOrMeta+a")
    cleo.keyboard.type(f"{lesson.room.lower()}\n")
    expect(teacher.get_by_text("3 devices in the room")).to_be_visible()

    open_first_vote(teacher)
    vote(ann, "Fold")
    vote(ben, "Column")
    expect(cleo.get_by_role("status")).to_contain_text("The vote is open. You are Ann.")
    cleo.keyboard.press("Tab")
    expect(cleo.locator(":focus-visible")).to_have_text("Knowns")
    cleo.keyboard.press("Enter")
    expect(cleo.get_by_role("status")).to_contain_text("You voted “Knowns”")
    expect_tally(teacher, 1, 0, 0, 1, 1)

    vote(ann, "Column")
    ann.reload()
    expect(ann.get_by_role("button", name="Column", pressed=True)).to_be_visible()
    teacher.reload()
    expect_tally(teacher, 1, 0, 0, 2, 0)
    for page in (teacher, ann):
        assert "★" not in page.content()
        assert "king of clubs" not in page.content(), "Ben's card"

    click_until(teacher, "PageDown", "Reveal")
    expect(ben.get_by_text("The vote is closed. You voted “Column”.")).to_be_visible()
    click_until(teacher, "PageDown", "Play “Column”")
    for page in (teacher, ben):
        expect(page.locator(".kt-aside")).to_contain_text("Coach:")
    click_until(teacher, "PageDown", "Next")
    for page in (teacher, ben):
        expect(page.get_by_role("status")).to_have_text("Ann takes the column.")

    assert [row["Phones"] for row in downloaded(teacher)] == ["1", "0", "0", "2", "0"]
    assert lesson.interrupt() == []
    assert lesson.saved("Played")["Column"] == "yes"
    expect(teacher.get_by_role("alert")).to_contain_text("The class has stopped")
    expect(ann.get_by_role("alert")).to_contain_text("No connection")


def test_a_phone_that_loses_its_connection(new_page, lesson):
    teacher, phone = present(new_page(), lesson), scan(new_page(viewport=PHONE), lesson)
    open_first_vote(teacher)
    vote(phone, "Row")

    phone.context.set_offline(True)
    phone.get_by_role("button", name="Fold").click()
    expect(phone.get_by_role("alert")).to_contain_text("Your vote will be sent")
    expect_tally(teacher, 0, 0, 1, 0, 0)
    phone.context.set_offline(False)
    expect_tally(teacher, 0, 0, 0, 0, 1)
    expect(phone.get_by_role("alert")).to_be_empty()

    phone.context.set_offline(True)
    phone.get_by_role("button", name="Row").click()
    click_until(teacher, "PageDown", "Reveal")
    phone.context.set_offline(False)
    expect(phone.get_by_text("The vote is closed. You voted “Fold”.")).to_be_visible()
    expect(phone.get_by_role("alert")).to_contain_text("that vote was not counted")


def test_the_pages_carry_on_untouched_after_a_crash_and_a_false_start(new_page, tmp_path):
    with Class(*SHARED, cwd=tmp_path) as lesson:
        teacher = present(new_page(), lesson)
        ann, ben = (scan(new_page(viewport=PHONE), lesson) for _ in range(2))
        open_first_vote(teacher)
        vote(ann, "Row")
        lesson.crash()
    ben.get_by_role("button", name="Fold").click()
    expect(ben.get_by_role("alert")).to_contain_text("Your vote will be sent")
    expect(teacher.get_by_role("alert")).to_contain_text("class --resume")

    with Class("--port", urlsplit(lesson.url).port, cwd=tmp_path):
        expect(ben.get_by_role("alert")).to_contain_text("not this room's code")
    with Class("--resume", cwd=tmp_path):
        expect_tally(teacher, 0, 0, 1, 0, 1)
        expect(teacher.get_by_text("2 joined")).to_be_visible()
        click_until(teacher, "PageDown", "Reveal")
        for phone, option in ((ann, "Row"), (ben, "Fold")):
            expect(phone.get_by_text(f"The vote is closed. You voted “{option}”.")).to_be_visible()
            expect(phone.get_by_role("alert")).to_be_empty()


def test_hands_that_are_typed_while_the_class_is_down_are_counted(page, tmp_path):
    with Class(cwd=tmp_path) as lesson:
        open_first_vote(present(page, lesson))
        lesson.crash()
    expect(page.get_by_role("alert")).to_contain_text("class --resume")
    page.get_by_label("Hands for Row").press_sequentially("9")
    page.get_by_label("Hands for Fold").press_sequentially("14")
    with Class("--resume", cwd=tmp_path) as lesson:
        expect_tally(page, 0, 0, 9, 0, 14)
        click_until(page, "PageDown", "Reveal")
        lesson.interrupt()
        assert list(lesson.saved("Hands").values()) == ["0", "0", "9", "0", "14"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on another process")
def test_hands_that_a_full_disk_refused_are_counted_before_the_vote_closes(page, lesson):
    open_first_vote(present(page, lesson))
    page.keyboard.press("h")
    expect(page.get_by_label("Hands for Row")).to_be_visible()
    with lesson.full_disk():
        page.get_by_label("Hands for Row").fill("9")
        expect(page.locator(".kt-alarm")).to_be_visible()
        expect_tally(page, 0, 0, 0, 0, 0)
    expect(page.locator(".kt-alarm")).to_have_count(0)
    click_until(page, "PageDown", "Reveal")
    expect_tally(page, 0, 0, 9, 0, 0)


def test_a_phone_that_is_cleared_out_can_join_again_until_the_room_is_closed(new_page, lesson):
    teacher, phone = present(new_page(), lesson), scan(new_page(viewport=PHONE), lesson)
    open_first_vote(teacher)
    vote(phone, "Row")
    for drawer in ("Votes", "The room"):
        teacher.get_by_text(drawer, exact=True).click()
    teacher.get_by_role("button", name="Clear the room").click()
    expect(phone.get_by_role("alert")).to_contain_text("not in the room")
    vote(scan(phone, lesson), "Fold")
    teacher.get_by_role("button", name="Close the room").click()
    expect(teacher.get_by_text("1 joined · closed")).to_be_visible()
    late = scan(new_page(viewport=PHONE), lesson)
    expect(late.get_by_role("alert")).to_contain_text("This room is closed")
    click_until(teacher, "PageDown", "Close the vote")
    expect_tally(teacher, 0, 0, 0, 0, 1)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on another process")
def test_a_vote_waits_out_a_full_disk_and_a_reload(new_page, lesson):
    teacher, phone = present(new_page(), lesson), scan(new_page(viewport=PHONE), lesson)
    open_first_vote(teacher)
    with lesson.full_disk():
        phone.get_by_role("button", name="Row").click()
        expect(teacher.locator(".kt-alarm")).to_be_in_viewport()
        phone.reload()
        expect(phone.get_by_role("alert")).to_contain_text("Not counted yet")
        expect(phone.get_by_role("button", pressed=True)).to_have_count(0)
    expect_tally(teacher, 0, 0, 1, 0, 0)
    expect(phone.get_by_role("button", name="Row", pressed=True)).to_be_visible()
    expect(teacher.locator(".kt-alarm")).to_have_count(0)


def test_a_small_projector_is_readable_and_a_small_phone_has_cards_and_options(new_page, lesson):
    teacher = present(new_page(viewport={"width": 1024, "height": 768}), lesson)
    phone = scan(new_page(viewport={"width": 320, "height": 568}), lesson)
    teacher.keyboard.press("PageDown")
    teacher.get_by_text("Game and hands").click()
    for game in (kit.IronCross, kit.PickAPartner, kit.RedAndBlack):
        teacher.locator("select[data-action=game]").select_option(game.slug)
        teacher.locator("[data-action=example]").nth(1).click()
        while teacher.locator("#screen:not([aria-busy]) .kt-main").inner_text() != "Close the vote":
            teacher.keyboard.press("PageDown")
        expect(phone.locator(".kt-own-cards")).to_be_in_viewport(ratio=1)
        for part in phone.locator(".kt-ballot").all():
            expect(part).to_be_in_viewport(ratio=1)
        assert not scrolls_sideways(phone)
        phone.locator(".kt-drawer").scroll_into_view_if_needed()
        expect(phone.locator(".kt-ballot").first).to_be_in_viewport(ratio=1)
        phone.evaluate("scrollTo(0, 0)")

        click_until(teacher, "PageDown", "Reveal")
        teacher.keyboard.press("PageDown")
        expect(teacher.locator(".kt-best").first).to_be_visible()
        assert teacher.evaluate(SMALLEST_TEXT) >= 15.95, game.title
        assert teacher.locator("#screen").evaluate("el => el.scrollHeight - el.clientHeight") == 0
        expect(phone.locator(".kt-aside")).to_be_visible()
        teacher.get_by_text("Game and hands").click()


def test_a_held_key_or_a_double_click_does_not_run_through_a_vote(page, lesson):
    present(page, lesson)
    for _ in range(20):
        page.keyboard.down("PageDown")
        page.wait_for_selector("#screen:not([aria-busy])")
    page.keyboard.up("PageDown")
    expect(page.locator(".kt-main")).to_have_text("Open the vote")
    page.locator(".kt-main").dblclick(delay=100)
    click_until(page, "h", "Close the vote")

    page.get_by_label("Hands for Row").fill("14")
    expect_tally(page, 0, 0, 14, 0, 0)
    for key in ("ArrowDown", "ArrowUp", "ArrowDown", "h"):
        page.keyboard.press(key)
    expect(page.get_by_role("alert")).to_contain_text("must be a whole number")
    page.keyboard.press("Backspace")
    page.locator(".kt-sentence").click()
    for key in "hdnso":
        page.keyboard.press(key)
    expect(page.get_by_role("alert")).to_contain_text("The odds stay hidden")
    expect(page.get_by_label("Hands for Row")).to_have_value("14")
    expect_tally(page, 0, 0, 14, 0, 0)
    page.get_by_label("Hands for Row").focus()
    click_until(page, "PageDown", "Reveal")  # though the focus is in a field


def test_the_presenter_s_page_is_empty_without_its_secret(page, lesson):
    page.goto(lesson.private)
    expect(page.get_by_role("alert")).to_contain_text("link that the command printed")
    assert lesson.room not in page.content()


@pytest.mark.parametrize(("theme", "width"), [("light", 1366), ("dark", 1024)])
def test_every_stage_is_accessible_and_fits(new_page, lesson, theme, width):
    projector = {"width": width, "height": 768}
    teacher = present(new_page(color_scheme=theme, viewport=projector), lesson)
    phone = new_page(viewport=PHONE, color_scheme=theme)
    phone.goto(lesson.url)

    def check():
        assert serious_violations(teacher) + serious_violations(phone) == []
        assert not scrolls_sideways(phone)
        size = teacher.locator("#screen").evaluate(
            "el => [el.scrollWidth - el.clientWidth, el.scrollHeight - el.clientHeight]"
        )
        assert size[0] == 0
        assert size[1] == 0 or teacher.viewport_size == PHONE

    check()
    scan(phone, lesson)
    open_first_vote(teacher)
    click_until(teacher, "h", "Close the vote")
    vote(phone, "Row")
    check()
    click_until(teacher, "PageDown", "Reveal")
    click_until(teacher, "PageDown", "Play “Row”")
    expect(phone.locator(".kt-aside")).to_be_visible()
    check()
    teacher.set_viewport_size(PHONE)
    expect(teacher.locator("svg.kt-narrow")).to_be_visible()
    for drawer in teacher.locator("summary").all():
        drawer.press("Enter")
    check()


def test_a_show_of_hands_in_the_lesson(page, served):
    open_lesson(page, served.lesson("10-presenter"))
    page.get_by_role("button", name="Full screen").click()
    expect(page.locator(".kt-full")).to_be_visible()
    click_until(page, "s", "Open the vote")
    click_until(page, "PageDown", "Close the vote")
    page.get_by_label("Hands for Unknowns").fill("21")
    page.get_by_label("Hands for Fold").fill("9")
    expect_tally(page, 0, 21, 0, 0, 9)
    assert serious_violations(page) == []
    page.get_by_role("button", name="Close the vote").click()
    expect(page.get_by_role("status").filter(has_text="21 of 30 votes")).to_be_attached()
    page.reload()
    expect_tally(page, 0, 21, 0, 0, 9)
    expect(page.locator("[data-action=example][aria-pressed=true]")).to_have_count(1)
    assert [row["Hands"] for row in downloaded(page)] == ["0", "21", "0", "0", "9"]


def test_a_phone_types_a_number_and_taps_cards(page, new_page, tmp_path):
    source = """import kit, widgets
widgets.Quiz([kit.Question("Outs?", 9), kit.Question("Pair?", tap="8s 8h", table="8s Kd 8h")])"""
    write_notebook(tmp_path / "own.ipynb", new_code_cell(source))
    with Class("--quiz", "own.ipynb", *SHARED, cwd=tmp_path) as lesson:
        click_until(present(page, lesson), "PageDown", "Close the vote")
        phone = scan(new_page(viewport=PHONE), lesson)
        for typed, said in ("lots", "is not a number"), ("nine", "You voted “Nine”"):
            phone.get_by_label("Your answer").fill(typed)
            phone.keyboard.press("Enter")
            expect(phone.locator("main")).to_contain_text(said)
        for label in "Reveal", "Next question", "Close the vote":
            click_until(page, "PageDown", label)
        expect(phone.get_by_text("Tap the cards.")).to_be_visible()
        phone.context.set_offline(True)  # so that each tap has to add to one that is on its way
        for card in "eight of spades", "king of diamonds", "eight of hearts", "king of diamonds":
            phone.get_by_role("button", name=card).click()
        phone.context.set_offline(False)
        expect(phone.get_by_role("button", pressed=True)).to_have_count(2)
        assert serious_violations(phone) == []
        for label in "Reveal", "End the quiz":
            click_until(page, "PageDown", label)
    assert lesson.saved("Best") == {"9": "yes", "8♠ 8♥": "yes"}
