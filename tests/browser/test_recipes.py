"""The one lesson for every recipe, from the landing page and by link, served and with no signal."""

from playwright.sync_api import expect

import kit
from tests.browser import phone
from tests.browser.pages import (
    open_stage,
    scrolls_sideways,
    serious_violations,
)
from tests.browser.screens import button, part
from tests.own_games import snap
from widgets.screens.game_links import DAMAGED, link_text

LESSON, SNAP = "13-more-games", snap()
LINK = f"#recipe={link_text(SNAP)}"


def heading(page):
    return page.locator(".bar h1")


def find(page, typed, title):
    page.get_by_text(f"{len(kit.RECIPES)} more games").click()
    page.get_by_label("Search by name").fill(typed)
    expect(page.locator("#more-games h4:visible")).to_have_text([title])
    page.locator("#more-games").get_by_role("link", name=title, exact=True).click()
    expect(heading(page)).to_have_text(title)


def test_a_recipe_is_found_played_reloaded_and_left_for_another(phone_page, served):
    page = phone_page
    page.goto(served.url)
    find(page, "pass trash", "Anaconda")
    open_stage(page, "Play")
    table = part(page, "Play Anaconda")
    button(table, "New deal").click()
    expect(table).not_to_have_attribute("aria-busy", "true")
    dealt = table.locator(".kt-picture").inner_html()
    page.reload()
    expect(table.locator(".kt-picture")).to_have_js_property("innerHTML", dealt)
    expect(page).to_have_title("Play · Anaconda · Kitchen Table")

    page.goto(f"{served.lesson(LESSON)}#watch={SNAP.start(['Zoë', 'Yan'], 1).code}")
    expect(part(page, f"Watch a hand of {SNAP.title}")).to_contain_text("Zoë")
    expect(page).to_have_url(f"{served.lesson(LESSON)}{LINK}&watch")
    open_stage(page, "Learn")
    button(page, "Keep this game").click()
    expect(page.locator(".kt-keep")).to_contain_text("Kept.")
    page.go_back()
    page.go_back()
    expect(table).to_be_visible()

    page.goto(served.url)
    page.get_by_text(f"{len(kit.RECIPES)} more games").click()
    expect(page.locator("li", has_text="Anaconda").locator(".progress")).to_be_visible()
    ours = page.locator("#our-games")
    expect(ours.locator("h4")).to_have_text([SNAP.title])
    assert not scrolls_sideways(page) and serious_violations(page) == []
    assert phone.small_targets(page.locator("body"), within="#more-games, #our-games") == []
    button(ours, "Remove").click()
    button(ours, "Put back").click()
    page.reload()
    button(ours, "Remove").click()
    page.reload()
    expect(ours).to_be_hidden()


def test_house_rules_travel_with_their_game_and_a_damaged_link_shows_none(page, served):
    page.goto(f"{served.lesson(LESSON)}{LINK}&rules=1&ante=2")
    rules = page.locator("#house-rules")
    expect(rules.locator(".kt-sentence")).to_contain_text(f"{SNAP.title} its own way")
    expect(rules.locator("[data-link]")).to_have_value(
        f"{served.lesson(LESSON)}{LINK}&rules=1&ante=2"
    )
    page.goto(served.lesson(LESSON) + LINK[:-9])
    expect(page.get_by_text(DAMAGED)).to_be_visible()
    expect(page.locator(".kt:visible, #rail:visible")).to_have_count(0)
