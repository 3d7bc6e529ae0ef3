"""The playing table on a phone, and passed among friends."""

import pytest
from playwright.sync_api import expect

import kit
from tests.browser import phone
from tests.browser.mounted import mount
from tests.browser.pages import LAPTOP, serious_violations
from tests.browser.screens import button, settle
from tests.markup import offered
from widgets import PlayTable


@pytest.fixture
def page(new_page):
    return new_page(viewport=phone.PHONE, reduced_motion="no-preference")


@pytest.mark.parametrize("viewport", [phone.PHONE, LAPTOP], ids=["phone", "laptop"])
@pytest.mark.parametrize("game", [kit.PickAPartner(), kit.ScrewYourNeighbor()], ids=repr)
def test_nothing_that_a_player_repeats_shows_the_next_ones_cards(new_page, game, viewport):
    page = new_page(viewport=viewport)
    screen = PlayTable(game, against="friends")
    table = mount(page, screen)
    reveal = table.get_by_role("button", name="show my cards")
    for how in "tap", "Enter", "Space":
        reveal.click()
        settle(page)
        choice = table.locator(".kt-choice").first
        choice.focus()
        box = choice.bounding_box()
        for _ in range(3):
            if how == "tap":
                page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            else:
                page.keyboard.press(how)
            settle(page)
            assert screen.seat is None
        expect(reveal).to_be_visible()


@pytest.mark.parametrize("game", kit.GAMES.values())
def test_a_hand_and_the_standings_fit_a_phone(page, game):
    screen = PlayTable(game(), seed=4, deals=2)
    table, checked = mount(page, screen), set()
    while not offered(screen, "standings"):
        kind = screen.asked.kind if screen.asked else "end"
        if kind not in checked:
            checked.add(kind)
            assert phone.faults(table, [".kt-sentence", ".kt-picture", ".kt-choice"]) == [], kind
        table.locator(".kt-choice").first.dispatch_event("click")
        settle(page)
    button(table, "See the standings").click()
    moments = table.locator(".kt-moments button")
    expect(moments).not_to_have_count(0)
    assert phone.faults(table, [".kt-sentence", "table", ".kt-moments"]) == []
    assert game is not kit.Bingo or serious_violations(page) == []
    moments.first.click()
    settle(page)
    assert phone.faults(table, [".kt-lead", ".kt-picture", ".kt-main"]) == []


@pytest.mark.parametrize("game", [kit.IronCross(), kit.Bingo()], ids=repr)
def test_a_double_tap_skips_no_step_and_a_reason_is_in_view_with_its_cards(page, game):
    screen = PlayTable(game)
    table = mount(page, screen)
    for name, topic in ("Hint", "look"), ("Show the answer", "why"), ("Your cards", "cards"):
        page.wait_for_timeout(450)
        button(table, name).dblclick(delay=60)
        settle(page)
        assert screen.topic == topic
    for part in table.locator(".kt-coach, .kt-lit").all():
        expect(part).to_be_in_viewport(ratio=0.95)
    button(table, "The sum").click()
    table.get_by_text("The coach's numbers").click()
    assert phone.small_text(table) + phone.small_targets(table) + serious_violations(page) == []
