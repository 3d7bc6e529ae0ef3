"""A lesson in Chromium with a sixth of the CPU, as on an old phone."""

from playwright.sync_api import expect

from tests.browser.pages import (
    SLOW_TO_LOAD,
    leave,
    make_first_choice,
    open_lesson,
    open_stage,
    run_all_cells,
    scroll_to_the_stages,
)
from tests.browser.test_lessons import watch_a_hand
from tests.servers import wait_until

LESSON = "01-iron-cross"
# A screen is busy from its greeting until the answer. One that never greets is never busy.
NOTE_ANSWERS = """
window.answered = new Set();
new MutationObserver((changes) => {
  for (const { target } of changes) {
    if (target.matches(".kt:not([aria-busy])")) answered.add(target);
  }
}).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
"""
# A fast computer's sixth can still meet anywidget's deadline, which a slow phone misses.
WATCHED_AND_LATE = f"{NOTE_ANSWERS};{SLOW_TO_LOAD}"
UNANSWERED = "[...document.querySelectorAll('.kt')].filter((el) => !answered.has(el)).length"


def slow_down(page):
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 6})
    page.context.set_default_timeout(180_000)


def test_every_screen_of_a_served_lesson_answers(page, served):
    page.add_init_script(WATCHED_AND_LATE)
    slow_down(page)
    open_lesson(page, served.lesson(LESSON))
    make_first_choice(page)
    for stage in *page.locator("#rail a").all_text_contents(), "Watch":
        open_stage(page, stage)
    page.get_by_role("button", name="Our rules").click()
    expect(page.locator(".output:not(:has(.kt))")).to_have_count(0, timeout=120_000)
    wait_until(lambda: not page.evaluate(UNANSWERED))
    page.keyboard.press("Escape")
    watch_a_hand(page, "Iron Cross")
    expect(page.locator(".kt-notice:not(:empty)")).to_have_count(0)


def test_every_screen_in_jupyterlab_answers(page, lab):
    page.add_init_script(WATCHED_AND_LATE)
    page.goto(lab.notebook(LESSON))
    expect(page.get_by_text("| Idle")).to_be_visible(timeout=120_000)
    slow_down(page)  # only now, since JupyterLab itself would take a minute to start
    run_all_cells(page)
    scroll_to_the_stages(page)
    make_first_choice(page)
    # JupyterLab wakes a cell only when it comes into sight.
    notebook = page.locator(".jp-Notebook .jp-WindowedPanel-outer")
    at_the_foot = """(el) => {
      el.scrollBy(0, el.clientHeight / 2);
      return el.scrollTop + el.clientHeight >= el.scrollHeight - 2;
    }"""
    wait_until(lambda: notebook.evaluate(at_the_foot))
    wait_until(lambda: not page.evaluate(UNANSWERED))
    assert page.evaluate("answered.size") >= 5
    leave(page)
