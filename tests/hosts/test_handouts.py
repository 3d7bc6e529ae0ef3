"""Handouts as Firefox and WebKit lay them out, and as Firefox prints them."""

import base64
import io
import re
from collections import Counter

import pytest
from pypdf import PdfReader
from selenium.webdriver.common.print_page_options import PrintOptions

from tests.browser.pages import LAPTOP, PHONE
from tests.browser.test_paper import GAMES
from widgets import paper
from widgets.paper import sheets

CENTIMETRES = {"A4": (21.0, 29.7), "Letter": (21.59, 27.94)}
SPILLS = """[...document.querySelectorAll("figure > *")].filter((part) => {
    const [inner, outer] = [part, part.parentElement].map((el) => el.getBoundingClientRect());
    return !inner.width || !inner.height || inner.right > outer.right + 1;
}).map((part) => part.parentElement.textContent)"""


@pytest.fixture(scope="module")
def handouts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handouts")
    for number, game in enumerate(GAMES):
        for make in (paper.rule_card, sheets.worksheet, sheets.key):
            path = folder / f"{game.slug}-{make.__name__}-{number}.html"
            path.write_text(make(game), "utf-8")
    return sorted(folder.iterdir())


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_no_cards_spill_out_of_their_place(new_window, handouts, size):
    window = new_window("about:blank", size)
    for path in handouts:
        window.visit(path.as_uri())
        assert window.ask(SPILLS) == [], path.name
        assert not window.scrolls_sideways(), path.name


def letters(text):
    return Counter(re.findall(r"[A-Z0-9]", text.upper()))


@pytest.mark.parametrize("driver", ["Firefox"], indirect=True)  # WebKit's driver can't print
@pytest.mark.parametrize("size", CENTIMETRES)
def test_each_handout_prints_whole_on_one_side(new_window, handouts, size):
    window, options = new_window("about:blank"), PrintOptions()
    options.page_width, options.page_height = CENTIMETRES[size]
    for path in handouts:
        printed = window.visit(path.as_uri()).driver.print_page(options)
        pages = PdfReader(io.BytesIO(base64.b64decode(printed))).pages
        assert len(pages) == 1, path.name
        # Firefox can leave the ranks off the cards, and print all the rest.
        (shown,) = window.texts(".kt-sheet")
        assert not letters(shown) - letters(pages[0].extract_text()), path.name
