"""The trainer on a phone over several days, served and on the static site with no signal."""

import json
import re
from datetime import UTC, date, datetime, timedelta

from playwright.sync_api import expect

from tests.browser import phone
from tests.browser.pages import leave, open_lesson, serious_violations, wait_until_saved
from tests.browser.screens import button
from tests.browser.test_site import WATCH_FOR_SURPRISES, check_that_python_agreed, toast
from tests.sites import PYTHON
from widgets.screens.trainer import DailyScreen

GAME = "#recipe=1.screw-your-neighbor"
ANSWERS = ".kt-quiz button[data-action=answer]"


def on_day(page, day):
    """In Auckland it is that day already, though not where the kernel is."""
    page.clock.set_fixed_time(datetime(2031, 5, day - 1, 20, tzinfo=UTC))


def kept(page, key):
    return json.loads(page.evaluate(f"localStorage['kt-kept-v1/{key}']"))


def table_in_words(page):
    page.wait_for_selector(ANSWERS)
    return page.locator("details", has_text="The table in words").text_content()


def miss_one(page):
    """Of four positions, keeping is wrong in two."""
    for _ in range(4):
        table = table_in_words(page)
        button(page, "Keep").dblclick()
        expect(page.locator(".kt-said")).to_be_in_viewport()
        expect(button(page, "Next position")).to_be_in_viewport(ratio=1)
        if page.get_by_text("Not quite.", exact=False).count():
            return table
        button(page, "Next position").click()
    raise AssertionError("Keeping was always right.")


def hand_of(day):
    here = DailyScreen.create().from_device({"today": day})
    while not here.play:
        here = here.on_work("")
    return here


def check_todays_hand(page, address):
    """It is the one that this Python finds."""
    open_lesson(page, address)
    here = hand_of("2031-05-03")
    page.locator(ANSWERS).first.click()
    expect(page.locator(".kt-said")).to_contain_text(here.coach.advice.why[:4])
    assert page.locator(".kt-said").text_content().replace("\ufe0e", "").endswith(here.words())
    shared = page.get_by_label("Share your result").input_value()
    assert "2031-05-03" in shared and shared.endswith(f" {address}")


def test_served_a_miss_comes_back_and_a_file_moves_it(new_device, served, tmp_path):
    page = new_device(viewport=phone.PHONE, timezone_id="Pacific/Auckland")
    on_day(page, 2)
    open_lesson(page, served.lesson("18-trainer") + GAME)
    missed = miss_one(page)
    assert kept(page, "trainer/screw-your-neighbor")["due"] == ["2031-05-03"]
    page.reload()
    expect(page.locator(".kt-said")).to_contain_text("Not quite.")
    for drawer in "Your rating", "Other games", "Move to another device":
        page.locator("summary", has_text=drawer).click()
    button(page, "Save to a file").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the file").click()
    download.value.save_as(file := tmp_path / "training.json")
    assert serious_violations(page) == []
    assert phone.small_targets(page.locator("body"), within=".kt") == []
    leave(page)

    page = new_device(viewport=phone.PHONE, timezone_id="Pacific/Auckland")
    on_day(page, 3)
    open_lesson(page, served.lesson("18-trainer") + GAME)
    page.locator("summary", has_text="Move to another device").click()
    page.get_by_label("Load a file").set_input_files(__file__)
    expect(page.get_by_role("alert").first).to_contain_text("not a training file")
    page.get_by_label("Load a file").set_input_files(file)
    expect(page.get_by_text("You missed this before")).to_be_visible()
    assert table_in_words(page) == missed
    check_todays_hand(page, served.lesson("19-todays-hand"))
    leave(page)


def test_on_the_static_site_it_all_works_with_no_signal(new_device, host):
    page = new_device(viewport=phone.PHONE, timezone_id="Pacific/Auckland")
    on_day(page, 2)
    host.hold(PYTHON)
    open_lesson(page, host.lesson("18-trainer") + GAME)
    page.evaluate(WATCH_FOR_SURPRISES)
    first = table_in_words(page)
    button(page, "Keep").dblclick()
    expect(page.locator(".kt-said")).to_contain_text("Not quite.")
    early = kept(page, "trainer/screw-your-neighbor")
    assert (early["answers"][0][:10], early["due"]) == ("2031-05-02", ["2031-05-03"])

    other = page.context.new_page()  # to a device with a record, a newcomer's position is not shown
    open_lesson(other, host.lesson("18-trainer") + GAME)
    expect(other.locator("[inert] .kt-quiz")).to_contain_text("Dealing…")
    expect(other.locator(".kt-training")).not_to_contain_text("Rating")
    other.close()

    host.release()
    page.locator("summary", has_text="Move to another device").click()
    button(page, "Save to a file").click()
    expect(page.get_by_role("link", name="Download the file")).to_be_visible()
    assert page.evaluate("surprises") == []
    assert kept(page, "trainer/screw-your-neighbor") == early
    wait_until_saved(page)
    host.broken = ""
    page.context.set_offline(True)
    on_day(page, 3)
    page.reload()
    button(page, "Next position").click()
    expect(page.get_by_text("You missed this before")).to_be_visible()
    assert table_in_words(page) == first
    button(page, "Swap").click()
    expect(page.locator(".kt-said")).to_contain_text("Right!")
    assert kept(page, "trainer/screw-your-neighbor")["due"] == []
    check_todays_hand(page, host.lesson("19-todays-hand"))


def test_todays_hand_is_there_before_python_and_adds_to_a_record(new_device, host):
    page, host.held = new_device(viewport=phone.PHONE, service_workers="block"), PYTHON
    first, second = (str(date.today() + timedelta(days)) for days in (1, 2))

    def visit(day):
        page.clock.set_fixed_time(datetime.fromisoformat(f"{day}T12:00"))
        open_lesson(page, host.lesson("19-todays-hand"))
        page.evaluate(WATCH_FOR_SURPRISES)

    def answer(day):
        here = hand_of(day)
        page.locator(f"[data-action=answer][data-value='{here.question.right[0]}']").last.click()
        return here

    visit(first)
    here = answer(first)
    expect(page.get_by_label("Share your result")).to_have_value(re.compile(f"Right.*{first}"))
    assert page.locator(".kt-said").text_content().replace("\ufe0e", "").endswith(here.words())
    page.evaluate("addEventListener('pagehide', () => sessionStorage.clear())")  # as a new tab
    visit(first)
    expect(page.locator("[inert] .kt-quiz")).to_contain_text("Dealing…")

    visit(second)
    answer(second)
    expect(toast(page, "Your tap is kept")).to_be_visible()
    assert kept(page, "daily")["days"] == {first: True}
    host.release()
    expect(page.get_by_label("Share your result")).to_have_value(re.compile("2 days in a row"))
    assert kept(page, "daily")["days"] == {first: True, second: True}
    check_that_python_agreed(page, host)
