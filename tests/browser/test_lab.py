"""The lab and the arena, clicked through."""

from playwright.sync_api import expect

from tests.browser.pages import (
    LAPTOP,
    PHONE,
    open_lesson,
    open_stage,
    scrolls_sideways,
    serious_violations,
)
from tests.browser.screens import button, part, settle
from tests.browser.test_lessons import stop_a_long_tournament


def screen(page, label):
    found = page.get_by_role("group", name=label, exact=True)
    return found, lambda name: found.get_by_role("button", name=name, exact=True).click()


def each_device(page):
    """Show the page on a laptop by day, and leave it on a phone in the dark."""
    for viewport, theme in (LAPTOP, "light"), (PHONE, "dark"):
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=theme)
        expect(page.locator("html")).to_have_attribute("data-theme", theme)
        for _ in "measured", "answered":
            settle(page)
        yield


def test_a_saying_is_put_to_the_test(page, served):
    open_lesson(page, served.lesson("01-iron-cross") + "#lab")
    lab, click = screen(page, "Iron Cross lab")
    said, plot = lab.locator(".kt-sentence"), lab.locator("svg.kt-plot")

    lab.get_by_label("Your guess").fill("1 in 3")
    click("Try once")
    expect(lab).to_contain_text("Your guess: 1 in 3")
    expect(said).to_contain_text("Try 1. Your best is")
    click("Try 1,000 times")
    expect(plot).to_contain_text("1,001 tries")
    click("See the true value")
    expect(said).to_contain_text("If you could choose after seeing the cross, you would win")
    expect(lab).to_contain_text("a long run of 500,000 tries")

    # The plot's words are in the page's own ink, and large enough to read.
    for _ in each_device(page):
        ink = lab.evaluate("lab => getComputedStyle(lab).color")
        label = plot.locator("text", has_text="hindsight")
        expect(label).to_have_css("fill", ink)
        assert label.bounding_box()["height"] >= 12

    click("Best declaration")
    click("Try once")
    click("See the true value")
    expect(said).to_contain_text("if both, take the knowns")
    lab.get_by_text("The numbers", exact=True).click()
    expect(lab.get_by_role("columnheader", name="unknowns")).to_have_count(2)
    for _ in each_device(page):
        assert not scrolls_sideways(page)
        assert serious_violations(page) == []


def test_a_bot_plays_until_it_is_stopped_and_a_stock_slider_drives_its_table(page, served):
    page.set_viewport_size(PHONE)
    open_lesson(page, served.lesson("08-write-a-bot"))
    arena = part(page, "Iron Cross tournament")
    stop_a_long_tournament(arena)
    expect(arena.locator("svg.kt-plot")).to_contain_text("Coached")
    expect(arena.get_by_role("rowheader")).to_have_count(4)
    for width in 320, 375, 850:  # at the last, the figures only just fit beside the chart
        page.set_viewport_size({"width": width, "height": 700})
        settle(page)
        assert arena.locator(".kt-figures").evaluate("(el) => el.scrollWidth <= el.clientWidth")
    assert not scrolls_sideways(page)
    assert serious_violations(page) == []

    open_stage(page, "Watch it play")
    watch, slider = part(page, "Watch a hand of Iron Cross"), page.locator(".noUi-handle")
    slider.press("ArrowRight")
    expect(watch.locator(".kt-count")).to_contain_text("Step 2 of")
    button(watch, "Next").click()
    expect(slider).to_have_attribute("aria-valuenow", "2.0")
