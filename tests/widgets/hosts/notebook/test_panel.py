"""The screens as ipywidgets."""

import gc
import json
import sys
import weakref
from types import SimpleNamespace

import ipywidgets
import pytest
import traitlets

import kit
import widgets
from kit.engine.cards import known
from tests.markup import cards_named, offered, parse, sentence, words, worked_out
from widgets import PlayTable, Walkthrough
from widgets.hosts.notebook import panel
from widgets.hosts.notebook import panel as storage
from widgets.screens.screen import OUR_FAULT, STARTED_AFRESH

SHOWN = [name for name in widgets.__all__ if name[0].isupper() and name != "Chapter"]
# The last takes only a recipe.
GAMELESS = "HandIn", "HandRanks", "Marks", "DealForReal", "TodaysHand", "Builder"
every_widget = pytest.mark.parametrize("name", SHOWN)


def about_the_game(seed, game):
    return kit.Question(f"Is it {game.title}?", answer=True)


def made(name, **traits):
    if name == "Quiz":
        return widgets.Quiz(about_the_game, game=kit.Bingo(), **traits)
    return getattr(widgets, name)(*[kit.Bingo()] * (name not in GAMELESS), **traits)


def hello(widget, tab="a tab", width="wide", view="1", earlier=()):
    greeting = {"tab": tab, "width": width, "earlier": earlier}
    widget.receive({"action": "hello", "value": greeting, "view": view})
    return widget


def opened(kind, game, tab, *earlier):
    panel._made.clear()  # as in a new kernel
    return hello(kind(game), tab, earlier=earlier)


@every_widget
def test_it_is_a_widget_that_goes_in_a_box(name):
    widget = made(name, layout={"width": "50%"})
    assert isinstance(widget, ipywidgets.DOMWidget) and widget.layout.width == "50%"
    for box in ipywidgets.VBox([widget]), ipywidgets.Tab([widget]):
        assert box.get_state()["children"] == [f"IPY_MODEL_{widget.model_id}"]
    first, second = (widget._repr_mimebundle_()[0] for _ in range(2))
    assert first == second and "text/html" in first


@every_widget
def test_a_widget_opens_the_links_that_its_screen_makes(name):
    widget = made(name)
    assert widget.link == widget.screen.link_name


def test_closing_frees_the_screen_and_every_widget_that_it_made():
    panel.Assets.current()  # which all panels share
    before = set(ipywidgets.widgets.widget._instances)
    shown = [made(name) for name in SHOWN]
    screens = [weakref.ref(widget.screen) for widget in shown]
    for widget in shown:
        widget.close()
        widget.close()
        assert all(getattr(widget, mirror.name) is None for mirror in widget.mirrors())
        assert "closed" in repr(widget)
    gc.collect()
    assert [screen() for screen in screens] == [None] * len(shown)
    assert set(ipywidgets.widgets.widget._instances) <= before


@pytest.mark.parametrize("name", [name for name in SHOWN if name not in GAMELESS])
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
    assert sentence(walk) == walk.play.steps[3].text and "Step 3 of" in walk.pages["wide"]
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
    assert [widget.step for widget in twins()] == [0, 2]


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


