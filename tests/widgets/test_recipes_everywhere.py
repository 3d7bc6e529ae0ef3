"""A recipe, and a folder's own games, in the referee, at a real table, a night and a class."""

import random
import sys

import pytest

import kit
from kit.games import OWN_FILES, own_games
from tests.markup import parse, words
from tests.own_games import SNAP, snap, write_games
from tests.proof.random_play import random_choice
from tests.widgets.hosts.night.test_night import finished, night_of, reloaded, seeded  # noqa: F401
from tests.widgets.screens.test_referee import marked, send, text
from widgets import DealForReal, Presenter, Referee
from widgets.command import main
from widgets.command.options import offer_folder
from widgets.hosts.lessons import LESSONS, lessons_in
from widgets.hosts.room.night_host import HostScreen
from widgets.hosts.room.night_seat import SeatScreen
from widgets.hosts.voila.pages import shelves
from widgets.screens.game_links import keeping, lesson_link
from widgets.screens.referee_sheet import sheet_as_text

EACH_KIND = "omaha-hi-lo", "pineapple", "stud-hi-lo", "baseball", "anaconda", "three-card-guts"


@pytest.fixture(autouse=True)
def no_own_games(monkeypatch):
    """A command sets these for its whole process."""
    monkeypatch.setenv(OWN_FILES, "[]")
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield
    for name in "courtyard", "twin":
        sys.modules.pop(name, None)


def tap(screen, cards):
    for card in cards.split():
        screen.handle("card", card)


# The referee


@pytest.mark.parametrize("slug", kit.RECIPES)
def test_tapping_in_a_showdown_gets_the_verdict_that_was_played(slug):
    game, rng = kit.recipe(slug), random.Random(slug)
    play = game.start(3, seed=len(slug), deals=1)
    while play.decision:
        calm = [word for word in ("check", "call", "in") if word in play.decision.options]
        play = play.choose(calm[0] if calm else random_choice(play, rng, 0))
    played, screen = play.verdicts[0], Referee()
    table = played.table
    screen.handle("game", slug)
    screen.handle("players", "3")
    screen.handle("enter")
    for place, seat in enumerate(table.order):
        hidden = list(table.hole_cards(seat))
        shown = [card for card in table.cards(seat) if card not in hidden]
        cards = table.cards(seat)
        if game.plan.having("roll"):  # which is entered in the usual pattern
            cards = [(hidden if face == "down" else shown).pop(0) for face in game.plan.faces()]
        tap(screen, " ".join(map(repr, cards)))
        if game.declarations:
            screen.handle("choose", f"said-{place}={table.seats[seat].declared}")
    in_reading_order = sorted(zip(game.layout.places, table.board, strict=True))
    tap(screen, " ".join(repr(card) for _, card in in_reading_order))
    assert screen.picker is None
    assert list(screen.verdict.shares) == [played.shares[seat] for seat in table.order]


def test_a_face_up_four_makes_room_for_one_more_card():
    screen = Referee(kit.recipe("baseball"))
    send(screen, "players", "2")
    send(screen, "check", hand_0="As Ks 4s Qs Js Ts 2h", hand_1="2c 2d 5c 6d 7h Jc Kd")
    assert not screen.verdict and "all of Ann's cards" in text(screen)
    send(screen, "check", hand_0="As Ks 4s Qs Js Ts 2h 8h")
    assert screen.verdict.shares[0] == 1
    send(screen, "check", hand_1="2c 2d 5c 6d 7h Jc Kd 8c")
    assert marked(screen) == {"hand-1"} and "should have 7 cards, not 8" in text(screen)


def test_a_folded_players_queen_still_says_what_is_wild():
    screen = Referee(kit.recipe("follow the queen"))
    send(screen, "players", "3")
    send(screen, "clear")
    send(
        screen, "check", said_0="fold", hand_1="7s 7h 7d 2c 4d 9h Js", hand_2="Ac Kc 8c 5c 3c 2d 6h"
    )
    assert "face-up cards of Ann" in text(screen)
    screen.handle("pick", "hand-0")
    tap(screen, "Qd")
    assert screen.sheet["hand-0"] == "?? ?? Qd" and screen.verdict.shares[1] == 1
    send(screen, "check", hand_0="?? ?? Td")
    assert screen.verdict.shares[2] == 1


def test_nobody_need_be_in_at_guts():
    screen = Referee(kit.recipe("two-card guts"))
    send(screen, "players", "2")
    page = send(screen, "check", said_0="fold", said_1="fold")
    assert "Nobody is in" in page and ">out<" in page and ">fold<" not in page


def test_one_of_our_games_is_refereed_and_its_verdict_opens_on_a_device_without_it():
    screen, friend = Referee(), Referee()
    screen.from_device(keeping({}, snap()))
    screen.handle("game", snap().slug)
    friend.handle("open", sheet_as_text(screen.sheet))
    assert friend.game == snap() and friend.verdict.wins == screen.verdict.wins
    friend.handle("game", "razz")
    friend.handle("game", snap().slug)
    assert friend.game == snap()


