"""The screens as ipywidgets."""

import gc
import json
import weakref

import ipywidgets
import pytest
import traitlets

import kit
import widgets
from kit.cards import known
from tests.markup import cards_named, offered, sentence, worked_out
from widgets import PlayTable, Walkthrough
from widgets.notebook import panel, storage

SHOWN = [name for name in widgets.__all__ if name != "check"]
every_widget = pytest.mark.parametrize("name", SHOWN)


def made(name, **traits):
    return getattr(widgets, name)(*[kit.Bingo()] * (name != "HandRanks"), **traits)


def hello(widget, tab="a tab", width="wide", view="1"):
    widget.receive({"action": "hello", "value": {"tab": tab, "width": width}, "view": view})
    return widget


def opened(kind, game, tab):
    panel._made.clear()  # as in a new kernel
    return hello(kind(game), tab)


@every_widget
def test_it_is_a_widget_that_goes_in_a_box(name):
    widget = made(name, layout={"width": "50%"})
    assert isinstance(widget, ipywidgets.DOMWidget) and widget.layout.width == "50%"
    for box in ipywidgets.VBox([widget]), ipywidgets.Tab([widget]):
        assert box.get_state()["children"] == [f"IPY_MODEL_{widget.model_id}"]
    first, second = (widget._repr_mimebundle_()[0] for _ in range(2))
    assert first == second and {"image/svg+xml", "text/html"} & set(first)


@every_widget
def test_closing_frees_the_screen_and_every_widget_that_it_made(name):
    before = set(ipywidgets.widgets.widget._instances)
    widget = made(name)
    screen = weakref.ref(widget.screen)
    widget.close()
    widget.close()
    gc.collect()
    assert screen() is None and set(ipywidgets.widgets.widget._instances) <= before
    assert all(getattr(widget, mirror.name) is None for mirror in widget.mirrors())
    assert "closed" in repr(widget)


@pytest.mark.parametrize("name", [name for name in SHOWN if name != "HandRanks"])
def test_the_game_is_a_trait(name):
    widget, heard = made(name), []
    before = widget.pages
    widget.observe(lambda change: heard.append((change.new, widget.pages)), "game")
    widget.game = kit.IronCross(cap=True)
    assert heard == [(kit.IronCross(cap=True), widget.pages)]
    assert widget.pages != before and "Bingo" not in widget.label
    with pytest.raises(kit.RuleError, match="needs a game"):
        widget.game = "bingo"
    assert widget.game == kit.IronCross(cap=True)


def test_a_slider_and_a_walk_through_drive_each_other():
    walk, slider = Walkthrough(kit.IronCross()), ipywidgets.IntSlider()
    ipywidgets.link((slider, "value"), (walk, "step"))
    slider.value = 3
    assert sentence(walk) == walk.play.steps[3].text and "Step 4 of" in walk.pages["wide"]
    walk.receive({"action": "next"})
    assert slider.value == 4
    slider.value = 100
    assert walk.step == walk.last_step == len(walk.play.steps) - 1
    walk.game = kit.Bingo()
    assert (slider.value, walk.play.game) == (0, kit.Bingo())
    walk.close()
    slider.value = 2
    assert walk.step is None


@pytest.mark.parametrize(("name", "value"), [("step", -1), ("step", "2"), ("seat", 9), ("play", 1)])
def test_a_bad_value_is_refused_and_changes_nothing(name, value):
    walk = Walkthrough(kit.IronCross(), step=2)
    before = walk.get_state()
    with pytest.raises(kit.KitError, match=name):
        setattr(walk, name, value)
    assert walk.get_state() == before and walk.step == 2
    with pytest.raises(traitlets.TraitError, match="read-only"):
        walk.last_step = 0


def test_interact_drives_a_table_or_makes_one():
    walk = Walkthrough(kit.Bingo())
    sizes = ipywidgets.interactive(
        lambda players: setattr(walk, "play", walk.game.start(players, seed=1)), players=(2, 7)
    )
    sizes.children[0].value = 6
    assert len(walk.play.chips) == 6
    cards = ipywidgets.interactive(
        lambda wild: widgets.RuleCard(kit.SlotMachine(wild=wild)), wild=["7", "2"]
    )
    cards.children[0].value = "2"
    assert "twos are wild" in cards.result.pages["wide"]


def test_a_choice_at_one_table_can_be_watched_at_another():
    table, walk = PlayTable(kit.IronCross()), Walkthrough(kit.IronCross())
    ipywidgets.dlink((table, "play"), (walk, "play"))
    table.receive({"action": "choose", "value": "column"})
    assert walk.play == table.play and walk.play.choices[0] == "column"


