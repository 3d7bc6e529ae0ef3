"""The Builder: whatever is tapped, it holds a game that can be played, and loses nothing."""

import random
import re
from base64 import b64decode
from collections import Counter

import pytest

import kit
import widgets
from kit.engine.recipes import read_recipe
from kit.games.recipes.editing import CANNOT_BE_PLAYED
from tests.markup import AWKWARD_NAMES, offered, parse, reload, text_of
from tests.proof.random_recipes import random_recipe
from widgets.screens.builder import GONE
from widgets.screens.builder_page import BuilderScreen
from widgets.screens.controls import qr_code
from widgets.screens.game_links import game_from_link, our_games
from widgets.screens.screen import LiveScreen

ADDRESS = "https://example.org/"


def builder(source=None, *actions):
    screen = LiveScreen(BuilderScreen.create(source))
    return after(screen, *actions)


def after(screen, *actions):
    for action in actions:
        screen.handle(*action.split(" ", 1))
        assert not screen.notice
    return screen


def moves(screen, page, rng):
    """By action, or by the page that it opens, everything that the page's controls could send."""
    found = {}
    for node in parse(page).iter():
        action, name = node.get("data-action"), node.get("name")
        if not action or node.get("aria-disabled"):
            continue
        if action == "paste":
            values = [{"pasted": random_recipe(rng)}]
        elif action == "code":
            values = [{"link": ADDRESS + screen.link}]
        elif node.tag == "select":
            values = [option.get("value") for option in node]
        elif node.tag == "input":
            typed = ["on", "off"] if node.get("type") == "checkbox" else [*AWKWARD_NAMES, "", "\0"]
            values = [f"{name}={value[:100]}" if name else value for value in typed]
        else:
            values = [node.get("data-value")]
        key = (action, *values) if action == "page" else (action,)
        found.setdefault(key, []).extend(values)
    return found


def walk(screen, seed, taps):
    """Tap at random, favouring what has been tried least. Return the actions that were tried."""
    rng, tried = random.Random(seed), Counter()
    page = screen.render()
    for _ in range(taps):
        found, before = moves(screen, page, rng), screen.game
        (key,) = rng.choices([*found], [1 / (1 + tried[key]) ** 3 for key in found])
        tried[key] += 1
        page = screen.handle(key[0], rng.choice(found[key]))
        assert read_recipe(screen.game.recipe) == screen.plan and "<img src=x" not in page
        assert screen.notice not in (GONE, CANNOT_BE_PLAYED)
        assert not re.search(r'[={}\[\]"]', screen.notice)
        assert not screen.notice or screen.game == before
    assert reload(screen, builder()).game == screen.game
    return {key[0] for key in tried}


def test_any_taps_leave_a_game_that_can_be_played():
    actions = {name[3:] for name in dir(BuilderScreen) if name.startswith("on_")}
    corners = [
        ("tic-tac-toe", "page steps", "step 3"),
        ("razz", "save", "start omaha", "save", "page ours", "forget razz"),
        ("razz", "page paste"),
    ]
    tried = walk(builder(), 1, 250)
    for seed, corner in enumerate(corners * 10):  # where a long walk seldom gets to
        tried |= walk(builder(*corner), seed, 4)
    assert tried == actions - {"resize", "rule", "stop", "work"}


def test_the_sample_deal_stops_at_the_open_step():
    screen = builder("texas-holdem", "page steps")
    pages = [screen.handle("step", stage) for stage in ("0", "2", "")]
    seen = [{card.get("data-card") for card in parse(page).iter()} - {None} for page in pages]
    assert [len(cards) for cards in seen] == [2, 5, 7]


def test_undo_takes_back_changes_but_not_words():
    screen = builder("omaha", "wild 2=on", "type name=Two  <b> ", "wild 2=on", "use 3")
    after(screen, "undo", "undo", "undo")
    assert screen.plan.use == 2 and not screen.plan.wild and screen.game.title == "Two <b>"
    screen = after(reload(screen, builder()), "page words")
    assert parse(screen.render()).find(".//input").get("value") == "Two  <b> "
    assert after(screen, "start razz").game.title == "Two <b>"
    screen.handle("paste", {"pasted": kit.RECIPES["lowball"]})
    assert screen.game == kit.recipe("lowball") and after(screen, "undo").game.title == "Two <b>"


def test_a_tap_that_is_sent_twice_counts_once():
    once = "page steps", "adding 1", "add draw", "count 2", "move 2", "step 1", "remove"
    twice = [action for action in once for _ in range(2)]
    calm, hasty = builder("razz", *once), builder("razz", *twice)
    assert (calm.game, calm.earlier) == (hasty.game, hasty.earlier)


def test_our_games_are_saved_opened_replaced_removed_and_put_back():
    def titles():
        return [game.title for game in our_games(screen.for_device())]

    kept = builder("razz", "type name=One", "save").for_device()
    screen = builder()
    screen.take_up(kept)
    (slug,) = offered(after(screen, "page ours"), "edit")
    after(screen, f"edit {slug}", "type name=Two", "page share")
    assert offered(screen, "save") == ["replace", ""]
    after(screen, "save replace", "type name=Three", "save")
    assert titles() == ["Two", "Three"]
    after(screen, f"forget {screen.game.slug}")
    assert titles() == ["Two"]
    after(screen, "put_back")
    assert titles() == ["Two", "Three"]


def test_the_link_the_code_and_the_file_all_hold_the_game():
    screen = builder(kit.recipe("omaha", limit="pot"), "wild Kd=on", "page share")
    assert game_from_link(screen.link) is type(screen.game) and "limit=pot" in screen.link
    page = screen.handle("code", {"link": ADDRESS + screen.link})
    assert qr_code(ADDRESS + screen.link, "The link as a QR code") in page
    (file,) = (link for link in parse(page).iter("a") if link.get("download"))
    assert b64decode(file.get("href").partition(",")[2]).decode() == screen.game.recipe
    assert "<img" not in screen.handle("undo")
    after(screen, f"type note={random.Random(1).randbytes(1000).hex()}")
    assert "too long for a QR code" in screen.handle("code", {"link": ADDRESS + screen.link})


@pytest.mark.parametrize(
    ("action", "value", "words"),
    [
        ("paste", {"pasted": "iron cross"}, "has no recipe"),
        ("paste", {"pasted": "#recipe=1.z.AAAA"}, "damaged"),
        ("type", "note=" + "x" * 8_000, "Make its note shorter"),
        ("type", "name=" + "x" * 101, "at most 100 letters"),
        ("count", "3", "Tap a step first"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(action, value, words):
    screen = builder("razz")
    assert words in text_of(screen.handle(action, value)) and screen.game == kit.recipe("razz")


def test_other_screens_follow_the_widget_and_set_its_house_rules():
    ours = widgets.Builder(kit.RECIPES["razz"])
    table, card = widgets.PlayTable(ours), widgets.RuleCard(ours)
    table.handle("rule", "limit=pot")
    ours.handle("wild", "2=on")
    assert table.game == card.game == ours.game and ours.game.limit == "pot"
    assert "Twos are wild" in repr(card)
    ours.game = kit.recipe("omaha")
    assert table.game == kit.recipe("omaha")
    with pytest.raises(kit.RuleError, match="has no recipe"):
        ours.game = kit.Bingo()
