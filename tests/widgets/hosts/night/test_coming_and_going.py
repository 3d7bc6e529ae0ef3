"""Anybody may join, sit out or leave between two hands, and nobody loses chips while away."""

import random
from dataclasses import replace
from itertools import count

import pytest

import kit
from kit import ChoiceError, TableError
from kit.work import result
from tests.markup import parse, text_of
from tests.widgets.hosts.night.test_night import finished, host_of, moved, night_of, reloaded
from widgets.hosts.room import night as nights
from widgets.hosts.room import night_seat as seats
from widgets.hosts.room import night_table
from widgets.hosts.room.night import Waits
from widgets.hosts.room.night_seat import SeatScreen
from widgets.screens.screen import LiveScreen

SIX = "Ann", "Ben", "Cleo", "Dev", "Eve", "Finn"
long_rounds = pytest.mark.parametrize("slug", ["iron-cross", "screw-your-neighbor"])


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    seeds = count(2**63)
    monkeypatch.setattr(night_table.secrets, "randbits", lambda _: next(seeds))


def round_of(night):
    return night.tables[0].round


def dealt_in(night):
    now = round_of(night).step.table
    return [now.seats[seat].name for seat in now.order]


def saying(night, *choices):
    for choice in choices:
        night = night.chosen(night.waited_for(0)[0], choice)
    return night


def to_the_hand_s_end(night):
    rng = random.Random(1)
    while not round_of(night).is_hand_over:
        night = moved(night, rng)
    return night


def next_hand(night):
    return night.timed_out(0)


def phone_of(name, night):
    return LiveScreen(SeatScreen(f"{name}'s phone", night, narrow=True))


def test_when_every_phone_times_out_iron_cross_costs_one_ante_and_waits():
    for _ in range(150):
        night = night_of(*SIX).dealt(0, "iron-cross")
        for _ in range(30):
            night = night.timed_out(0)
        assert [night.chips_of(number) for number in range(6)] == [99] * 6
        assert (round_of(night).step.table.pot, night.history) == (6, ())
    waits = Waits()
    assert [waits.overdue(night, now) for now in (0, 10**6)] == [[], []]
    assert "Waiting for players." in host_of(night).render()
    night = night.returned(1).with_person(1, knows=("iron-cross",))
    assert phone_of("Ben", night).prompt() == "Waiting for another player."
    night = night.returned(3)
    assert (sorted(dealt_in(night)), round_of(night).step.table.pot) == (["Ben", "Dev"], 6)
    results = finished(night).results
    assert [results[name] for name in ("Ann", "Cleo", "Eve", "Finn")] == [-1] * 4


def test_a_dealer_who_is_away_is_not_made_to_play_against_the_pot():
    night = saying(night_of(*SIX[:3]).dealt(0, "iron-cross"), "fold", "fold").timed_out(0)
    assert (sorted(dealt_in(night)), round_of(night).step.table.pot) == (["Ann", "Ben"], 3)
    ann = phone_of("Ann", night.with_person(0, knows=("iron-cross",)))
    assert "The players have changed." in ann.render()
    assert finished(night).results["Cleo"] == -1


@long_rounds
@pytest.mark.parametrize("going", [{"sits_out": True}, {"presence": "left"}, {"presence": "away"}])
def test_one_goes_and_one_comes_between_two_hands_and_the_pot_and_the_deal_go_on(slug, going):
    night = to_the_hand_s_end(night_of(*SIX[:4]).dealt(0, slug))
    pot, chips = round_of(night).step.table.pot, night.chips_of(2)
    assert pot and dealt_in(night) == ["Ann", "Ben", "Cleo", "Dev"]
    night = next_hand(night.with_person(2, **going).joined("Eve's phone", "Eve"))
    now = round_of(night).step.table
    assert dealt_in(night) == ["Ben", "Dev", "Eve", "Ann"]
    assert (now.pot, now.hand_number) == (pot, 2)
    night = to_the_hand_s_end(night)
    assert night.chips_of(2) == chips
    assert "Cleo" in dealt_in(next_hand(night.returned(2)))


def test_a_leaver_is_told_their_result_and_the_standings_say_that_the_round_is_unfinished():
    night = saying(night_of(*SIX[:3]).dealt(0, "iron-cross"), "fold").with_person(
        0, presence="left"
    )
    assert "You have left, 1 chip down." in phone_of("Ann", night).render()
    assert "A round was not finished." in host_of(replace(night, is_over=True)).render()
    assert "not finished" not in host_of(replace(finished(night), is_over=True)).render()


