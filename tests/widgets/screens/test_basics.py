"""Poker itself, a part at a time."""

import re

import pytest

import kit
from widgets import Drills, HandRanks, Levels
from widgets.hosts.lessons import LESSONS, find_lesson, lesson_cells
from widgets.hosts.prose import staged
from widgets.screens.levels import links_to_basics, parts_needed
from widgets.screens.practice import DrillsScreen

BETS = ["Betting", "Side pots"]
NEEDS = [
    (kit.IronCross(), ["Poker hands"]),
    (kit.IronCross(wild="2"), ["Poker hands", "Wild cards"]),
    (kit.SlotMachine(), ["Poker hands", "Betting", "Blinds", "Side pots", "Wild cards"]),
    (kit.Bingo(), [*BETS, "Declare"]),
    (kit.ScrewYourNeighbor(), []),
    (kit.recipe("razz"), ["Poker hands", *BETS, "Low hands"]),
    (kit.recipe("low-chicago"), ["Poker hands", *BETS]),
    (kit.recipe("two-card-guts"), ["Poker hands"]),
]


@pytest.mark.parametrize(("game", "parts"), NEEDS)
def test_a_game_links_to_the_parts_that_it_needs(game, parts):
    assert parts_needed(game) == parts
    stages = staged(lesson_cells(find_lesson(LESSONS, "basics").read().cells)).stages
    linked = re.findall(r'href="b.ipynb#(.*?)"', links_to_basics(game, "b.ipynb") or "")
    assert len(linked) == len(set(parts) - {"Poker hands"})
    assert set(linked) <= {stage.anchor for stage in stages if stage.is_optional}


def test_some_levels_keep_the_progress_of_the_rest():
    screen = Levels(only=["A pair", "Betting"])
    screen.take_up({"basics/learn": {"done": ["A pair", "Low hands"]}})
    assert "Level 2 of 2: Betting" in screen.render()
    assert screen.done == {"A pair", "Low hands"}


def test_drills_keep_to_their_topics():
    screen = DrillsScreen.create(only=["Kickers", "Low hands"])
    kinds = {(screen := screen.another()).kind for _ in range(10)}
    assert kinds == {"kickers", "lows"}


def test_plain_ranks_have_no_wild_card_and_no_low():
    ranks = HandRanks(plain=True, cards="Ks Kh 7d 4c 2s")
    assert ranks.high.description == "a pair of kings"
    assert "Best low" not in ranks.render() and "<select" not in ranks.render()


def test_a_bad_name_is_refused():
    for screen in Levels, Drills:
        with pytest.raises(kit.RuleError, match=r"'Wilds' here\. Choose from .*'Wild cards'"):
            screen(only=["Wilds"])
    with pytest.raises(kit.RuleError, match="basics must be the file name"):
        Levels(kit.Bingo(), basics="https://example.org/x.ipynb")
