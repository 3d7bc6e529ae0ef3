"""A night as a value: who sits where, who chooses, and where the chips go."""

import json
import random
from dataclasses import replace
from itertools import count

import pytest

import kit
from kit import ChoiceError, TableError
from kit.engine.rules import MOST_CHIPS
from kit.engine.words import signed
from tests.markup import parse
from tests.proof.random_play import random_choice
from widgets.hosts.network import open_port
from widgets.hosts.room import night as saving
from widgets.hosts.room import night_table
from widgets.hosts.room.lobby import Lobby, Room
from widgets.hosts.room.night import Night, Waits
from widgets.hosts.room.night_host import HostScreen
from widgets.hosts.room.night_seat import SeatScreen
from widgets.hosts.room.night_table import NightTable, Settings
from widgets.screens.house_rules import rules_as_text
from widgets.screens.screen import LiveScreen

every_game = pytest.mark.parametrize("slug", kit.GAMES)


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    seeds, asked = count(2**63), []
    monkeypatch.setattr(
        night_table.secrets, "randbits", lambda bits: asked.append(bits) or next(seeds)
    )
    return asked


def night_of(*names, tables=1, **settings):
    night = Night((NightTable(),) * tables, Settings(**settings))
    for name in names:
        night = night.joined(f"{name}'s phone", name)
    return night


def moved(night, rng):
    number, round_ = rng.choice(night.waited_for(0)), night.tables[0].round
    play = round_.choices.get(round_.people.index(number))
    return night.chosen(number, play and random_choice(play, rng, 0.3))


def finished(night, rng=None):
    rng = rng or random.Random(1)
    while night.tables[0].is_playing:
        night = moved(night, rng)
    return night


def reloaded(night):
    return saving.restored(json.loads(json.dumps(saving.saved(night))))


def test_deals_take_all_64_bits_from_secrets(seeded):
    night = night_of("Ann").dealt(0, "bingo")
    assert seeded == [64] and night.tables[0].round.play.setup.seed == 2**63


@pytest.mark.parametrize(("people", "seats"), [(1, 2), (3, 4), (7, 4), (10, 10)])
def test_chips_are_carried_from_game_to_game_and_none_is_lost(people, seats):
    night, rng = night_of(*(f"P{n}" for n in range(people)), seats=seats), random.Random(people)
    for slug in kit.GAMES:
        for number in (n for n, person in enumerate(night.people) if person.chips <= 0):
            night = night.rebought(number)
        if slug not in night.games_for(0):
            assert people > kit.GAMES[slug].table_sizes[-1]
            continue
        had, night = night.people, night.dealt(night.chooser(0) or 0, slug)
        round_ = night.tables[0].round
        if round_.play.game.has_side_pots:
            stacks = dict(zip(round_.people, round_.play.setup.stacks, strict=True))
            assert [stacks[n] for n in range(people)] == [
                min(person.chips, MOST_CHIPS) for person in had
            ]
        night = finished(night, rng)
        assert night.history[-1].game == slug and sum(night.history[-1].gains.values()) == 0
    for person in night.people:
        assert person.result == sum(played.gains[person.name] for played in night.history)
    assert any(night.results.values()) and sum(night.results.values()) == 0


@every_game
def test_it_is_the_same_night_after_being_saved_at_any_move(slug):
    night, rng = night_of("Ann", "Ben", "Cleo").dealt(0, slug), random.Random(2)
    while night.tables[0].is_playing:
        again, seed = reloaded(night), rng.random()
        assert again == night
        night = moved(night, random.Random(seed))
        assert moved(again, random.Random(seed)) == night
    assert reloaded(night) == night


