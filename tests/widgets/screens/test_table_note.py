"""A table's own note on its rule card."""

import pickle
from html import escape, unescape

import pytest

import kit
import widgets
from kit.engine.rules import LONGEST_NOTE
from kit.teaching import drills
from tests.invented import Commons
from widgets.paper import rule_card
from widgets.screens.house_rules import (
    HouseRulesScreen,
    changed_rules_in_words,
    rules_as_text,
    with_rules,
)

NOTE = "<b>Dealer</b> pours {ante:chips} [if cap:never] & K♠ = 100% "
GAMES = [*(kind() for kind in kit.GAMES.values()), kit.recipe("razz"), Commons()]


@pytest.mark.parametrize("plain", GAMES, ids=repr)
def test_a_note_travels_as_text_and_changes_nothing_else(plain):
    game = plain.with_note(NOTE)
    assert pickle.loads(pickle.dumps(game)) == game
    assert isinstance(game, Commons) or kit.load(game.start(4, 1).code).game == game
    assert with_rules(plain, rules_as_text(game)) == game
    card = rule_card(game)
    assert "<b>Dealer" not in card and unescape(card).count(NOTE.strip()) == 1
    assert "Your rules differ" not in card and "(changed)" not in card
    assert not changed_rules_in_words(game) and "table’s note" not in rule_card(plain)
    assert NOTE.strip() in repr(widgets.RuleCard(game))
    assert repr(drills.question(game, 1)) == repr(drills.question(plain, 1))


@pytest.mark.parametrize("note", ["T", "10", "None", "none", "on", "🂡" * LONGEST_NOTE, ""])
def test_a_link_keeps_any_note_to_the_letter(note):
    start = kit.Bingo(note="T")
    assert with_rules(start, rules_as_text(kit.Bingo(note=note), start)).note == note


def test_what_is_no_note_is_refused():
    with pytest.raises(kit.RuleError, match="at most 300 characters, and that one has 301"):
        kit.Bingo(note=" " * 301)
    with pytest.raises(kit.RuleError, match="must be text"):
        kit.Bingo(note=5)
    assert kit.Bingo(note="one\ntwo\ud800").note == "one two "


def test_the_device_keeps_a_note_and_the_usual_rules_leave_it():
    fresh = HouseRulesScreen.create(kit.IronCross())
    screen = fresh.on_rule("cap=on").on_rule(f"note={NOTE}").on_usual("")
    assert screen.game == kit.IronCross(note=NOTE) and "usual rules" in screen.summary()
    assert fresh.from_device(screen.for_device()).game == screen.game
    assert f'value="{escape(NOTE)}"' in screen.body()


def test_typing_a_note_restarts_nothing():
    ours = widgets.HouseRules(kit.IronCross())
    table, walk = widgets.PlayTable(ours), widgets.Walkthrough(ours)
    others = [kind(ours) for kind in (widgets.Levels, widgets.Drills, widgets.Exam, widgets.Lab)]
    card = widgets.RuleCard(ours)
    table.handle("choose", "row")
    walk.handle("next")
    others[0].handle("hint")

    def progress():
        saved = [panel.screen.save() | {"game": None} for panel in others]
        return table.play.setup.seed, table.play.choices, walk.play.setup.seed, walk.step, saved

    before = progress()
    for note in "Dealer ", "Dealer pours":
        ours.handle("rule", f"note={note}")
    assert progress() == before
    assert kit.load(table.play.code).game.note == "Dealer pours" and "Dealer pours" in repr(card)


@pytest.mark.parametrize(
    "own",
    ["x" * 400, "Ours", 5, property(lambda _: "Ours"), lambda game: 1, kit.house_rule(3, "Note")],
)
def test_a_subclass_keeps_a_note_of_its_own(own):
    annotations = {"note": int} if hasattr(own, "metadata") else {}
    kind = type("Mine", (kit.IronCross,), {"note": own, "__annotations__": annotations})
    game = type("Child", (kind,), {})(cap=True)
    assert game.note and not game.table_note and game.with_note("Hello") == game
    assert with_rules(type(game)(), rules_as_text(game)) == game
    assert "table’s note" not in rule_card(game)
    assert "A note for" not in HouseRulesScreen.create(game).body()
