"""How things look in a terminal, and in a notebook that has the engine alone."""

import subprocess
import sys
from xml.etree import ElementTree

import kit
from kit.engine.cards import DECK
from tests.kit.stacking import after, deal

PLAY = deal(kit.IronCross(), ["As Ks Qs 2d", "8c 8h 3d 4c"], "8d 5s Js 3h 8s").choose("row")


def html(thing):
    """The engine's own markup, parsed, which also proves it well formed."""
    return ElementTree.fromstring(f"<div>{thing._repr_html_()}</div>")


def text(element):
    return "".join(element.itertext()).replace("\ufe0e", "")


def rows(thing):
    return [[text(cell) for cell in row] for row in html(thing).iter("tr")]


def test_cards_and_hands():
    red, black = html(DECK[33])[0], html(DECK[0])[0]
    assert (text(red), text(black)) == ("10♥", "2♠") and red.get("style") != black.get("style")
    hand = kit.best_hand("As Ks Qs Js 7h", wild="7")
    assert repr(hand) == "a royal flush (A♠ K♠ Q♠ J♠ 7♥, with 7♥ as 10♠)"
    assert [text(card) for card in html(hand)] == ["A♠", "K♠", "Q♠", "J♠", "7♥"]
    assert repr(kit.best_low("As 2d 3c 4h Ts")) == "10-4-3-2-A low (10♠ 4♥ 3♣ 2♦ A♠)"


def test_a_play_says_where_it_stands_and_whose_turn_it_is():
    assert repr(PLAY) == (
        "Iron Cross, step 4: Ann takes the row.\n"
        "Ben to choose: knowns, unknowns, row, column or fold."
    )
    assert "\n" not in repr(PLAY.choose("row"))
    assert text(html(PLAY)[0]) == "Ann takes the row. (Iron Cross rule 2)"
    assert rows(PLAY)[1] == ["Ann", "A♠K♠Q♠2♦", "row", "-1"]


def test_a_view_shows_only_its_seats_cards():
    assert repr(PLAY.view(1)).splitlines() == [
        "Ann takes the row.",
        "Ann: ?? ?? ?? ??",
        "Ben: 8♣ 8♥ 3♦ 4♣",
        "Middle: 8♦ 5♠ ?? ?? ??",
        "Pot: 2",
    ]
    assert rows(PLAY.view(1)) == [
        ["", "Cards", "Said", "Chips"],
        ["Ann", "????????", "row", "-1"],
        ["Ben", "8♣8♥3♦4♣", "", "-1"],
        ["The middle", "8♦5♠??????", "", "2"],
    ]


def test_a_verdict_is_a_table_under_its_explanation():
    (verdict,) = after(PLAY, "column").verdicts
    assert text(html(verdict)[0]) == verdict.explanation
    assert rows(verdict)[1:] == [["Ann", "A♠K♠Q♠2♦", "0", "2"], ["Ben", "8♣8♥3♦4♣", "2", "0"]]


def test_a_rule_sheet_sets_rulings_apart():
    sheet = kit.RuleSheet("A <b>", one="Deal.", two=kit.Rule("Bet.", ruling="Twice."))
    assert repr(sheet) == "A <b>\n1. Deal.\n2. Bet. Ruling: Twice."
    assert repr(sheet.two) == "A <b> rule 2: Bet. Ruling: Twice."
    assert rows(sheet)[1:] == [["1", "Deal.", ""], ["2", "Bet.", "Twice."]]


def test_playing_and_judging_load_nothing_heavy():
    script = (
        "import sys, kit\n"
        "kit.SlotMachine().start().finish(lambda view: view.decision.options[0])\n"
        "assert not {'numpy', 'matplotlib', 'widgets'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
