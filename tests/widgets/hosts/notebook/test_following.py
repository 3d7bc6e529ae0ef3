"""House rules that are set once, what the device keeps, and screens that wait to be seen."""

from dataclasses import replace

import pytest

import kit
import widgets
from tests.markup import sentence
from widgets.hosts.notebook import panel
from widgets.screens.house_rules import rules_as_text, with_rules
from widgets.screens.screen import STARTED_AFRESH

FOLLOWERS = [
    "Levels",
    "Walkthrough",
    "Drills",
    "PlayTable",
    "Exam",
    "Lab",
    "RuleCard",
    "Referee",
    "FirstChoice",
]
TWOS = kit.SlotMachine(wild="2")


@pytest.fixture(autouse=True)
def new_kernel(tmp_path, monkeypatch):
    monkeypatch.setenv("KITCHEN_TABLE_STATE", str(tmp_path))

    def start():
        panel._made.clear()
        panel._latest.clear()

    start()
    return start


@pytest.fixture
def served(monkeypatch):
    monkeypatch.setenv("SERVER_SOFTWARE", "voila/0.5")


def tell(widget, action, value="", **more):
    """Send a message, and return what the device is given to keep."""
    sent = []
    widget.send = sent.append
    widget.receive({"action": action, "value": value, **more})
    return {key: value for message in sent for key, value in message["keep"].items()}


def hello(widget, kept=None, tab="now", *earlier):
    greeting = {"tab": tab, "width": "wide", "earlier": earlier}
    assert tell(widget, "hello", greeting, kept=kept or {}) == {}
    return widget


@pytest.mark.parametrize("kind", kit.GAMES.values())
def test_every_offered_rule_survives_the_trip_through_a_link(kind):
    for name, rule in kind.rules_of_play().items():
        for value in rule.offered:
            game = replace(kind(), **{name: value})
            assert with_rules(kind(), rules_as_text(game, kind())) == game
            assert with_rules(game, rules_as_text(kind(), game)) == kind()


def test_the_first_version_of_a_rules_link():
    game = kit.SlotMachine(wild=None, hi_lo=True, blinds=(2, 4), stack=77)
    text = "1&stack=77&blinds=2+and+4&wild=none&hi_lo=on"
    assert with_rules(kit.SlotMachine(), text) == game
    assert rules_as_text(game, kit.SlotMachine()) == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2&cap=on", "newer"),
        ("", "damaged"),
        ("1&hi_lo=on", "no house rule called 'hi_lo'"),
        ("1&cap=maybe", "cap must be"),
        ("1&ante=0", "ante"),
        ("1&" + "x" * 9_999, "at most 6,000"),
    ],
)
def test_a_bad_link_says_why_and_changes_nothing(text, cause):
    ours = hello(widgets.HouseRules(kit.IronCross()), {"iron-cross/rules": "1&ante=2"})
    assert tell(ours, "open", text) == {}
    assert cause in ours.notice and ours.game == kit.IronCross(ante=2)


def test_a_link_replaces_the_devices_rules_which_can_be_had_back():
    ours = hello(widgets.HouseRules(kit.IronCross()), {"iron-cross/rules": "1&ante=2"})
    assert tell(ours, "open", "1&cap=on") == {"iron-cross/rules": "1&cap=on"}
    assert ours.game == kit.IronCross(cap=True) and "#rules=1&amp;cap=on" in ours.pages["wide"]
    assert tell(ours, "undo") == {"iron-cross/rules": "1&ante=2"}
    assert tell(ours, "usual") == {"iron-cross/rules": None}


@pytest.mark.parametrize("name", FOLLOWERS)
def test_a_screen_follows_the_devices_rules_and_then_every_change(name, served):
    ours = widgets.HouseRules(kit.SlotMachine())
    follower = hello(getattr(widgets, name)(ours), {"slot-machine/rules": "1&wild=2"})
    assert follower.game == TWOS and "sevens are wild" not in follower.pages["wide"].lower()
    tell(ours, "rule", "hi_lo=on")
    assert follower.game == replace(TWOS, hi_lo=True) and not follower.notice


def test_a_switch_on_any_screen_sets_the_rules_for_all():
    ours = widgets.HouseRules(kit.SlotMachine())
    walk, tip = hello(widgets.Walkthrough(ours)), ours.say("[if wild:Count the {wild_rank:ranks}.]")
    alone, seed = widgets.Drills(kit.SlotMachine()), walk.play.setup.seed
    assert tell(walk, "rule", "wild=2") == {"slot-machine/rules": "1&wild=2"}
    assert (ours.game, walk.game, alone.game) == (TWOS, TWOS, kit.SlotMachine())
    assert "Count the twos." in tip.pages["wide"]
    seeds = {seed, walk.play.setup.seed}
    tell(walk, "rule", "wild=7")
    assert len(seeds | {walk.play.setup.seed}) > 1  # the cards that were seen don't come again
    assert tell(walk, "rule", "wild=joker") == {} and "no house rule" in walk.notice


@pytest.mark.parametrize("name", ["Walkthrough", "PlayTable"])
def test_after_a_link_with_other_rules_the_controls_and_the_table_agree(name):
    def opened():
        table = hello(getattr(widgets, name)(widgets.HouseRules(kit.SlotMachine())))
        tell(table, "open", kit.SlotMachine(wild="Q", hi_lo=True).start(seed=1).code)
        assert table.game == kit.SlotMachine(wild="Q", hi_lo=True)
        return table

    table = opened()
    tell(table, "rule", "wild=7")
    assert table.game == kit.SlotMachine(hi_lo=True), "One switch leaves the others alone."
    tell(table, "rule", "hi_lo=off")
    tell(table, "deal")
    assert table.game == table.ours.game == kit.SlotMachine()

    table = opened()
    assert tell(table, "rule", "wild=2") == {"slot-machine/rules": "1&wild=2"}
    assert table.game == replace(TWOS, hi_lo=True)
    tell(table, "deal")
    assert table.game == table.ours.game == TWOS and not table.notice


