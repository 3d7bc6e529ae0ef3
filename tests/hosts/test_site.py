"""The static site in Firefox and in WebKit."""

from tests.browser.pages import PHONE
from tests.hosts.test_pages import FIRST_CHOICE, PLAY, WATCH
from tests.servers import wait_until
from tests.sites import PYTHON


def test_a_lesson_works_before_python_after_a_reload_and_with_no_signal(new_window, host):
    host.hold(PYTHON)
    window = new_window(host.lesson("01-iron-cross"), PHONE)
    window.click(FIRST_CHOICE)
    wait_until(lambda: window.texts(".kt-level-feedback")[0].strip())
    window.click("#rail a", "Watch")
    window.click(f"{WATCH} button", "Next")
    window.find(f"{WATCH} .kt-count", "Step 2 of")
    window.click("#rail a", "Play")
    window.click(f"{PLAY} button.kt-choice")
    window.find(".toast", "Your tap is kept")

    host.release()
    ending = window.find(f"{PLAY} .kt-sentence", "You end the hand").text
    window.click("#share")
    window.find("#sharing img")
    window.click("#sharing button", "Done")
    assert not window.scrolls_sideways()

    window.find("body[data-offline=saved]")
    host.broken = ""
    window.ask("location.reload()")  # WebDriver's own would pass the service worker by
    window.find(f"{PLAY} .kt-sentence", ending)
    window.click(f"{PLAY} button", "Next hand")
    window.click(f"{PLAY} button", "Hint")
    window.find(f"{PLAY}:not([aria-busy])", "Hint:")
    window.visit(f"{host.url}rules/iron-cross.html?rules=1&cap=on")
    window.find(".kt-house", "(changed)")
    assert window.texts(".toast") == []