def test_a_move_and_its_pages_never_go_through_the_history():
    class Unread(tuple):
        def __iter__(self):
            raise AssertionError("That takes longer with every round.")

    night = finished(night_of("Ann", "Ben", "Cleo", tables=2).dealt(0, "bingo"))
    gain, csv = night.history[0].gains["Ann"], host_of(night).csv(",")
    night = moved(replace(night, history=Unread(night.history)).dealt(2, "bingo"), random.Random(1))
    assert f"last round {signed(gain)}" in SeatScreen("Ann's phone", night).render()
    assert "Every count so far" in host_of(night).render()
    assert host_of(night).csv(",") == csv and b"\n1,1,Bingo," in csv


def test_the_choice_and_the_deal_go_round():
    night, choosers, dealers = night_of("Ann", "Ben", "Cleo", seats=4), [], []
    night = night.with_person(1, sits_out=True)
    for _ in range(4):
        choosers.append(night.chooser(0))
        night = night.dealt(choosers[-1] or 0, "criss-cross")
        dealers.append(night.tables[0].round.play.setup.names[-1])
        night = finished(night)
    assert choosers == [None, 2, 0, 2] and len(set(dealers)) == 4 and "Ben" not in dealers
    with pytest.raises(ChoiceError, match="isn't your turn to choose"):
        night.dealt(2, "bingo")
    assert night.timed_out(0).dealt(2, "bingo").tables[0].is_playing


def test_a_latecomer_waits_for_the_next_round():
    night = night_of("Ann").dealt(0, "bingo").joined("a phone", "Ben")
    with pytest.raises(ChoiceError, match="aren't in this hand"):
        night.chosen(1, "check")
    assert 1 in finished(night).dealt(1, "bingo").tables[0].round.people


@every_game
def test_nobody_s_absence_stalls_the_table(slug):
    night = night_of("Ann", "Ben", "Cleo").dealt(0, slug)
    for _ in range(30):
        night = night.timed_out(0)
    assert not night.waited_for(0) and "away" in {person.presence for person in night.people}
    away = next(n for n, person in enumerate(night.people) if person.presence == "away")
    assert away not in night.players(0) and away in night.returned(away).players(0)


def test_reading_the_rules_takes_nothing_from_a_turn():
    waits, reading = Waits(), night_of("Ann", patience=40).dealt(0, "iron-cross")
    assert [waits.overdue(reading, now) for now in (0, 79)] == [[], []]
    ready = reading.with_person(0, knows=("iron-cross",))
    assert [waits.overdue(ready, now) for now in (79, 118, 120, 121)] == [[], [], [0], []]
    ended = replace(ready, is_over=True)
    assert [waits.overdue(ended, now) for now in (200, 9_000)] == [[], []]


def test_somebody_who_is_away_puts_in_no_chip_of_their_own_accord():
    night = night_of("Ann").dealt(0, "slot-machine").with_person(0, presence="left")
    play, seat = night.tables[0].round.play, night.tables[0].round.people.index(0)
    assert {move.choice for move in play.moves if move.seat == seat} <= {"check", "fold"}
    assert not play.decision


def test_a_seat_that_is_handed_to_a_bot_plays_on_with_its_chips():
    night = night_of("Ann", "Ben").with_person(1, presence="bot").dealt(0, "iron-cross")
    assert night.waited_for(0) == [0] and 1 in night.tables[0].round.people
    assert finished(night).chooser(0) == 0


def test_a_rebuy_changes_no_result_and_clears_a_debt():
    night = night_of("Ann").with_person(0, chips=-30)
    assert night.games_for(0) == []
    ann = night.rebought(0).people[0]
    assert (ann.chips, ann.bought, ann.result) == (100, 230, -130)
    with pytest.raises(ChoiceError, match="fewer than 100"):
        night.rebought(0).rebought(0)


def test_a_rebuy_in_mid_hand_is_kept():
    night = night_of("Ann").with_person(0, chips=40).dealt(0, "bingo").rebought(0)
    night = finished(night)
    assert night.people[0].chips == 140 + night.history[0].gains["Ann"]


