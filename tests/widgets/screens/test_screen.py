"""The one kind of screen, and the codec that saves it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum
from typing import Literal, NamedTuple

import pytest

import kit
from kit.engine.errors import ChoiceError
from tests.invented import Commons
from tests.markup import parse, with_class, words
from widgets import Walkthrough
from widgets.markup import tag
from widgets.screens.codec import Unsaved, decode, encode
from widgets.screens.screen import OUR_FAULT, LiveScreen, Screen


@dataclass(frozen=True)
class Fragile(Screen):
    count: int = 0

    def on_add(self, _):
        return replace(self, count=self.count + 1)

    def on_refuse(self, _):
        self.on_add("")
        raise ChoiceError("No <b>way</b>.")

    def on_crash(self, _):
        self.on_add("")
        raise KeyError("inner workings")

    def on_spoil(self, _):
        return replace(self, count=None)

    def body(self):
        return tag("p", self.count + 1)


def notice(html):
    return words(with_class(parse(html), "kt-notice")[0])


def test_bad_input_is_named_and_changes_nothing():
    screen = LiveScreen(Fragile())
    assert notice(screen.handle("refuse")) == "No <b>way</b>."
    assert screen.count == 0


@pytest.mark.parametrize("action", ["crash", "spoil", "unheard_of"])
def test_our_own_fault_is_logged_and_never_shown_as_a_traceback(action, monkeypatch, caplog):
    monkeypatch.delenv("KITCHEN_TABLE_STRICT")
    screen = LiveScreen(Fragile())
    assert notice(screen.handle(action)) == OUR_FAULT
    assert screen.count == 0
    assert caplog.records[0].exc_info


def test_our_own_fault_fails_a_test():
    with pytest.raises(KeyError):
        LiveScreen(Fragile()).handle("crash")


def test_a_state_that_the_store_refuses_never_counts():
    def store(state):
        if state.count > 1:
            raise ChoiceError("The disk is full.")

    screen = LiveScreen(Fragile(), store)
    assert [notice(screen.handle("add")) for _ in range(2)] == ["", "The disk is full."]
    assert screen.count == 1


class Shelf(list):
    keep = list.append

    def recall(self):
        return self[-1] if self else None


def test_a_screen_keeps_its_state_in_whatever_storage_it_is_given():
    shelf, first, second = Shelf(), Walkthrough(kit.Bingo), Walkthrough(kit.Bingo)
    assert not first.resume(shelf)
    first.handle("step", "4")
    assert second.resume(shelf) and second.screen.step == 3


class Colour(Enum):
    RED = "red"


class Pair(NamedTuple):
    name: str
    share: float = 0.5


@dataclass(frozen=True)
class Nested:
    pairs: tuple[Pair, ...]
    cache: Unsaved[object] = None


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        (int | None, None),
        (int | bool, True),
        (Literal["a", "b"] | None, "b"),
        (Colour, Colour.RED),
        (range, range(2, 5)),
        (frozenset[tuple[int, str]], frozenset({(2, "b"), (1, "a")})),
        (Mapping[int, Nested], {3: Nested((Pair("a"), Pair("b", 1)))}),
        (Mapping[str, kit.Game], {"ours": kit.SlotMachine(blinds=(2, 4), wild=None)}),
        (kit.Game, Commons()),
        (int | kit.Play, Commons().start(3, seed=1).finish("steady")),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_value_comes_back_from_json_as_it_was(kind, value):
    again = decode(kind, json.loads(json.dumps(encode(value))), [Commons])
    assert again == value and type(again) is type(value)


@pytest.mark.parametrize(
    ("kind", "saved"),
    [
        (int, True),
        (int | None, "3"),
        (Literal["a"], "b"),
        (tuple[str, ...], "abc"),
        (tuple[int, int], [1]),
        (Pair, ["a", 1, 2]),
        (Nested, {}),
        (Mapping[str, int], {"a": "b"}),
        (kit.Game, ["whist", {}]),
        (kit.Play, "k1damaged"),
    ],
    ids=str,
)
def test_json_of_another_shape_is_refused(kind, saved):
    with pytest.raises((TypeError, ValueError, kit.KitError)):
        decode(kind, saved)


def test_only_a_field_that_is_marked_may_be_left_out():
    assert encode(Nested((), cache=object())) == {"pairs": []}
    with pytest.raises(TypeError, match="Unsaved"):
        encode(Nested((object(),)))
