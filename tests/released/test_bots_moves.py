"""Release 1.0 named a saved state after its bots' first moves, and bots have improved since.

`bots_moves.jsonl` was written by that release. Add to it, but never rewrite a line.
"""

import json
from pathlib import Path

import pytest

import kit
import widgets
from kit.bots import Bot
from tests.markup import sentence
from widgets.notebook import panel

SAMPLES = Path(__file__).with_name("bots_moves.jsonl").read_text("utf-8").splitlines()


def opened(screen, tab, *earlier):
    panel._made.clear()  # as in a new kernel
    widget = eval(screen, {"kit": kit}, {name: getattr(widgets, name) for name in widgets.__all__})
    widget.receive({"action": "hello", "value": {"tab": tab, "earlier": earlier, "width": "wide"}})
    return widget


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("KITCHEN_TABLE_STATE", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("sample", [*map(json.loads, SAMPLES)], ids=lambda sample: sample["screen"])
def test_a_state_that_it_saved_is_still_found(sample, folder):
    (folder / sample["file"]).write_text(sample["saved"], "ascii")
    for tabs in ["second", sample["tab"]], ["third", "second"]:
        widget = opened(sample["screen"], *tabs)
        assert (widget.notice, sentence(widget)) == ("", sample["says"])
        assert json.dumps(widget.save()) == sample["saved"]


@pytest.mark.parametrize("name", ["PlayTable", "Walkthrough", "Presenter"])
def test_a_state_that_is_saved_today_outlasts_any_change_to_the_bots(name, monkeypatch):
    screen = f"{name}(kit.SlotMachine(wild='2'))"
    widget = opened(screen, "first")
    fresh = widget.play
    widget.handle("deal")
    monkeypatch.setattr(Bot, "__call__", lambda _, view: view.decision.options[-1])
    assert opened(screen, "another").play != fresh
    assert opened(screen, "second", "first").play == widget.play


def test_another_play_in_the_same_cell_starts_afresh():
    screen = "Walkthrough(kit.IronCross().start(seed=1).choose('%s'))"
    opened(screen % "row", "first").handle("next")
    assert opened(screen % "column", "second", "first").play.choices[0] == "column"
