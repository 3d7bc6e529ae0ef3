import json

import pytest

import kit
from kit.errors import ChoiceError
from tests.markup import offered, parse, with_class, words
from widgets import PlayTable, Walkthrough
from widgets.markup import tag
from widgets.screens import memory, panel
from widgets.screens.panel import Panel
from widgets.screens.screen import OUR_FAULT, Screen


class Fragile(Screen):
    count = 0

    def on_refuse(self, _):
        self.count += 1
        raise ChoiceError("No <b>way</b>.")

    def on_crash(self, _):
        self.count += 1
        raise KeyError("inner workings")

    def on_spoil(self, _):
        self.count = None

    def body(self):
        return tag("p", self.count + 1)


def notice(html):
    return words(with_class(parse(html), "kt-notice")[0])


def test_bad_input_is_named_and_changes_nothing():
    screen = Fragile()
    assert notice(screen.handle("refuse")) == "No <b>way</b>."
    assert screen.count == 0


@pytest.mark.parametrize("action", ["crash", "spoil", "unheard_of"])
def test_our_own_fault_is_logged_and_never_shown_as_a_traceback(action, monkeypatch, caplog):
    monkeypatch.delenv("KITCHEN_TABLE_STRICT")
    screen = Fragile()
    assert notice(screen.handle(action)) == OUR_FAULT
    assert screen.count == 0
    assert caplog.records[0].exc_info


def test_our_own_fault_fails_a_test():
    with pytest.raises(KeyError):
        Fragile().handle("crash")


def opened(screen, tab="a tab"):
    panel._shown.clear()  # as in a new kernel
    widget = Panel(screen)
    widget.receive({"action": "hello", "value": {"tab": tab, "width": "wide"}})
    return widget


def test_a_choice_made_on_a_stale_table_is_dropped():
    widget = opened(PlayTable(kit.Bingo()), "double click")
    click = {"action": "choose", "value": offered(widget.screen, "choose")[0], "once": True}
    click["turn"] = 0  # made before the greeting was answered, which doesn't make it stale
    widget.receive(click)
    once = widget.screen.play
    assert once.choices[0] == click["value"]
    widget.receive(click)
    assert widget.screen.play == once
    assert widget.turn == 3  # it is still answered


@pytest.mark.parametrize("kind", [PlayTable, Walkthrough])
def test_a_reload_returns_to_the_hand_in_that_tab_only(kind):
    first = opened(kind(kit.SlotMachine()), kind.__name__)
    for action, value in ("rule", "hi_lo=on"), ("deal", ""), ("step", "3"):
        first.receive({"action": action, "value": value})
    assert opened(kind(kit.SlotMachine()), kind.__name__).screen.moment == first.screen.moment
    assert opened(kind(kit.SlotMachine()), "another").screen.moment != first.screen.moment


def test_twin_tables_resume_separately():
    def twins():
        first = opened(Walkthrough(kit.Bingo()), "twins")
        second = Panel(Walkthrough(kit.Bingo()))
        second.receive({"action": "hello", "value": {"tab": "twins", "width": "wide"}})
        return first, second

    twins()[1].receive({"action": "next"})
    assert [widget.screen.moment.step for widget in twins()] == [0, 1]


def test_the_widget_holds_no_play_code_until_one_is_asked_for():
    widget = opened(PlayTable(kit.IronCross()), "secret")
    assert widget.screen.play.code not in json.dumps(widget.get_state())
    widget.receive({"action": "share"})
    assert widget.screen.play.code in json.dumps(widget.get_state())
    widget.receive({"action": "deal"})
    assert widget.screen.play.code not in json.dumps(widget.get_state())


def test_old_hands_are_cleared_and_a_bad_disk_is_survived(tmp_path, monkeypatch):
    monkeypatch.setenv("KITCHEN_TABLE_STATE", str(tmp_path))
    monkeypatch.setattr(memory, "MOST_KEPT", 6)
    for tab in range(20):
        memory.Memory(tab).keep({"tab": tab})
    assert len(list(tmp_path.iterdir())) <= 6
    assert memory.Memory(19).recall() == {"tab": 19}
    monkeypatch.setenv("KITCHEN_TABLE_STATE", str(memory.Memory(19).path))  # a file, not a folder
    memory.Memory(1).keep({})
    assert memory.Memory(1).recall() is None
