"""The referee in its real lesson, and on a phone."""

from playwright.sync_api import expect

from tests.browser.mounted import mount
from tests.browser.pages import PHONE, open_lesson, scrolls_sideways, serious_violations
from tests.browser.screens import button, part, settle
from widgets import Referee


def test_typing_a_typo_mending_it_and_reloading(page, served):
    open_lesson(page, served.lesson("07-referee"))
    screen = part(page, "The referee")
    expect(screen.locator(".kt-sentence")).to_have_text("Ben takes 6 chips. Ann pays 6 chips.")
    settle(page)
    cards, verdict = screen.get_by_label("Ann's cards"), screen.locator(".kt-sentence")
    cards.clear()
    cards.press_sequentially("As Ks Qs 10x")
    cards.press("Enter")
    expect(cards).to_have_attribute("aria-invalid", "true")
    expect(screen.locator(".kt-pointer:visible")).to_contain_text("'10x' is not a card")
    expect(cards).to_have_value("As Ks Qs 10x")
    expect(cards).to_be_focused()
    assert serious_violations(page) == []

    page.keyboard.press("Backspace")
    page.keyboard.type("s")
    page.keyboard.press("Shift+Tab")
    page.keyboard.type("<i>Zoë</i>")
    expect(verdict).to_have_text("<i>Zoë</i> takes 6 chips. Ben pays 6 chips.")

    page.reload()
    expect(verdict).to_have_text("<i>Zoë</i> takes 6 chips. Ben pays 6 chips.")
    expect(screen.get_by_label("<i>Zoë</i>'s cards")).to_have_value("As Ks Qs 10s")


def test_picking_cards_and_stopping_a_long_run_on_a_phone(new_page, monkeypatch):
    monkeypatch.setattr("widgets.screens.screen.SECONDS_AT_ONCE", 0)
    page = new_page(viewport=PHONE)
    screen = mount(page, Referee())
    screen.get_by_label("Game").select_option("slot-machine")
    expect(screen).to_contain_text("Read the square like a page")
    button(screen, "Clear cards").click()
    button(screen, "Pick cards for Ann's hand").click()
    for name in ("seven of spades", "seven of hearts", "ace of clubs", "ten of diamonds"):
        button(screen, name).click()
    expect(screen.get_by_label("Ann's cards")).to_have_value("7s 7h Ac 10d")
    expect(screen.get_by_role("group", name="The deck")).to_contain_text("Picking Ben's hand")
    expect(button(screen, "ace of clubs, in Ann's hand")).to_be_visible()
    expect(screen).to_contain_text("Estimated from 100,000 random deals")
    assert not scrolls_sideways(page) and serious_violations(page) == []

    button(screen, "Done").click()
    button(screen, "Sharpen the odds").click()
    button(screen, "Stop").click()
    expect(screen.get_by_role("progressbar")).to_have_count(0)
    expect(screen).not_to_contain_text("from 5,000,000 random deals")


def test_cards_in_words_and_a_pot_in_money_on_a_phone(new_page):
    screen = mount(new_page(viewport=PHONE), Referee())
    screen.get_by_label("Ann's cards").fill("ace of spades, K ♠, SQ and 🂪")
    screen.get_by_role("textbox", name="Pot").fill("$1,000")
    expect(screen.locator(".kt-sentence")).to_contain_text("Ann takes 1,000 chips.")
    screen.get_by_role("textbox", name="Pot").fill("2.50")
    expect(screen.locator(".kt-pointer:visible")).to_contain_text("Chips are whole.")
