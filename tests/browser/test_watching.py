"""The walk-through on a phone."""

import pytest
from playwright.sync_api import expect

import kit
from kit.teaching.examples import titles
from tests.browser import phone
from tests.browser.mounted import mount
from tests.browser.screens import button, settle
from widgets import Walkthrough

IN_VIEW = (".kt-sentence", ".kt-picture", ".kt-stepper")


@pytest.fixture
def page(new_page):
    return new_page(viewport=phone.PHONE, reduced_motion="no-preference")


@pytest.mark.parametrize("game", kit.GAMES.values())
def test_the_sentence_the_table_and_next_stay_in_view_and_in_place(page, game):
    screen = Walkthrough(game(), 4, 3, deals=1)
    element = mount(page, screen)
    place = button(element, "Next").bounding_box()
    wordiest = max(screen.stops, key=lambda stop: len(screen.play.steps[stop].text))
    for stop in screen.stops.index(wordiest) + 1, len(screen.stops):
        element.get_by_role("slider").fill(str(stop))
        settle(page)
        assert not phone.faults(element, IN_VIEW)
        assert button(element, "Next").bounding_box() == place
    assert not element.locator(".kt-onward").is_visible()

    element.get_by_label("Special cases").select_option(titles(game())[0])
    settle(page)
    element.evaluate("(el) => el.querySelectorAll('details').forEach((el) => (el.open = true))")
    assert not phone.faults(element, (*IN_VIEW, ".kt-aside"))


@pytest.mark.parametrize("game", kit.GAMES.values())
def test_a_table_with_its_odds_fits_a_laptop(new_page, game):
    element = mount(page := new_page(), Walkthrough(game()))
    element.get_by_text("View, odds and a new deal").click()
    element.get_by_role("checkbox", name="Odds").check()
    element.get_by_role("slider").fill("6")
    expect(element.locator(".kt-count")).to_contain_text("Step 6 of")
    assert element.locator(".kt-stage").bounding_box()["height"] < page.viewport_size["height"]
