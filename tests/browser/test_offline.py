"""The static site on a phone that has saved it, and then has no signal."""

import json

import pytest
from playwright.sync_api import expect

from tests import sites
from tests.browser import phone
from tests.browser.pages import (
    make_first_choice,
    open_lesson,
    open_stage,
    scrolls_sideways,
    serious_violations,
    wait_for_python,
    wait_until_saved,
)
from tests.browser.profiles import LentPages, Profile
from tests.browser.screens import button, part, settle
from tests.browser.test_landing import PLACES, link
from tests.browser.test_lessons import NAMES, ask_the_coach
from tests.browser.test_recipes import LESSON, LINK, SNAP, find
from tests.browser.test_site import IRON_CROSS, toast


@pytest.fixture(scope="module")
def saved(browser, site_folder):
    """A host that has stopped answering. Its `visitor` saved the site, at the second try."""
    with sites.Host(site_folder) as host:
        host.visitor, host.broken = Profile(browser), "numpy.bin"
        with LentPages(browser, [host.visitor]) as pages:
            page = pages.open(viewport=phone.PHONE)
            page.goto(host.url)
            expect(toast(page, "isn’t saved for offline")).to_be_visible()
            host.broken = None
            button(page, "Try again").click()
            wait_until_saved(page)
        host.broken = ""
        yield host
        host.visitor.context.close()


@pytest.fixture
def page(browser, saved):
    with LentPages(browser, [saved.visitor]) as pages:
        yield pages.open(viewport=phone.PHONE, color_scheme="dark")


def test_the_landing_page_says_so_can_be_installed_and_leads_to_the_other_pages(page, saved):
    page.goto(saved.url)
    expect(page.get_by_text("works with no signal")).to_be_visible()
    assert serious_violations(page) == []
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert json.loads(manifest["data"])["display"] == "standalone"
    for who, what in PLACES.items():
        page.goto(saved.url)
        link(page, f"For {who}").click()
        expect(page.get_by_text(what).first).to_be_visible()


def test_lessons_essays_and_rule_cards_work(page, saved):
    page.goto(f"{saved.url}?from=a-chat")
    page.get_by_role("link", name="Iron Cross", exact=True).click()
    make_first_choice(page)
    open_stage(page, "Play")
    ask_the_coach(page, "Iron Cross")  # which needs NumPy, the last download
    page.get_by_role("link", name="Read", exact=True).click()
    expect(page.get_by_role("heading", name="Four ways to stay in")).to_be_visible()
    page.goto(saved.lesson(NAMES["presenter"]).removesuffix(".html"))
    before = page.locator(".kt-sentence").text_content()
    page.locator(".kt [data-action=next]").first.click()
    expect(page.locator(".kt-sentence")).not_to_have_text(before)
    page.goto(f"{saved.url}rules/iron-cross.html?rules=1&cap=on")
    expect(page.get_by_text("(changed)")).to_be_visible()
    assert page.locator(".toast").count() == 0


def test_recipes_and_a_linked_game_work(page, saved):
    page.goto(saved.url)
    find(page, "7 card low", "Razz")
    expect(part(page, "Learn Razz").locator(".kt-level")).to_be_visible()
    page.goto(saved.lesson(LESSON) + LINK)
    button(page, "Keep this game").click()
    expect(page.locator(".kt-keep")).to_contain_text("Kept.")
    page.locator("#share").click()
    expect(page.get_by_label("The link")).to_have_value(saved.lesson(LESSON) + LINK)
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    page.goto(saved.url)
    page.get_by_role("link", name=f"Rule card: {SNAP.title}").click()
    expect(page.locator("h1")).to_have_text(SNAP.title)
    page.goto(f"{saved.url}rules/omaha.html")
    expect(page.locator("h1")).to_have_text("Omaha")
    assert page.locator(".toast").count() == 0


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).locator("visible=true").first.click()
        settle(page)


def test_a_night_with_real_cards_outlasts_a_reload_and_asks_the_referee(page, saved):
    page.context.set_offline(True)
    open_lesson(page, saved.lesson("12-deal-it-for-real"))
    wait_for_python(page)
    page.get_by_label("Names, going round").fill("Al, Bo, Cy")
    tap(page, "Add", "Deal Iron Cross", "Skip ahead", "Al", "Bo")
    assert serious_violations(page) == [] and not scrolls_sideways(page)
    tap(page, "Enter", "Bo", "Enter")
    page.reload()
    wait_for_python(page)
    expect(page.locator(".kt-for-real")).to_contain_text("Al pays 3 chips to match the pot")

    page.get_by_role("link", name="Ask the referee").click()
    tap(page, "Enter a showdown")
    keys = page.locator("[data-action=card]")
    assert min(keys.first.bounding_box()[side] for side in ("width", "height")) >= 44
    for card in range(3 * 4 + 5):
        if card in (0, 4, 8):
            tap(page, "knowns")
        expect(page.get_by_role("group", name="The deck")).to_be_in_viewport(ratio=0.99)
        keys.nth(2 * card).click()
        settle(page)
    expect(page.get_by_text("Al takes 3 chips").first).to_be_in_viewport()

    page.go_back()
    tap(page, "Who plays what", "Cy")
    page.get_by_label("Names, going round").fill("Di")
    tap(page, "Deal Iron Cross")
    expect(page.get_by_role("row", name="Cy").first).to_contain_text("sitting out")
    expect(page.get_by_role("row", name="Di").first).to_contain_text("0")
    tap(page, "Settle up", "Share the pot out")
    expect(page.locator(".kt-payments")).to_have_text("Al pays Bo 3 chips.")


def test_the_page_of_the_first_visit_can_carry_on_with_no_signal(new_device, host):
    page = new_device()
    open_lesson(page, host.lesson(IRON_CROSS))
    wait_until_saved(page)
    host.broken = ""
    open_stage(page, "Play")
    ask_the_coach(page, "Iron Cross")  # which needs NumPy, the last download
