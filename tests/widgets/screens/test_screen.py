import pytest

import kit
from kit.errors import ChoiceError
from tests.markup import parse, with_class, words
from widgets.markup import tag
from widgets.screens.screen import OUR_FAULT, Screen
from widgets.screens.walkthrough import WalkthroughScreen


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


class Shelf(list):
    keep = list.append

    def recall(self):
        return self[-1] if self else None


def test_a_screen_keeps_its_state_in_whatever_storage_it_is_given():
    shelf, first, second = Shelf(), WalkthroughScreen(kit.Bingo), WalkthroughScreen(kit.Bingo)
    assert not first.resume(shelf)
    first.handle("step", "4")
    assert second.resume(shelf) and second.step == 3
