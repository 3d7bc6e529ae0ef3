"""A game as a link, "our games", and the lesson whose address chooses its game."""

import json
import random
import textwrap
import zlib
from base64 import urlsafe_b64encode

import pytest

import kit
import widgets
from kit.games import recipes as catalogue
from tests.own_games import SNAP, snap
from widgets.screens import game_links as links
from widgets.screens import offer

RELEASED = (
    "1.z.w6Y7OC-xQMEmya7aoNZGP8lOITozTaHCSqEyFsVYr8Tk7GJ47Ogo2GTaAaPMRj_TTgGYVhRygR5OzkjMS09VKCnPB7o"
    "BHodewCiCOwjuGhOs4YEIWiNs8rFcAOWMAUs"
)
LESSON = "https://example.org/13-more-games.html"


def packed(content):
    packer = zlib.compressobj(wbits=-15)
    raw = packer.compress(content) + packer.flush()
    return "1.z." + urlsafe_b64encode(raw + zlib.crc32(raw).to_bytes(4, "big")).decode()


def numbered(number, note=""):
    return kit.recipe(
        f'version = 1\nname = "No. {number}"\nnote = "{note}"\nsteps = [{{deal = 1}}]'
    )


def test_the_kits_games_go_by_name_and_any_other_fits_a_qr_code():
    for slug, text in kit.RECIPES.items():
        assert links.link_text(kit.recipe(slug)) == f"1.{slug}"
        changed = kit.recipe(f"# Ours\n{text}")
        assert len(link := links.link_text(changed)) < 500
        assert links.game_from_link(link) is type(changed)


@pytest.mark.parametrize(
    "pasted",
    [
        RELEASED,
        f"Try {LESSON}#recipe={RELEASED}. It is good!",
        f"{LESSON}#recipe={RELEASED}&rules=1&ante=2",
        f"{LESSON}%23recipe%3D{RELEASED}",
        f"{LESSON}#recipe=" + "\n> ".join(textwrap.wrap(RELEASED, 30)),
        f"{LESSON}#watch={snap().start(seed=1).code}.2.0",
        SNAP,
    ],
    ids=range(7),
)
def test_a_game_is_found_in_whatever_was_pasted(pasted):
    assert links.game_from_link(pasted).recipe == SNAP


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "Paste"),
        ("2.omaha", "newer"),
        ("1.omah", "isn’t here: “omah”"),
        (f"{LESSON}#recipe=", "damaged"),
        (LESSON, "holds no game"),
        ("1.z." + "A" * 60_000, "too long"),
        (packed(b"=" * 30_000_000), "more than a recipe can"),
        (packed(b"\xff="), "damaged"),
        (packed(b"bingo"), "damaged"),
        (packed(SNAP.replace("deal = 4", "deal = 40").encode()), "step 1"),
    ],
    ids=range(10),
)
def test_a_bad_link_is_refused_with_its_cause(text, cause):
    with pytest.raises(kit.KitError, match=cause):
        links.game_from_link(text)


def test_no_cut_or_changed_link_opens():
    for at in range(4, len(RELEASED) - 1):
        other = "B" if RELEASED[at] == "A" else "A"
        for text in RELEASED[:at], RELEASED[:at] + other + RELEASED[at + 1 :]:
            with pytest.raises(kit.CodeError):
                links.game_from_link(text)


def test_our_games_are_added_once_removed_and_bounded():
    kept = links.keeping(links.keeping(links.keeping({}, snap()), numbered(0)), snap())
    assert links.our_games(json.loads(json.dumps(kept))) == [type(numbered(0)), type(snap())]
    assert links.our_games(links.forgetting(kept, snap().slug)) == [type(numbered(0))]
    for note, most in ("", links.MOST_KEPT), (random.Random(1).randbytes(3_000).hex(), 4):
        kept = {}
        for number in range(most):
            kept = links.keeping(kept, numbered(number, note))
        with pytest.raises(kit.RuleError, match="no room"):
            links.keeping(kept, numbered(most, note))


def test_damage_among_our_games_is_passed_over_and_a_newer_list_is_left_alone():
    games = [None, 3, {}, {"link": []}, {"link": 5}, {"link": "1.z.AA"}, {"link": RELEASED}]
    assert links.our_games({"our-games": {"version": 1, "games": games}}) == [type(snap())]
    assert links.our_games({"our-games": "what"}) == []
    with pytest.raises(kit.RuleError, match="newer"):
        links.keeping({"our-games": {"version": 2, "games": games}}, snap())


def test_the_menu_has_every_game_by_family_and_makes_no_class(monkeypatch):
    ours = type(snap())
    monkeypatch.setattr(catalogue, "kind_of", None)
    offer._stock.cache_clear()
    games = offer.on_offer([ours])
    assert list(games) == [*kit.GAMES, *kit.RECIPES, ours.slug]
    assert list(games.families)[1:] == ["Our games", *catalogue.FAMILIES]
    assert "Snap &lt;b&gt;" in offer.game_menu(games, "razz")


def visit(panel, recipe):
    sent = []
    panel.send = sent.append
    hello = {"tab": "a tab", "width": "wide", "recipe": recipe}
    panel.receive({"action": "hello", "value": hello, "kept": {}})
    return sent[0]["game"], panel.pages["wide"]


@pytest.fixture(params=[("SERVER_SOFTWARE", "voila"), ("VOILA_PREHEAT", "True")])
def ours(request, monkeypatch):
    monkeypatch.setenv(*request.param)
    return widgets.AnyRecipe(kit.recipe("razz", ante=2))


def test_the_first_address_chooses_the_game_of_every_screen(ours):
    card, walk = widgets.RuleCard(ours), widgets.Walkthrough(ours)
    named, page = visit(card, RELEASED)
    assert named["slug"] == snap().slug and "Razz" not in page and "<b>{0}" not in page
    assert visit(walk, "1.omaha")[0] == named and walk.game == snap()


@pytest.mark.parametrize("recipe", ["", "1.razz"])
def test_the_notebooks_own_game_keeps_its_house_rules(ours, recipe):
    assert visit(ours, recipe)[0]["link"] == "1.razz" and ours.game.ante == 2


def test_a_damaged_address_shows_no_game(ours):
    named, page = visit(widgets.RuleCard(ours), RELEASED[:-9])
    assert named == {"refusal": links.DAMAGED} and "Razz" not in page


def test_a_recipe_pasted_from_a_chat_opens_its_game():
    pasted = f"We play this:\n```toml\n{kit.RECIPES['razz']}```"
    assert links.game_from_link(pasted) is type(kit.recipe("razz"))
