"""A phone beside a real deck, on the static site."""

from playwright.sync_api import expect

from tests.browser import phone
from tests.browser.pages import (
    open_lesson,
    scrolls_sideways,
    serious_violations,
    wait_for_python,
    wait_until_saved,
)
from tests.browser.screens import settle


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).locator("visible=true").first.click()
        settle(page)


def test_a_night_with_no_signal_outlasts_a_reload_and_asks_the_referee(new_device, host):
    page = new_device(viewport=phone.PHONE)
    open_lesson(page, host.lesson("12-deal-it-for-real"))
    wait_for_python(page)
    wait_until_saved(page)
    page.context.set_offline(True)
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