def test_results_are_traits():
    lab, drills, heard = widgets.Lab(kit.Bingo()), widgets.Drills(), []
    lab.observe(lambda change: heard.append(change.new.trials), "results")
    drills.observe(lambda change: heard.append(change.new.tally()), "score")
    lab.handle("many")
    worked_out(lab)
    drills.handle("answer", drills.question.right[0])
    assert heard == [1_000, (1, 1)] and widgets.Referee().verdict.wins == (0, 6, 0)


@pytest.mark.parametrize("game", kit.GAMES.values())
@pytest.mark.parametrize("name", ["PlayTable", "FirstChoice", "Walkthrough", "Presenter"])
def test_no_trait_sends_a_hidden_card(name, game):
    widget = getattr(widgets, name)(game, **{"seat": 0, "step": 2} if name == "Walkthrough" else {})
    seat = widget.moment.seat if name == "Presenter" else widget.seat
    seen = known(widget.play.view(seat, getattr(widget, "step", None)).table.slots)
    state = json.dumps(widget.get_state(), ensure_ascii=False)
    assert cards_named(state) <= set(seen) and widget.play.code not in state
    assert {"play", "game"}.isdisjoint(widget.keys) and bool(cards_named(state)) == bool(seen)


def test_two_views_each_get_their_own_width_of_one_state():
    walk = hello(hello(Walkthrough(kit.Bingo())), "a tab", "narrow", view="2")
    walk.receive({"action": "next", "view": "2"})
    assert all("Step 2 of" in page for page in walk.pages.values())
    assert {width: "kt-narrow" in page for width, page in walk.pages.items()} == {
        "wide": False,
        "narrow": True,
    }
    walk.receive({"action": "leave", "view": "1"})
    walk.receive({"action": "next", "view": "2"})
    assert list(walk.pages) == ["narrow"] and "kt-narrow" in walk.pages["narrow"]


def test_a_choice_made_on_a_stale_table_is_dropped():
    widget = opened(PlayTable, kit.Bingo(), "double click")
    click = {"action": "choose", "value": offered(widget, "choose")[0], "once": True}
    click["turn"] = 0  # made before the greeting was answered, which doesn't make it stale
    widget.receive(click)
    once, turn = widget.play, widget.turn
    assert once.choices[0] == click["value"]
    widget.receive(click)
    assert widget.play == once
    assert widget.turn == turn + 1  # it is still answered


@pytest.mark.parametrize("kind", [PlayTable, Walkthrough])
def test_a_reload_returns_to_the_hand_in_that_tab_only(kind):
    first = opened(kind, kit.SlotMachine(), kind.__name__)
    for action, value in ("rule", "hi_lo=on"), ("deal", ""), ("step", "3"):
        first.receive({"action": action, "value": value})
    again = opened(kind, kit.SlotMachine(), kind.__name__)
    assert (again.moment, again.game) == (first.moment, kit.SlotMachine(hi_lo=True))
    assert opened(kind, kit.SlotMachine(), "another").moment != first.moment


def test_twin_tables_resume_separately():
    def twins():
        return opened(Walkthrough, kit.Bingo(), "twins"), hello(Walkthrough(kit.Bingo()), "twins")

    twins()[1].receive({"action": "next"})
    assert [widget.step for widget in twins()] == [0, 1]


def test_the_widget_holds_no_play_code_until_one_is_asked_for():
    widget = opened(PlayTable, kit.IronCross(), "secret")
    assert widget.play.code not in json.dumps(widget.get_state())
    widget.receive({"action": "share"})
    assert widget.play.code in json.dumps(widget.get_state())
    widget.receive({"action": "deal"})
    assert widget.play.code not in json.dumps(widget.get_state())


def test_old_hands_are_cleared_and_a_bad_disk_is_survived(tmp_path, monkeypatch):
    monkeypatch.setenv("KITCHEN_TABLE_STATE", str(tmp_path))
    monkeypatch.setattr(storage, "MOST_KEPT", 6)
    for tab in range(20):
        storage.StateFile(tab).keep({"tab": tab})
    assert len(list(tmp_path.iterdir())) <= 6
    assert storage.StateFile(19).recall() == {"tab": 19}
    monkeypatch.setenv(
        "KITCHEN_TABLE_STATE", str(storage.StateFile(19).path)
    )  # a file, not a folder
    storage.StateFile(1).keep({})
    assert storage.StateFile(1).recall() is None


def test_a_table_that_is_given_a_play_carries_on_from_its_end():
    table = widgets.PlayTable(kit.IronCross(), against="friends")
    table.play = kit.IronCross().start(3, seed=7).choose("row")
    table.handle("look")
    table.handle("choose", "fold")
    assert (table.notice, table.play.choices) == ("", ("row", "fold"))
