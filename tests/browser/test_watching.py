"""The walk-through on a phone."""

import pytest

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
