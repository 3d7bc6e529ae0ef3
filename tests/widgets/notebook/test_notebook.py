import inspect
import subprocess
import sys

import pytest

import kit
from kit.course.levels.basics import PlainPoker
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
