"""A game is built on a phone, outlasts a reload, and reaches a friend by its link."""

from playwright.sync_api import expect

from tests.browser import phone
from tests.browser.pages import leave, open_lesson, scrolls_sideways, serious_violations
from tests.browser.screens import part, settle

NAME = 'Zoë’s <b>"Draw"'


def test_a_game_is_built_saved_and_opened_by_a_friend(phone_page, new_page, served):
    page, builder = phone_page, part(phone_page, "Build a game")

    def tap_twice(*names):
        for name in names:
            builder.get_by_role("button", name=name).first.dblclick()
            settle(page)

    open_lesson(page, served.lesson("14-build-a-game"))
    tap_twice("Draw Five", "Five-Card Draw", "Name and words")
    builder.get_by_label("Name", exact=True).fill(NAME)
    tap_twice("Done", "The steps", "Add a step at the end", "Declare")
    expect(builder.locator(".kt-step")).to_have_count(5)
    expect(builder.locator(".kt-also")).to_contain_text("split between high and low")
    expect(builder.locator(".kt-pickers")).to_be_in_viewport(ratio=1)
    tap_twice("Everyone gets five cards", "Remove")
    expect(builder.get_by_role("alert")).to_contain_text("one deal must stay")
    assert not scrolls_sideways(page) and serious_violations(page) == []
    assert phone.small_targets(page.locator("body"), within=".kt") == []

    tap_twice("Back", "Save and share", "Save in")
    page.reload()
    expect(builder.get_by_text("Saved in “Our games”")).to_be_visible()
    expect(builder.get_by_text("opens only on this computer")).to_be_visible()
    tap_twice("Show a QR code")
    expect(builder.get_by_role("img", name="QR code")).to_be_visible()

    friend = new_page(viewport=phone.PHONE)
    open_lesson(friend, builder.locator("[data-link]").input_value())
    expect(friend.locator(".bar h1")).to_have_text(NAME)
    expect(friend.locator(".kt-level")).to_be_visible()
    leave(friend)
