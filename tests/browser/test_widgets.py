"""Screens beside stock widgets, shown twice, and closed."""

import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from tests import servers
from tests.browser.pages import open_lesson
from tests.browser.screens import button, part, settle

COMPOSED = """
import ipywidgets, kit, widgets
walk, referee = widgets.Walkthrough(kit.Bingo()), widgets.Referee()
narrow = ipywidgets.HBox([walk], layout={"width": "360px"})
close, swap = ipywidgets.Button(description="Close"), ipywidgets.Button(description="Swap")
close.on_click(lambda _: walk.close())
swap.on_click(lambda _: setattr(walk, "game", kit.IronCross()))
tabs = ipywidgets.Tab([widgets.RuleCard(kit.Bingo()), widgets.Drills()], titles=["Rules", "Drills"])
ipywidgets.VBox([close, swap, walk, narrow, tabs, referee, ipywidgets.VBox([referee])])
"""


@pytest.fixture(scope="module")
def composed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("composed")
    servers.write_notebook(folder / "00-composed.ipynb", new_code_cell(COMPOSED))
    with servers.serve("--lessons", folder) as server:
        yield server.lesson("00-composed")


def test_two_views_stay_in_step_each_at_its_own_width_until_closed(new_device, composed):
    page = new_device()
    open_lesson(page, composed)
    views = part(page, "Watch a hand of Bingo")
    expect(views.last.locator("svg.kt-narrow")).to_be_visible()
    for step, view in enumerate([views.first, views.last], 2):
        button(view, "Next").click()
        expect(views.locator(".kt-count")).to_contain_text([f"Step {step} of"] * 2)
    expect(views.first.locator("svg.kt-narrow")).to_have_count(0)

    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))  # a time that has passed fails
    button(views.first, "Autoplay").dispatch_event("click")
    expect(button(views, "Pause")).to_have_count(2)
    page.clock.fast_forward(5_000)  # both views tick, and the hand moves on once
    expect(views.locator(".kt-count")).to_contain_text(["Step 4 of"] * 2)
    button(views.last, "Pause").dispatch_event("click")
    expect(button(views, "Autoplay")).to_have_count(2)
    expect(views.locator(".kt-count")).to_contain_text(["Step 4 of"] * 2)
    page.clock.resume()

    button(page, "Swap").click()
    expect(part(page, "Watch a hand of Iron Cross")).to_have_count(2)
    button(page, "Close").click()
    expect(page.locator(".kt-count")).to_have_count(0)


def test_a_screen_works_in_a_tab_and_typing_shows_in_both_views(page, composed):
    open_lesson(page, composed)
    expect(part(page, "The rules of Bingo")).to_be_visible()
    page.get_by_role("tab", name="Drills").click()
    drills = part(page, "Drills: poker hands")
    settle(page)
    drills.locator(".kt-choice").first.click()
    expect(button(drills, "Next question")).to_be_visible()

    first, second = (
        part(page, "The referee").nth(n).get_by_label("Pot", exact=True) for n in (0, 1)
    )
    first.press_sequentially("00", delay=5)
    expect(second).to_have_value(first.input_value())
    assert len(first.input_value()) == 3
