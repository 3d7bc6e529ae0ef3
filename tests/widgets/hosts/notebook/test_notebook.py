import inspect
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import kit
from kit.teaching.levels import PlainPoker
from tests.markup import parse, words
from widgets import Source, check


@pytest.mark.parametrize("game", kit.GAMES.values())
def test_the_listing_is_the_games_own_source_beside_its_rules(game):
    page = parse(Source(game())._repr_html_())
    source = " ".join(inspect.getsource(game).split())
    listings = [" ".join(words(pre).split()) for pre in page.iter("pre")]
    assert all(listing in source for listing in listings)
    assert any(listing.startswith("def hand(") for listing in listings)
    assert sum(rule.text in words(page) for rule in game.rules) >= 3


def test_the_listing_finds_rules_that_are_named_through_the_game():
    listing = words(parse(Source(PlainPoker())._repr_html_()))
    assert "def hand(" in listing and "Rule 1. Everyone gets five private cards" in listing


def test_a_wrong_answer_names_the_case_and_a_crash_is_no_traceback():
    def card_value(card):
        return card.pips

    def lowest_total(values):
        return values[6]

    assert "should give -" in repr(check(card_value))
    assert "stopped with IndexError" in repr(check(lowest_total))
    line = lowest_total.__code__.co_firstlineno + 1
    assert f"line {line}, in lowest_total: return values[6]" in repr(check(lowest_total))
    assert not check(card_value) and not check(print)
    assert "card_value" in repr(check(print))


SIXTHS = {face: Fraction(1, 6) for face in range(1, 7)}
TABLE = {"share": [0.1 + 0.2, np.nan], "who": pd.array(["Ann", pd.NA])}


@pytest.mark.parametrize(
    ("answer", "right", "is_same"),
    [
        (dict.fromkeys(SIXTHS, 1 / 6), SIXTHS, True),
        (dict.fromkeys(SIXTHS, 0.17), SIXTHS, False),
        ({1: 1 / 6}, SIXTHS, False),
        ({"a": [{1 / 3, 2}]}, {"a": [{Fraction(1, 3), 2}]}, True),
        ({0.5, 2}, {Fraction(1, 3), 2}, False),
        (sum([0.1] * 9) + 0.1, 1, True),
        (Decimal("0.1"), 0.1, True),
        (10**12 + 1, 10**12, False),
        (0, 1e-10, False),
        (pd.DataFrame(TABLE), pd.DataFrame(TABLE | {"share": [0.3, np.nan]}), True),
        (pd.DataFrame(TABLE), pd.DataFrame(TABLE | {"share": [0.4, np.nan]}), False),
        (pd.DataFrame(TABLE), pd.DataFrame(TABLE).rename(columns={"who": "name"}), False),
        (pd.Series([1, 2], ["a", "b"]), pd.Series([1, 2], ["b", "a"]), False),
        (pd.Series([1, 2]), [1, 2], True),
        (None, pd.DataFrame(TABLE), False),
    ],
)
def test_check_compares_what_the_values_mean_and_blames_no_function_that_ran(
    answer, right, is_same
):
    feedback = check(lambda _: answer, lambda _: right, [0])
    assert feedback.passed == is_same and (is_same or "should give" in feedback.words)


def test_the_engines_values_are_pictures_in_a_notebook_and_start_without_numpy():
    script = """
import os, sys
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
import kit, widgets
play = kit.IronCross().start(seed=1).finish(kit.BOTS["steady"])
hand = kit.best_hand("As Ks Qs Js 7h", wild="7")
for value in hand.cards[0], hand, play.steps[3], play, play.view(0), play.verdicts[0]:
    assert "<svg" in shell.display_formatter.format(value)[0]["text/html"], value
for game in kit.GAMES.values():
    for name in "FirstChoice Walkthrough Predict Drills PlayTable RuleCard Referee".split():
        assert "text/plain" in shell.display_formatter.format(getattr(widgets, name)(game()))[0]
os.environ["SERVER_SOFTWARE"] = "voila"  # elsewhere a lab draws a chart, for the saved notebook
for game in kit.GAMES.values():
    assert "text/plain" in shell.display_formatter.format(widgets.Lab(game()))[0]
assert not {"numpy", "matplotlib"} & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")


@pytest.mark.parametrize("file", ["widgets.py", "widgets/__init__.py"])
def test_a_file_that_hides_the_widgets_is_named_in_a_notebook_only(tmp_path, file):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).touch()

    def said(script):
        command = [sys.executable, "-c", script]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr

    assert f"{file} hides Kitchen Table's own `widgets`" in said("import IPython, kit")
    assert said("import kit") == ""
