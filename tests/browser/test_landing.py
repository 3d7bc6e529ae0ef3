"""The way in: the landing page, the pages behind it, and the basics."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.landing import a_regular, check_length, keep
from tests.browser.pages import PHONE, open_lesson, serious_violations
from tests.browser.test_site import wait_until_saved

PLACES = {"hosts": "night --share", "teachers": "class --share", "coders": "Invent a game"}


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


@pytest.mark.parametrize("where", ["served", "host"])
def test_the_landing_page_is_five_screens_at_most(new_page, request, where):
    page = new_page(viewport=PHONE, service_workers="block")
    page.goto(request.getfixturevalue(where).url)
    expect(link(page, "Iron Cross")).to_be_in_viewport()
    check_length(page)
    assert serious_violations(page) == []


def test_hosts_teachers_and_coders_have_their_pages_with_no_signal(new_page, host):
    page = new_page(viewport=PHONE)
    page.goto(host.url)
    wait_until_saved(page)
    host.broken = ""
    for who, what in PLACES.items():
        page.goto(host.url)
        link(page, f"For {who}").click()
        expect(page.get_by_text(what).first).to_be_visible()


def test_older_links_to_parts_of_the_landing_page_still_arrive(tab, served):
    for part, who in zip(["hosting", "teaching", "coding"], PLACES, strict=True):
        tab.goto(f"{served.url}#{part}")
        expect(tab.locator("h1")).to_have_text(f"For {who}")
    tab.goto(served.url + "#probability")
    expect(link(tab, "At least one")).to_be_visible()


def test_a_teachers_list_and_continue_reach_a_lesson_on_another_page(tab, served):
    tab.goto(served.url + "#set")
    expect(tab.get_by_label("Write a bot")).to_be_visible()
    expect(tab.locator("[value$=presenter], [value$=referee]")).to_have_count(0)
    tab.goto(served.url)
    keep(tab, {"lesson/08-write-a-bot": {"done": ["a"], "stages": 3, "when": 1}})
    expect(link(tab, "Continue Write a bot")).to_be_visible()
    link(tab, "For coders").click()
    expect(tab.get_by_text("1 of 3 stages done")).to_be_visible()
