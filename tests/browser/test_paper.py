"""Handouts, as a browser prints them and as a screen shows them."""

import io
from functools import cache
from types import SimpleNamespace

import pytest
from pypdf import PdfReader

import kit
from tests.browser.pages import PHONE, WatchedPages, scrolls_sideways, serious_violations
from tests.browser.phone import small_text
from widgets import paper
from widgets.paper import sheets

GAMES = [
    *(game() for game in kit.GAMES.values()),
    kit.SlotMachine(paylines="all", hi_lo=True, low_qualifier=8, limit="pot", blinds=(5, 10)),
    kit.RedAndBlack(pig=True, pig_may_tie=True, declare_in_turn=True, limit="none"),
    kit.Bingo(declare_in_turn=True, pig_may_tie=True, stack=1_000_000, ante=500, bet=1_000),
    kit.CrissCross(hole=5, centre_wild=True, hi_lo=True, limit="pot"),
]


@pytest.fixture(scope="module")
def pages(browser):
    with WatchedPages(browser) as pages:
        yield SimpleNamespace(
            laptop=pages.open(), printer=pages.open(), phone=pages.open(viewport=PHONE)
        )


@cache
def handouts(game):
    return paper.rule_card(game), sheets.worksheet(game), sheets.key(game)


def height(page):
    return page.locator(".kt-sheet").bounding_box()["height"]


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_each_handout_prints_on_one_side_and_a_rule_card_leaves_room(pages, game):
    page = pages.printer
    page.emulate_media(media="print")
    for number, handout in reversed([*enumerate(handouts(game))]):
        page.set_content(handout)
        for size in ("A4", "Letter"):
            assert len(PdfReader(io.BytesIO(page.pdf(format=size))).pages) == 1, (number, size)
    for wide, high in (703, 1031), (725, 965):  # A4 and Letter, inside the margins
        page.set_viewport_size({"width": wide, "height": high})
        assert height(page) < 0.95 * high, "other browsers need a little more"


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_rule_card_fits_a_laptop_inside_a_lesson_and_each_handout_a_phone(pages, game):
    page = pages.laptop
    page.set_content(f"<!doctype html><body style='font-family:Arial'>{paper.rule_card_body(game)}")
    assert height(page) < page.viewport_size["height"] - 100
    for number, handout in enumerate(handouts(game)):
        pages.phone.set_content(handout)
        assert not scrolls_sideways(pages.phone), number
        assert number or small_text(pages.phone.locator(".kt-sheet")) == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_handouts_are_accessible_on_a_phone(pages, theme):
    pages.phone.emulate_media(color_scheme=theme)
    for handout in handouts(GAMES[-1]):
        pages.phone.set_content(handout)
        assert serious_violations(pages.phone) == []