def test_whoever_beat_the_board_keeps_the_free_ante_when_the_players_change():
    for _ in range(200):
        night = saying(night_of(*SIX[:3]).dealt(0, "iron-cross"), "fold", "row", "fold")
        if not round_of(night).step.table.pot:
            break
    night = next_hand(night.with_person(0, sits_out=True).joined("Dev's phone", "Dev"))
    assert night.tables[0].gains == {"Ann": -1, "Ben": 2, "Cleo": -2, "Dev": -1}


def test_whoever_is_out_of_screw_your_neighbor_cannot_come_back_into_that_round():
    night = night_of(*SIX[:4], rules={"screw-your-neighbor": "1&lives=1"})
    night = to_the_hand_s_end(night.dealt(0, "screw-your-neighbor"))
    out = next(number for number in range(4) if night.chips_of(number) == 99)
    night = night.with_person(out, presence="left").returned(out).joined("Eve's phone", "Eve")
    names = dealt_in(next_hand(night))
    assert "Eve" in names and SIX[out] not in names


@long_rounds
def test_the_last_one_left_takes_the_pot_but_waits_for_one_who_is_only_away(slug):
    night = to_the_hand_s_end(night_of("Ann", "Ben").dealt(0, slug))
    pot, ben = round_of(night).step.table.pot, night.chips_of(1)
    night = next_hand(night.with_person(1, presence="away"))
    assert pot and night.tables[0].is_playing and not night.waited_for(0)
    host = host_of(night)
    host.handle("seats", "2")
    assert sorted(dealt_in(host.night)) == ["Ann", "Robot A (bot)"]
    night = night.with_person(1, presence="left")
    assert night.results == {"Ann": 100 - ben, "Ben": ben - 100}
    assert f"Ann takes the pot of {pot} chip" in text_of(phone_of("Ann", night).render())


@pytest.mark.parametrize("slug", kit.GAMES)
@pytest.mark.parametrize("seed", range(4))
def test_however_people_come_and_go_chips_add_up_and_the_absent_keep_theirs(slug, seed):
    rng, night = (
        random.Random(seed),
        night_of(*SIX[: 2 + seed % 4], seats=seed % 2 * 4, stack=10**6),
    )
    ways = [{"presence": "away"}, {"presence": "left"}, {"sits_out": True}]
    for _ in range(120):
        before, mover, luck = night, rng.randrange(len(night.people)), rng.random()
        if luck < 0.1:
            night = night.with_person(mover, **rng.choice(ways))
        elif luck < 0.22:
            night = night.returned(mover)
        elif luck < 0.25 and len(night.people) < 7:
            night = night.joined(f"phone {len(night.people)}", f"P{len(night.people)}")
        elif night.waited_for(0):
            night = moved(night, rng)
        elif night.players(0) and not night.tables[0].is_playing:
            night = night.dealt(night.chooser(0) or min(night.players(0)), slug)
        was_in = dealt_in(before) if before.tables[0].is_playing else []
        for number, who in enumerate(before.people):
            if not (who.name in was_in or night.people[number].is_dealt_in):
                assert night.chips_of(number) == before.chips_of(number)
        pot = round_of(night).step.table.pot if night.tables[0].is_playing else 0
        assert sum(night.tables[0].gains.values()) + pot == sum(night.results.values()) == 0
        if luck < 0.25:
            again = reloaded(night)
            assert again == night
            name = night.people[mover].name
            assert phone_of(name, again).render() == phone_of(name, night).render()


def test_a_review_has_every_hand_that_the_player_was_dealt():
    night = saying(night_of(*SIX[:3]).dealt(0, "iron-cross"), "row", "row", "row")
    night = finished(next_hand(night.with_person(2, sits_out=True)))
    (played,) = reloaded(night).history
    for name, hands in (("Ann", {1, 2, 3}), ("Cleo", {1})):
        graded = result(seats._reviewing(played, name))
        assert {choice.turn.table.hand_number for choice in graded} >= hands
    assert len(graded) == 1


def test_a_class_counts_no_hand_that_was_dealt_ahead_and_never_shown():
    night = saying(night_of(*SIX[:3]).dealt(0, "iron-cross"), "row", "row", "row")
    night = finished(next_hand(night.with_person(2, sits_out=True)))
    hands = round_of(night).step.table.hand_number
    assert [event for event, _ in night.history[0].seen] == [0, 1] * hands


