"""A teacher sets a lesson, two students share a phone, and the teacher reads their hand-ins."""

from playwright.sync_api import expect

from tests import sites
from tests.browser import phone
from tests.browser.pages import open_lesson, scrolls_sideways, serious_violations
from tests.browser.screens import button, settle
from tests.levels import taps
from widgets import Levels

BASICS = "00-basics"


def link(page, name):
    return page.get_by_role("link", name=name, exact=True).locator("visible=true").first


def try_first_level(page, rightly):
    for place in taps(Levels(), rightly):
        page.locator(f".kt-level [data-action=tap][data-value='{place}']").first.click()
    expect(page.locator(".kt-level-feedback")).to_contain_text("✓" if rightly else "✗")


def give_name(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Get my code").click()
    settle(page)


def test_from_setting_a_lesson_to_seeing_who_needs_help(host, new_page):
    page = new_page(viewport=phone.PHONE)
    host.hold(sites.PYTHON)  # so that neither tab can hear of the other's answer from Python
    page.goto(host.url)
    link(page, "For teachers").click()
    link(page, "Set lessons").click()
    page.locator(f"[value='{BASICS}']").check()
    address = page.get_by_label("The link").input_value()
    page.goto(address.replace("&of=1", "&lesson=gone&of=2") + ").")
    expect(page.locator("#set-list li")).to_contain_text(["Not begun", "goneThis lesson is not"])
    page.goto(address[:-4])
    expect(page.locator("#set-list")).to_contain_text("cut short")

    second = page.context.new_page()
    for tab in page, second:
        open_lesson(tab, host.lesson(BASICS))
        expect(tab.locator(".kt-level")).to_be_visible()
    try_first_level(page, False)
    try_first_level(second, True)
    second.close()
    page.goto(address)
    host.release()
    link(page, "Hand in").click()
    give_name(page, "Ann")
    code = page.get_by_label("Code", exact=True).input_value()

    page.goto(address)
    page.once("dialog", lambda dialog: dialog.accept())
    expect(page.locator("#whose")).to_contain_text("Are you Ann?")
    with page.expect_navigation():
        button(page, "No").click()
    page.locator("#set-list li a").click()
    try_first_level(page, True)
    link(page, "Hand in").click()
    give_name(page, "Ben")
    page.goto(page.get_by_label("Link").input_value())
    expect(page.locator(".kt-sentence")).to_have_text("1 student. Nobody needs help.")
    file = {"name": "ann.txt", "mimeType": "text/plain", "buffer": code.encode()}
    page.locator("[type=file]").set_input_files(file)
    expect(page.locator(".kt-marks-part").first).to_contain_text("Ann: 0 of 1 right")
    screen = page.locator(".kt")
    assert phone.small_text(screen) + phone.small_targets(screen) + serious_violations(page) == []
    assert not scrolls_sideways(page)
