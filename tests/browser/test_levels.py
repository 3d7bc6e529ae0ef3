"""Every level of every game on a phone, and a few of them by keyboard alone."""

import pytest
from playwright.sync_api import expect

import kit
from tests.browser import phone
from tests.browser.mounted import mount
from tests.browser.pages import serious_violations
from tests.browser.screens import button, settle
from tests.invented import Commons
from tests.levels import taps
from widgets import FirstChoice, HandRanks, Levels

PARTS = (
    ".kt-level-prompt",
    ".kt-closeup",
    ".kt-level-feedback",
    ".kt-level .kt-button:not(.kt-reasons > *)",
)
CROWDED = [
    (kit.CrissCross(hole=5, centre_wild=True, hi_lo=True), ["Wild cards", "The low half"]),
    (kit.SlotMachine(hi_lo=True, low_qualifier=8), ["The low half"]),
    (kit.RedAndBlack(pig=True, pig_may_tie=True), ["The pig"]),
    (kit.recipe("anaconda"), ["Passing", "Which way?", "Show a card"]),
    (kit.recipe("omaha-hi-lo"), ["Your best hand", "Your lowest hand", "Eight or better"]),
    (kit.recipe("follow-the-queen"), ["Another queen", "Up and down", "The card that follows"]),
    (Commons(), ["The showdown", "Your move"]),
]
# Real clicks wait for the page to be still, which would take most of the time here.
TAP = """async (screen, [action, values]) => {
  for (const value of values) {
    screen.querySelector(`[data-action=${action}][data-value="${value}"]`)
      .dispatchEvent(new MouseEvent("click", { bubbles: true }));
    while (screen.ariaBusy) await new Promise((done) => setTimeout(done));
  }
}"""


@pytest.fixture
def page(phone_page):
    return phone_page


@pytest.mark.parametrize(
    ("game", "titles"), [(game, None) for game in [None, *kit.GAMES.values()]] + CROWDED, ids=repr
)
def test_every_level_fits_a_phone_when_missed_and_when_solved(page, game, titles):
    screen = Levels(game)
    shown = mount(page, screen)
    for title in titles or screen.titles:
        shown.evaluate(TAP, ["level", [screen.titles.index(title)]])
        for right in (False, True):
            shown.evaluate(TAP, ["tap", taps(screen, right)])
            assert screen.is_right == right and not phone.faults(shown, PARTS), title


def test_the_keyboard_picks_cards_and_keeps_its_place(page):
    shown = mount(page, Levels(kit.Bingo()))
    eight = button(shown, "eight of spades, yours")
    eight.focus()
    page.keyboard.press("Space")
    expect(eight).to_have_attribute("aria-pressed", "true")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(shown.get_by_role("status")).to_contain_text("Not yet. Only eights go")
    expect(button(shown, "king of diamonds, yours")).to_be_focused()
    assert not serious_violations(page)
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(button(shown, "Next level")).to_be_focused()
    page.keyboard.press("Enter")
    expect(shown.get_by_role("status")).to_contain_text("Level 2 of 8")
    expect(button(shown, "eight of diamonds, row 1, column 1")).to_be_focused()


def test_a_double_click_answers_once_and_players_are_sound_buttons(page):
    screen = Levels()
    shown = mount(page, screen)
    button(shown, "Level 7: Betting").click()
    button(shown, "4 chips").dblclick()
    settle(page)
    assert screen.is_right and screen.question.skill == "Betting"
    button(shown, "Level 3: Who wins?").click()
    shown.get_by_text("Which hand beats which?").click()
    settle(page)
    assert not serious_violations(page) and not phone.faults(shown, PARTS)


@pytest.mark.parametrize("game", kit.GAMES.values())
def test_the_first_choice_fits_a_phone(page, game):
    screen = FirstChoice(game())
    shown = mount(page, screen)
    assert not phone.faults(shown, (".kt-lead", ".kt-picture", ".kt-choice"))
    shown.evaluate(TAP, ["choose", [screen.question.options[0]]])
    expect(shown).to_contain_text("Coach:")
    assert not phone.faults(shown, (".kt-sentence", ".kt-picture", "[data-action=again]"))


def test_hand_ranks_shows_its_box_and_the_answer_together(page):
    assert not phone.faults(mount(page, HandRanks()), ("form", "ul.kt-ladder"))
