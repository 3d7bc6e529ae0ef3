"""The way in: the landing page, the pages behind it, and the basics."""

import pytest
from playwright.sync_api import expect

from tests.browser.landing import TODAY, a_regular, check_length, keep
from tests.browser.pages import PHONE, open_lesson, serious_violations

PLACES = {"hosts": "night --share", "teachers": "class --share", "coders": "Invent a game"}


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


@pytest.mark.parametrize("where", ["served", "host"])
def test_the_landing_page_is_five_screens_at_most(new_page, request, where):
    page = new_page(viewport=PHONE)
    page.goto(request.getfixturevalue(where).url)
    expect(link(page, "Iron Cross")).to_be_in_viewport()
    check_length(page)
    assert serious_violations(page) == []


def test_it_says_what_there_is_to_practise_today(new_device, served):
    page = new_device(timezone_id="UTC")
    page.clock.set_fixed_time(f"{TODAY}T12:00Z")
    page.goto(served.url)
    practice = page.get_by_role("list", name="Practice").locator("span:visible")
    expect(practice).to_contain_text(["One choice", "Practise"])
    keep(page, a_regular(own_games=0) | {"trainer/bingo": {"due": "damaged"}})
    expect(practice).to_contain_text(["Done", "2 to try again in Razz."])
    address = served.lesson("18-trainer") + "#recipe=1.razz"
    expect(link(page, "What should you do?")).to_have_js_property("href", address)


def test_older_links_to_parts_of_the_landing_page_still_arrive(page, served):
    for part, who in zip(["hosting", "teaching", "coding"], PLACES, strict=True):
        page.goto(f"{served.url}#{part}")
        expect(page.locator("h1")).to_have_text(f"For {who}")
    page.goto(served.url + "#probability")
    expect(link(page, "At least one")).to_be_visible()


def test_a_teachers_list_and_continue_reach_a_lesson_on_another_page(page, served):
    page.goto(served.url + "#set")
    expect(page.get_by_label("Write a bot")).to_be_visible()
    expect(page.locator("[value$=presenter], [value$=referee]")).to_have_count(0)
    page.goto(served.url)
    keep(page, {"lesson/08-write-a-bot": {"done": ["a"], "stages": 3, "when": 1}})
    expect(link(page, "Continue Write a bot")).to_be_visible()
    link(page, "For coders").click()
    expect(page.get_by_text("1 of 3 stages done")).to_be_visible()


def test_the_basics_lead_to_the_first_game_and_keep_older_progress(phone_page, served):
    page = phone_page
    page.goto(served.url)
    before = {"at": "watch", "done": ["learn", "ranks", "watch"], "stages": 6, "when": 1}
    keep(page, {"lesson/00-basics": before})
    open_lesson(page, served.lesson("00-basics") + "#watch")
    rail = page.locator("#rail a:visible")
    expect(rail).to_have_text(["Learn", "Ranks", "Practise", "Quiz", "Watch"])
    expect(page.locator("#rail .done")).to_have_count(3)
    assert page.evaluate("device.progress('00-basics')") == before | {"stages": 5}
    link(page, "Quiz").click()
    expect(rail).to_have_count(4)
    link(page, "Next: Iron Cross").click()
    expect(page.locator("h1")).to_have_text("Iron Cross")


@pytest.mark.parametrize("where", ["served", "host"])
def test_a_game_sends_a_beginner_to_a_part_of_the_basics_and_back(new_page, request, where):
    page = new_page(viewport=PHONE)
    server = request.getfixturevalue(where)
    open_lesson(page, server.lesson("13-more-games") + "#recipe=1.razz")
    link(page, "Low hands").click()
    expect(page.locator(".kt-level:visible")).to_contain_text("Level 1 of 1: Low hands")
    assert page.evaluate("device.progress('00-basics').when") == 0
    page.reload()
    link(page, "Back to Razz").click()
    expect(page.locator("h1")).to_have_text("Razz")
