"""Handouts, as a browser prints them and as a screen shows them."""

import io

import pytest
from pypdf import PdfReader

import kit
from tests.browser.pages import PHONE, scrolls_sideways, serious_violations
from tests.browser.phone import small_text
from widgets import paper

GAMES = [
    *(game() for game in kit.GAMES.values()),
    kit.SlotMachine(paylines="all", hi_lo=True, low_qualifier=8, limit="pot", blinds=(5, 10)),
    kit.RedAndBlack(pig=True, pig_may_tie=True, declare_in_turn=True, limit="none"),
    kit.Bingo(declare_in_turn=True, pig_may_tie=True, stack=1_000_000, ante=500, bet=1_000),
    kit.CrissCross(hole=5, centre_wild=True, hi_lo=True, limit="pot"),
]
every_game = pytest.mark.parametrize("game", GAMES, ids=repr)


@every_game
def test_each_handout_prints_on_one_side(page, game):
    for make in (paper.rule_card, paper.worksheet, paper.key):
        page.set_content(make(game))
        for size in ("A4", "Letter"):
            assert len(PdfReader(io.BytesIO(page.pdf(format=size))).pages) == 1, (make, size)


@every_game
def test_a_rule_card_leaves_room_for_other_browsers(page, game):
    page.emulate_media(media="print")
    page.set_content(paper.rule_card(game))
    for width, height in (703, 1031), (725, 965):  # A4 and Letter, inside the margins
        page.set_viewport_size({"width": width, "height": height})
        assert page.locator(".kt-sheet").bounding_box()["height"] < 0.95 * height


@every_game
def test_a_rule_card_fits_a_laptop_screen_inside_a_lesson(page, game):
    page.set_content(f"<!doctype html><body style='font-family:Arial'>{paper.rule_card_body(game)}")
    assert page.locator(".kt-sheet").bounding_box()["height"] < page.viewport_size["height"] - 100


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_handouts_suit_a_phone(new_page, theme):
    page = new_page(viewport=PHONE, color_scheme=theme)
    for make in (paper.rule_card, paper.worksheet, paper.key):
        for game in GAMES:
            page.set_content(make(game))
            assert not scrolls_sideways(page), (make, game)
        assert serious_violations(page) == []


@every_game
def test_a_rule_card_has_no_small_text_on_a_phone(new_page, game):
    page = new_page(viewport=PHONE)
    page.set_content(paper.rule_card(game))
    assert small_text(page.locator(".kt-sheet")) == []