def test_a_seat_moves_only_when_the_host_says():
    night = replace(night_of("Ann"), claims={"a new phone": 0})
    assert night.person_on("a new phone") is None
    after = night.moved("a new phone", 0)
    assert after.person_on("a new phone") == 0 and after.person_on("Ann's phone") is None
    with pytest.raises(ChoiceError, match="no longer asking"):
        night.joined("a new phone", "Ben").moved("a new phone", 0)


def host_of(night):
    port = open_port(0)
    port.close()
    return LiveScreen(HostScreen(night, lobby=Lobby.of(Room(devices=["a new phone"]), port)))


def test_a_class_can_scan_its_code_until_there_are_counts_to_show():
    night = night_of("Ann", "Ben", tables=2).dealt(0, "bingo")
    assert "Scan the QR code" in host_of(night).render()
    page = host_of(finished(night)).render()
    assert "Every count so far" in page and "Scan the QR code" not in page


@pytest.mark.parametrize(
    ("usual", "changed", "words"),
    [
        (kit.IronCross(), kit.IronCross(cap=True), "cap"),
        (kit.SlotMachine(), kit.SlotMachine(hi_lo=True), "hi-lo"),
        (kit.CrissCross(), kit.CrissCross(centre_wild=True), "wild"),
    ],
)
def test_the_minute_of_rules_has_only_those_in_play(usual, changed, words):
    def minute(game):
        rules = {game.slug: rules_as_text(game, usual)}
        seat = SeatScreen("Ann's phone", night_of("Ann", rules=rules).dealt(0, game.slug))
        return " ".join(parse(seat.render()).find(".//ol").itertext())

    assert words not in minute(usual) and words in minute(changed)


def test_the_host_s_note_is_in_the_minute_of_rules_as_text():
    host = host_of(night_of("Ann"))
    host.handle("ruling", "bingo")
    host.handle("rule", "note=<i>No</i> phones {ante}")
    seat = SeatScreen("Ann's phone", host.night.dealt(0, "bingo"))
    note = parse(seat.render()).find(".//p[@class='kt-table-note']/bdi")
    assert note.text == "<i>No</i> phones {ante}"


def test_the_host_s_button_moves_only_the_seat_that_it_named():
    host = host_of(replace(night_of("Ann", "Ben"), claims={"a new phone": 0}))
    for_ann = parse(host.render()).find(".//button[@data-action='move']").get("data-value")
    host.state = host.with_night(replace(host.night, claims={"a new phone": 1}))
    assert "no longer asking for that seat" in host.handle("move", for_ann)
    assert host.night.person_on("a new phone") is None
    host.state = host.with_night(replace(host.night, claims={"a new phone": 0}))
    host.handle("move", for_ann)
    assert host.night.person_on("a new phone") == 0


def test_the_host_s_rules_and_game_hold():
    rules = {"iron-cross": rules_as_text(kit.IronCross(ante=5), kit.IronCross())}
    night = night_of("Ann", game="iron-cross", rules=rules)
    assert night.dealt(0, "iron-cross").tables[0].round.play.game.ante == 5
    with pytest.raises(ChoiceError, match="Bingo can't be played"):
        night.dealt(0, "bingo")


@pytest.mark.parametrize(
    ("name", "why"),
    [("ANN", "is taken"), (" ", "Type a name"), ("x" * 25, "24 characters"),
     ("Robot A (bot)", "only for the bots")],
)  # fmt: skip
def test_a_name_that_will_not_do(name, why):
    with pytest.raises(TableError, match=why):
        night_of("Ann").joined("a phone", name)


def test_a_class_is_spread_evenly_up_to_its_limit():
    night = night_of(*(f"P{n}" for n in range(60)), tables=15)
    assert {len(night.at(table)) for table in range(15)} == {4}
    with pytest.raises(TableError, match="takes 60"):
        night.joined("a phone", "One more")
    with pytest.raises(TableError, match="a table has 10"):
        night_of(*(f"P{n}" for n in range(11)))