def test_a_prepared_hand_keeps_its_own_rules_through_a_reload_and_leaves_ours(new_kernel, served):
    def load(kept, *names):
        new_kernel()
        return hello(widgets.Walkthrough(widgets.HouseRules(kit.IronCross())), kept, *names)

    capped = {"iron-cross/rules": "1&cap=on"}
    walk = load(capped, "a")
    assert tell(walk, "example", "The board wins") == {} and walk.ours.game.cap
    assert load(capped, "b", "a").moment == walk.moment
    assert load({"iron-cross/rules": "1&ante=5"}, "c", "b").game == kit.IronCross(ante=5)


@pytest.mark.parametrize("damage", [5, [], {"score": 5, "done": 5}, "1&cap=maybe", {"score": [1]}])
@pytest.mark.parametrize("name", FOLLOWERS)
def test_a_damaged_device_leaves_a_screen_working(name, damage):
    parts = ["rules", "learn", "practise", "test", "lab"]
    follower = getattr(widgets, name)(widgets.HouseRules(kit.IronCross()))
    before = sentence(follower) if name != "RuleCard" else ""
    hello(follower, {f"iron-cross/{part}": damage for part in parts})
    assert follower.game == kit.IronCross() and not follower.notice
    assert name == "RuleCard" or sentence(follower) == before


def test_the_referee_follows_each_games_rules_and_sets_them():
    kept = {"iron-cross/rules": "1&cap=on", "criss-cross/rules": "1&hole=2", "bingo/rules": 5}
    referee = hello(widgets.Referee(), kept)
    for game in kit.CrissCross(hole=2), kit.Bingo(), kit.IronCross(cap=True):
        tell(referee, "game", game.slug)
        assert referee.game == game and referee.verdict
    assert tell(referee, "rule", "ante=2") == {"iron-cross/rules": "1&ante=2&cap=on"}
    assert hello(widgets.Referee(kit.IronCross()), kept).game == kit.IronCross()


def test_a_served_screen_is_not_built_until_it_is_seen_or_asked_about(served, monkeypatch):
    dealt, start = [], kit.Bingo.start
    monkeypatch.setattr(kit.Bingo, "start", lambda *a, **k: dealt.append(1) or start(*a, **k))
    ours = widgets.HouseRules(kit.Bingo())
    waiting = [getattr(widgets, name)(ours) for name in FOLLOWERS]
    waiting.append(widgets.Walkthrough(ours, seat=1))
    for widget in waiting:
        widget._repr_mimebundle_()
    ours.from_device({"bingo/rules": "1&ante=2"})
    ours.reflect()
    assert not dealt and all(widget.get_state()["pages"] == {} for widget in waiting)
    walk, drills = waiting[1:3]
    assert waiting[-1].seat == 1
    assert walk.play.game == kit.Bingo(ante=2) and walk.pages == {}
    assert "kt-sentence" in hello(drills).pages["wide"]


@pytest.mark.parametrize("name", ["DealForReal", "HandRanks", "HouseRules", "Referee"])
def test_a_served_screen_is_built_by_its_first_greeting(name, served):
    widget = getattr(widgets, name)(*[kit.Bingo()] * (name == "HouseRules"))
    assert "kt-body" in hello(widget).pages["wide"] and not widget.notice


def test_served_twins_keep_their_own_states_whichever_is_seen_first(served, new_kernel):
    first, second = (widgets.Walkthrough(kit.Bingo()) for _ in range(2))
    tell(hello(second), "next")
    new_kernel()
    first, second = (hello(widgets.Walkthrough(kit.Bingo())) for _ in range(2))
    assert (first.twin, first.step, second.twin, second.step) == (1, 0, 2, 2)


def test_a_served_screen_that_cannot_be_built_says_so(served, monkeypatch, caplog):
    monkeypatch.delenv("KITCHEN_TABLE_STRICT")
    walk, sent = widgets.Walkthrough(kit.Bingo(), players=99), []
    walk.send = sent.append
    walk.receive({"action": "hello", "value": {"tab": "a", "width": "wide"}})
    assert sent == [{"notice": panel.UNBUILT}] and walk.turn == 1 and "99" in caplog.text


def test_another_play_in_the_same_cell_starts_afresh(new_kernel):
    start = kit.IronCross().start(seed=1)
    tell(hello(widgets.Walkthrough(start.choose("row")), None, "then"), "next")
    new_kernel()
    walk = hello(widgets.Walkthrough(start.choose("column")), None, "now", "then")
    assert (walk.play.choices[0], walk.step) == ("column", 0)


@pytest.mark.parametrize(
    "name", [follower for follower in FOLLOWERS if follower != "RuleCard"] + ["Presenter"]
)
def test_a_state_from_a_later_release_is_refused_and_left_for_that_release(name, new_kernel):
    def load(*names):
        new_kernel()
        return hello(getattr(widgets, name)(kit.Bingo()), None, *names)

    first = load("a")
    first.storage.keep(first.save() | {"version": first.version})
    assert load("same", "a").notice == ""
    first.storage.keep(later := first.save() | {"version": first.version + 1})
    for names in ("b", "a"), ("c", "b", "a"):
        again = load(*names)
        assert (
            again.notice == STARTED_AFRESH and again.storage.recall()["version"] == later["version"]
        )