@pytest.mark.parametrize("slug", kit.GAMES)
def test_the_host_cancels_a_round_and_a_stale_tap_cancels_no_other(slug):
    host = host_of(moved(night_of(*SIX[:4]).dealt(0, slug), random.Random(1)))
    which = parse(host.render()).find(".//button[@data-action='void']").get("data-value")
    assert "The host cancelled the round." in host.handle("void", which)
    assert [host.night.chips_of(number) for number in range(4)] == [100] * 4
    host = host_of(host.night.dealt(host.night.chooser(0), slug))
    assert "That round is over already." in host.handle("void", which)
    assert host.night.tables[0].is_playing


def test_no_bot_joins_friends_who_make_up_a_table_and_any_that_plays_is_in_the_standings():
    three = night_of(*SIX[:4]).with_person(3, sits_out=True)
    assert dealt_in(three.dealt(0, "bingo")) == ["Ann", "Ben", "Cleo"]
    assert list(finished(three.dealt(0, "bingo")).results) == list(SIX[:4])
    asked = replace(three, settings=replace(three.settings, seats=4))
    for night in (three.dealt(0, "pick-a-partner"), asked.dealt(0, "bingo")):
        night = night.with_person(0, knows=tuple(kit.GAMES))
        page = text_of(phone_of("Ann", night).render())
        assert "Robot A (bot)0" in page.partition("Who is winning")[2]
        night = finished(night)
        assert night.results["Robot A (bot)"] == night.history[0].gains["Robot A (bot)"] != 0


def test_a_rebuy_that_is_sent_again_counts_once():
    ann = phone_of("Ann", night_of("Ann", "Ben").with_person(0, chips=0))
    sent = parse(ann.render()).find(".//button[@data-action='rebuy']").get("data-value")
    ann.handle("rebuy", sent)
    ann = phone_of("Ann", ann.night.dealt(0, "bingo").timed_out(0))
    assert ann.night.chips_of(0) < 100
    with pytest.raises(ChoiceError, match="those chips already"):
        ann.on_rebuy(sent)
    assert ann.me.bought == 200


def test_a_rebuy_goes_by_the_chips_that_the_phone_shows():
    night = saying(night_of(*SIX[:3]).dealt(0, "iron-cross"), "fold")
    ann = phone_of("Ann", night.with_person(0, knows=("iron-cross",)))
    page = ann.render()
    assert "Ann · 99 chips" in text_of(page)
    button = parse(page).find(".//button[@data-action='rebuy']")
    assert button.get("aria-disabled") is None
    assert "Ann · 199 chips" in text_of(ann.handle("rebuy", button.get("data-value")))


def test_removal_frees_the_place_and_nothing_undoes_it():
    night = night_of()
    for number in range(40):
        night = night.joined(f"phone {number}", "Ada").removed(number)
    assert night.joined("one more", "Ada").results == {"Ada": 0}
    host = host_of(replace(night_of("Ann", "Ben"), claims={"a new phone": 1}))
    host.handle("remove", "1")
    assert not host.night.claims and "that is final" in host.handle("bot", "1")
    stranger = LiveScreen(SeatScreen("a new phone", host.night))
    assert "removed that seat" in stranger.handle("claim", "1")


def test_any_number_of_removed_players_settle_up_and_it_is_worked_out_once(monkeypatch):
    night = night_of()
    for pair in range(10):
        night = night.joined(f"A{pair}'s phone", f"A{pair}").joined(f"B{pair}'s phone", f"B{pair}")
        night = finished(night.dealt(2 * pair, "screw-your-neighbor"))
        night = night.removed(2 * pair).removed(2 * pair + 1)
    night, calls = replace(night, is_over=True), []
    monkeypatch.setattr(nights, "settle_up", lambda owed: calls.append(1) or kit.settle_up(owed))
    for screen in (host_of(night), *(phone_of(who.name, night) for who in night.people)):
        assert "To settle up" in screen.render()
    owed = night.results
    assert len(calls) == 1 and sum(map(bool, owed.values())) == 20
    for payer, payee, chips in night.payments:
        assert chips > 0
        owed[payer], owed[payee] = owed[payer] + chips, owed[payee] - chips
    assert not any(owed.values())


@pytest.mark.parametrize(
    ("name", "why"),
    [("Ada\u200b", "is taken"), ("\u200b", "Type a name"), ("\u3164", "Type a name"),
     ("Robot A (bot)\u200b", "only for the bots")],
)  # fmt: skip
def test_a_name_is_read_as_it_looks(name, why):
    with pytest.raises(TableError, match=why):
        night_of("Ada").joined("a phone", name)


def test_a_saved_night_whose_names_would_now_be_refused_plays_on():
    night = night_of("Ada", "Ben").with_person(1, name="Ada\u200b").dealt(0, "bingo")
    assert list(finished(reloaded(night)).results) == ["Ada", "Ada\u200b"]
