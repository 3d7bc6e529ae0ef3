"""A lesson, a rule card and a class vote, in Firefox and in WebKit."""

import pytest
from selenium.webdriver import Keys

import kit
from tests.browser.pages import LAPTOP, PHONE
from tests.classes import SHARED, Class
from tests.servers import alive, wait_until

FIRST_CHOICE = ".kt-level [data-action=tap]"
WATCH = ".kt[aria-label^='Watch a hand']"
PLAY = ".kt[aria-label^='Play ']"


def open_lesson(new_window, served, size):
    """Follow the landing page's link; return the window and the lesson's kernel."""
    others = set(served.kernels())
    window = new_window(served.url, size)
    window.ask("localStorage.clear()")  # the browser is shared, and remembers progress and rules
    window.driver.refresh()
    window.click("h3 a", "Iron Cross")
    window.find("body[data-state=ready]")
    # The open stage has come to life, and has had its kernel's answer.
    waiting = ".stage:not([hidden]) .output:not(:has(.kt-body)), .kt[aria-busy]"
    wait_until(lambda: not window.texts(waiting))
    (kernel,) = set(served.kernels()) - others
    return window, kernel


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_a_lesson_is_played_and_survives_a_reload(new_window, served, size):
    window, kernel = open_lesson(new_window, served, size)
    window.click(FIRST_CHOICE)
    wait_until(lambda: window.texts(".kt-level-feedback")[0].strip())
    window.click("#our-rules")
    window.click("#house-rules .kt-switch")
    window.find("#house-rules .kt-sentence", "its own way")
    window.click("#house-rules button", "Done")

    window.click("#rail a", "Watch")
    window.click(f"{WATCH} .kt-term")
    window.click(".kt-meaning button", "Got it")
    window.click(f"{WATCH} button", "Next")
    window.find(f"{WATCH} .kt-count", "Step 2 of")
    window.press(Keys.ARROW_RIGHT)
    window.find(f"{WATCH} .kt-count", "Step 3 of")

    window.click("#rail a", "Play")
    window.find(PLAY, "Cap each payment")
    window.click(f"{PLAY} button", "Hint")
    window.find(f"{PLAY}:not([aria-busy])", "Hint:")
    window.click(f"{PLAY} button", "Show the answer")
    window.find(f"{PLAY}:not([aria-busy])", "Coach:")
    window.click(f"{PLAY} button.kt-choice")
    ending = window.find(f"{PLAY} .kt-sentence", "You end the hand").text
    assert not window.scrolls_sideways()

    window.driver.refresh()
    window.find(f"{PLAY} .kt-sentence", ending)
    wait_until(lambda: not alive(kernel), seconds=20)
    window.driver.back()
    window.find(f"{WATCH} .kt-count", "Step 3 of")


def test_closing_a_lesson_ends_its_kernel(new_window, served):
    window, kernel = open_lesson(new_window, served, PHONE)
    window.close()
    wait_until(lambda: not alive(kernel), seconds=20)


def test_the_landing_page_leads_to_each_rule_card(new_window, served):
    window = new_window(served.url, PHONE)
    for slug, game in kit.GAMES.items():
        assert not window.scrolls_sideways()
        window.click(f"a[href$='rules/{slug}']")
        window.find(".kt-rule-card h1", game.title)
        window.find(".kt-ink svg")
        assert not window.scrolls_sideways()
        window.driver.back()


def test_a_class_votes(new_window):
    with Class(*SHARED) as lesson:
        teacher = new_window(lesson.link)
        teacher.find(".kt-room-code", lesson.room)
        phone = new_window(f"{lesson.url}?room={lesson.room}", PHONE)
        teacher.find(".kt", "1 device in the room")

        def press(key, offered):
            teacher.press(key)
            teacher.find(".kt-main", offered)

        press(Keys.PAGE_DOWN, "Next")
        press("s", "Open the vote")
        press(Keys.PAGE_DOWN, "Close the vote")
        for option, tally in ("Fold", "00001"), ("Column", "00010"):
            phone.click("button", option)
            phone.find("[aria-pressed=true]", option)
            wait_until(lambda tally=tally: teacher.texts(".kt-votes") == list(tally))
        phone.driver.refresh()
        phone.find("[aria-pressed=true]", "Column")
        assert not phone.scrolls_sideways()

        press(Keys.PAGE_DOWN, "Reveal")
        press(Keys.PAGE_DOWN, "Play “Column”")
        for window in (teacher, phone):
            window.find(".kt-aside", "Coach:")
        assert lesson.interrupt() == []
        assert lesson.saved()["Column"] == "1"