def test_a_real_table_keeps_its_game_when_the_device_does_not():
    dealer, later, referee = DealForReal(), DealForReal(), Referee()
    dealer.from_device(keeping({}, snap()))
    dealer.handle("join", {"names": "Zoë, Yan"})
    dealer.handle("game", snap().slug)
    dealer.handle("start")
    for screen in later, referee:
        screen.from_device(dealer.for_device())
    assert later.evening.game == referee.screen.game == snap() and "Zoë" in text(referee)


# A night and a class


def test_a_night_plays_saves_and_counts_each_kind_of_recipe():
    night = night_of("Ann", "Ben", seats=3)
    host = HostScreen(night, lobby=None).on_add({"link": lesson_link(snap())})
    night, rng = host.night, random.Random(1)
    for slug in snap().slug, *EACH_KIND:
        night = reloaded(night.dealt(night.chooser(0) or 0, slug))
        assert words(parse(SeatScreen("Ann's phone", night).render()))
        night = finished(night, rng)
        assert sum(night.results.values()) == 0
    assert reloaded(night).history == night.history and night.history[0].game == SNAP
    assert night.totals.csv.count(b"\n") - 1 == sum(len(one.seen) for one in night.history)
    ended = HostScreen(night, lobby=None).on_end("").night
    assert "1. Snap <b>" in words(parse(SeatScreen("Ann's phone", ended).render()))


@pytest.mark.parametrize("slug", ["two-card-guts", "anaconda"])
def test_a_table_goes_on_without_somebody_who_is_away(slug):
    night = night_of("Ann", "Ben", "Cleo").dealt(0, slug).with_person(2, presence="away")
    assert finished(night).results["Cleo"] == -1


def test_a_phone_can_deal_only_what_is_on_offer():
    with pytest.raises(kit.KitError, match="on offer"):
        night_of("Ann").dealt(0, SNAP)


def test_the_presenter_takes_any_recipe_from_its_menu_or_a_code():
    presenter = Presenter()
    presenter.handle("game", "lowball")
    assert presenter.game == kit.recipe("lowball")
    presenter.handle("open", snap().start(seed=1).code)
    assert presenter.game == snap()


def test_a_simulation_lists_the_cards_as_they_were_dealt():
    rows = kit.simulate(kit.recipe("pineapple"), players=2, hands=3, seed=1)
    assert {len(row["cards"].split()) for row in rows} == {3}


# Commands, and a folder's own games


def test_a_folders_games_are_offered_and_its_broken_files_named(tmp_path, capsys):
    offer_folder(write_games(tmp_path))
    said = dict(line.split(" is left out. ") for line in capsys.readouterr().err.splitlines())
    assert list(said) == ["misspelt.toml", "twin.py", "unfinished.py"]
    assert "wilds" in said["misspelt.toml"] and "line 4" in said["unfinished.py"]
    assert not (tmp_path / "marking.py.ran").exists()
    listed = shelves(lessons_in(LESSONS))["own_games"]
    assert [game.title for game in listed] == ["Courtyard", "Porch"]
    for screen in Referee(), Presenter():
        screen.handle("game", "courtyard")
        assert screen.game.title == "Courtyard"

    night = night_of("Ann", added=tuple(game.stored_as for game in own_games()))
    assert reloaded(finished(night.dealt(0, "courtyard"))).history[0].game == "courtyard"


def test_a_night_with_a_python_game_says_what_it_needs_to_resume():
    with pytest.raises(ValueError, match="--lessons"):
        reloaded(night_of(added=("attic",)))


@pytest.mark.parametrize(
    ("arguments", "changed"),
    [
        (["Texas Hold'em", "--limit", "pot"], "Betting limit: pot"),
        (["porch.toml", "--ante", "2"], "Ante: 2"),
        (["--rounds", "2", "courtyard", "--lessons", "."], "Rounds of betting: 2"),
    ],
)
def test_a_handout_is_of_a_name_a_file_or_a_folders_game(tmp_path, monkeypatch, arguments, changed):
    monkeypatch.chdir(write_games(tmp_path))
    main(["handout", *arguments, "--questions", "2", "--seed", "1"])
    (card,) = tmp_path.glob("*-rules.html")
    assert f"{changed} (changed)" in card.read_text("utf-8")
    assert len(list(tmp_path.glob("*.html"))) == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("handout courtyard", "no game 'courtyard'"),
        ("handout courtyard.py", "--lessons"),
        ("handout misspelt.toml", "no key 'wilds'"),
        ("class lost.toml", "lost.toml can't be read"),
        ("class razz --cap", "Razz has no house rule --cap"),
        ("night --add 1.z.AAAA", "damaged"),
    ],
)
def test_a_command_names_what_is_wrong_with_its_game(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(write_games(tmp_path))
    with pytest.raises(SystemExit, match=cause):
        main(arguments.split())
