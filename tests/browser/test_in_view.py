"""The table is whole on a phone, under a lesson's bar, and legible on a projector."""

import pytest

import kit
from tests.browser import phone
from tests.browser.mounted import mount
from tests.browser.pages import open_lesson, open_stage
from tests.browser.screens import button, settle
from widgets import Lab, Presenter

PROJECTOR = {"width": 1024, "height": 768}
STUD = "seven-card-stud"
OUTSIDE = """(parts) => parts.filter((part) => {
  const { top, bottom } = part.getBoundingClientRect();
  return top < -1 || bottom > innerHeight + 1;
}).map((part) => part.ariaLabel ?? part.textContent)"""


def outside(stage, *selectors):
    """Whatever of these is not wholly on the screen. Each must be there."""
    assert all(stage.locator(selector).count() for selector in selectors)
    return stage.locator(", ".join(selectors)).evaluate_all(OUTSIDE)


def check_the_largest_table(page, game):
    """In an open lesson. A smaller one is no taller, as tests/widgets/draw/test_narrow.py finds."""
    stage = page.locator(".stage:not([hidden])")
    for name, choices in ("Watch", ".kt-stepper"), ("Play", ".kt-choice"):
        open_stage(page, name)
        stage.get_by_text("Players and house rules").click()
        stage.get_by_role("combobox", name="Players").select_option(str(game.table_sizes[-1]))
        settle(page)
        stage.get_by_text("Players and house rules").click()
        page.evaluate("scrollTo(0, 0)")
        assert stage.locator(".kt-seat").count() == game.table_sizes[-1]
        assert stage.locator(".kt-card").count()
        assert outside(stage, ".kt-sentence", ".kt-table", choices) == [], name
    for name in "Hint", "Show the answer", "Your cards":
        button(stage, name).press("Enter")
        settle(page)
        assert outside(stage, ".kt-coach", ".kt-table .kt-card") == [], name


def test_a_recipes_largest_table_fits_a_phone(phone_page, served):
    """Each game's is checked with the rest of its lesson."""
    open_lesson(phone_page, served.lesson("13-more-games") + f"#recipe=1.{STUD}")
    check_the_largest_table(phone_page, kit.recipe(STUD))


@pytest.mark.parametrize("game", [kit.IronCross(), kit.ScrewYourNeighbor()], ids=repr)
def test_a_full_table_is_legible_on_a_projector(page, game):
    page.set_viewport_size(PROJECTOR)
    screen = Presenter(game)
    for action in ("players", str(game.table_sizes[-1])), ("full_screen", ""), ("skip", ""):
        screen.handle(*action)
    element = mount(page, screen)
    assert element.locator(".kt-seat").count() == game.table_sizes[-1]
    for _ in "open", "closed", "revealed":
        element.locator(".kt-remote .kt-main").click()
        settle(page)
        assert phone.small_text(element, 16) == []
        assert outside(element, ".kt-table", ".kt-remote", ".kt-sentence") == []


def test_a_lab_fills_a_projector(page):
    page.set_viewport_size(PROJECTOR)
    element = mount(page, Lab(kit.IronCross()))
    for name in "Try once", "Try 1,000 times":
        button(element, name).click()
        settle(page)
        assert phone.small_text(element, 16) == []
    assert element.locator(".kt-plot").bounding_box()["width"] > 1000