def test_a_table_that_cant_be_saved_tells_its_page(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    for folder, told in ("folder", []), ("file", [{"unsaved": True}]):
        monkeypatch.setenv("KITCHEN_TABLE_STATE", str(tmp_path / folder))
        walk, sent = hello(Walkthrough(kit.Bingo())), []
        monkeypatch.setattr(walk, "send", sent.append)
        walk.receive({"action": "next"})
        assert sent == told


def test_panels_share_one_script_and_style_which_outlast_closing_every_widget():
    first, second = made("Drills"), made("Referee")
    assert first.assets_id == second.assets_id and "mountScreen" not in str(first.get_state())
    panel.Assets.current().close()
    assert made("Drills").assets_id == panel.Assets.current().model_id != first.assets_id


def test_a_table_that_is_given_a_play_carries_on_from_its_end():
    table = widgets.PlayTable(kit.IronCross(), against="friends")
    table.play = kit.IronCross().start(3, seed=7).choose("row")
    table.handle("look")
    table.handle("choose", "fold")
    assert (table.notice, table.play.choices) == ("", ("row", "fold"))


def test_a_choice_made_before_a_hint_has_come_still_counts():
    widget = opened(PlayTable, kit.Bingo(), "in a hurry")
    turn, option = widget.turn, offered(widget, "choose")[0]
    widget.receive({"action": "hint", "glance": True})
    widget.receive({"action": "choose", "value": option, "once": True, "turn": turn})
    assert widget.play.choices[0] == option


@pytest.mark.parametrize("steps", [0, 2])
def test_a_duplicated_tab_starts_where_the_first_was_and_carries_on_alone(steps):
    def walk(*names):
        return opened(Walkthrough, kit.Bingo(), *(f"{name} {steps}" for name in names))

    first = walk("first")
    for _ in range(steps):
        first.handle("next")
    reached = first.step
    assert walk("copy", "first").step == reached >= steps
    first.step = 9
    reloaded = walk("copy again", "copy", "first")
    assert reloaded.step == reached
    reloaded.step = 5
    assert walk("first again", "first").step == 9


DAMAGED = ["null", "5", "[1]", "", "{", "\xff", "[" * 100_000, '{"moment": 5}', '{"seed": null}']


@pytest.mark.parametrize("name", ["Walkthrough", "PlayTable", "Drills", "Referee", "Presenter"])
def test_a_damaged_state_gives_a_fresh_screen_that_works(name):
    def load():
        return opened(getattr(widgets, name), kit.Bingo(), f"damaged {name}")

    fresh = load()
    for content in DAMAGED:
        fresh.storage.make_room()
        fresh.storage.path.write_text(content, "latin-1")
        again = load()
        assert (again.save(), again.body()) == (fresh.save(), fresh.body())
        assert again.notice == STARTED_AFRESH * content.endswith("}")


@pytest.mark.parametrize(
    "message", [{}, {"action": "hello", "value": 5}, {"action": "next", "once": True}, None]
)
def test_whatever_goes_wrong_the_page_is_answered_and_told(message, monkeypatch, caplog):
    monkeypatch.delenv("KITCHEN_TABLE_STRICT")
    walk, sent = Walkthrough(kit.Bingo()), []
    monkeypatch.setattr(walk, "send", sent.append)
    walk.observe(lambda change: change.new == 2 and sys.exit(), "step")
    turn = walk.turn
    walk.receive({"action": "next"} if message is None else message)
    assert (walk.turn, sent) == (turn + 1, [{"notice": panel.MISHAP}])
    assert caplog.records[0].exc_info
    walk.receive({"action": "step", "value": "4"})
    assert "Step 3 of" in walk.pages["wide"]


class Misspelt(kit.Bingo):
    def notes(self, table):
        return nots if table.face_up else super().notes(table)  # noqa: F821


def test_a_mistake_in_ones_own_game_is_shown_only_beside_its_code(monkeypatch):
    def notice():
        walk = Walkthrough(Misspelt())
        walk.handle("step", str(walk.last_step))
        return walk.notice

    assert notice().startswith("Your code stopped with NameError: name 'nots' is not defined.")
    assert f"line {Misspelt.notes.__code__.co_firstlineno + 1}, in notes: return" in notice()
    monkeypatch.delenv("KITCHEN_TABLE_STRICT")
    monkeypatch.setenv("SERVER_SOFTWARE", "voila/0.5")
    assert notice() == OUR_FAULT


def test_a_typo_in_a_bot_is_shown_with_its_line():
    def mine(view):
        return veiw.decision.options[0]  # noqa: F821

    arena = widgets.Arena(kit.IronCross(), {"Mine": mine})
    arena.handle("run")
    line = f"line {mine.__code__.co_firstlineno + 1}, in mine: return veiw.decision"
    assert "NameError: name 'veiw'" in arena.notice and line in arena.notice


def test_colab_is_told_which_widget_manager_to_use(monkeypatch):
    output = SimpleNamespace(
        enable_custom_widget_manager=lambda: None, _widgets=SimpleNamespace(_installed_url="here")
    )
    monkeypatch.setitem(sys.modules, "google.colab.output", output)
    _, metadata = Walkthrough(kit.Bingo())._repr_mimebundle_()
    assert [*metadata.values()] == [{"colab": {"custom_widget_manager": {"url": "here"}}}]


@pytest.mark.parametrize("name", ["FirstChoice", "Predict", "Drills", "PlayTable"])
def test_a_saved_picture_asks_its_question(name):
    widget = made(name)
    saved = words(parse(widget._repr_mimebundle_()[0]["text/html"]))
    assert sentence(widget) in saved and "Run All Cells" in saved


def test_a_saved_chart_gives_its_figures_to_a_screen_reader():
    lab = widgets.Lab(kit.Bingo())
    lab.handle("many")
    results, picture = worked_out(lab).results, parse(lab.stand_in()).find(".//img")
    said = picture.get("alt").partition("7 players: ")[2].removesuffix("%.")  # to one place or two
    assert float(said) == pytest.approx(100 * results.of()["7 players"].mean)
