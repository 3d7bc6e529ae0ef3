"""All that the phones and the host's screen are sent, over real sockets, on two different deals."""

import asyncio
import random
from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import pytest

import kit
from kit.engine.cards import DECK
from tests.classes import Teacher, run
from tests.nights import Player
from tests.proof.random_play import pauses, random_rules
from tests.proof.secrecy import redealt
from widgets.hosts.network import Port, open_port
from widgets.hosts.room import gathering, server
from widgets.hosts.room import night_table as table
from widgets.hosts.room.lobby import Lobby, Room
from widgets.hosts.room.night import Night
from widgets.hosts.room.night_host import HostScreen
from widgets.hosts.room.night_table import Round

HOST = None


@pytest.fixture
def sent(monkeypatch):
    """By seat, every answer and every page, as people at a night repeat a play.

    The phones of the seats that are `watched` look after every move, and the others at the end.
    """
    monkeypatch.setattr(gathering, "GATHER_SECONDS", 0)
    monkeypatch.setattr(gathering, "BATCH_SECONDS", 0)
    shown = open_port(0)  # its number is on the host's screen, so both nights name the same one
    deal = table.NightTable.dealt

    def record(play, watched=None, hints=False):
        def dealt(*arguments):
            fair = deal(*arguments)
            return replace(fair, round=Round(play.rewind(0), fair.round.people))

        monkeypatch.setattr(table.NightTable, "dealt", dealt)
        return run(_night(play, watched or range(len(play.chips)), shown, hints))

    yield record
    shown.close()


async def _night(play, watched, shown: Port, hints):
    names, ports, slug = play.setup.names, (open_port(0), open_port(0)), play.game.slug
    night = Night((table.NightTable(),), table.Settings(seats=len(names), hints=hints))
    room = Room(count().__next__, code="BBBBBB")
    venue = gathering.Venue(room, shown, shown, RecordInMemory(), None)
    session = gathering.Gathering(venue, HostScreen(night, lobby=Lobby.of(room, shown)))
    routes = server.phone_routes(session), server.big_screen_routes(session)
    servers = list(map(server._listen, ports, routes))
    at = SimpleNamespace(
        url=ports[0].url, private=ports[1].url, room=room.code, secret=session.secret
    )
    host, phones = await Teacher.arrive(at), [Recorder(at) for _ in names]
    pages = []

    async def do(seat, action, value=""):
        turn = session.state.night.tables[0].turn  # an unwatched phone's page may be behind
        status, said = await phones[seat].attempt(action, value, turn)
        assert status == 200, said
        pages.append(await host.socket.read_message())
        for watcher in watched:
            await phones[watcher].look()

    try:
        for phone, name in zip(phones, names, strict=True):
            await phone.join()
            await host.socket.read_message()
            await phone.do("sit", {"name": name})
            await host.socket.read_message()
        await do(0, "deal", slug)
        for seat in range(len(names)):
            await do(seat, "know", slug)
        moves = list(play.moves)
        while (round_ := session.state.night.tables[0].round).shown < len(play.steps) - 1 or moves:
            if not round_.choices:
                await do(min(round_.awaited), "go_on")
                continue
            seat, choice, _ = moves.pop(0)
            if hints and choice != "allow":
                await phones[seat].do("hint")
                await phones[seat].do("topic", "sum")
            await do(seat, "choose", choice)
        for unwatched in sorted({*range(len(phones))} - {*watched}):
            await phones[unwatched].look()
    finally:
        host.socket.close()
        for listener in servers:
            listener.stop()
            await listener.close_all_connections()
        await asyncio.sleep(0)
    return {HOST: pages} | {seat: phone.heard for seat, phone in enumerate(phones)}


class RecordInMemory:
    latest = None

    def keep(self, saved):
        is_new, self.latest = saved != self.latest, saved
        return is_new


class Recorder(Player):
    def __init__(self, night):
        super().__init__(night)
        self.heard = []

    async def send(self, call, body, **headers):
        self.heard.append(await super().send(call, body, **headers))
        return self.heard[-1]


def assert_same(one, other):
    assert len(one) == len(other)
    for place, (this, that) in enumerate(zip(one, other, strict=True)):
        assert this == that, f"Message {place} differs."


@pytest.mark.parametrize("kind", kit.GAMES.values())
@pytest.mark.parametrize("seed", range(3))
def test_redealing_the_cards_that_a_screen_has_not_seen_changes_nothing_it_is_sent(
    sent, kind, seed
):
    rng = random.Random(seed)
    game, deck = random_rules(kind, rng) if seed else kind(), rng.sample(DECK, len(DECK))
    start = game.start(game.size_near(2 + seed), 2**63 + seed, deck=deck, deals=1)
    moments = [moment for moment in pauses(start, rng) if moment.table.hand_number == 1]
    moments = [
        moment for moment in moments if not moment.decision or moment.decision.kind != "block"
    ]
    # By its end a hand may have shown every card, so stop short of that too.
    for play in moments[-2:][: 1 if seed else 2]:
        seat = rng.randrange(len(play.chips))
        other = redealt(play, deck, seat, rng)
        one, two = sent(play, [seat]), sent(other, [seat])
        assert_same(one[seat], two[seat])
        assert_same(one[HOST], two[HOST])
        assert one != two or play.table.seats == other.table.seats, "Some seat should see it."
        assert str(play.setup.seed) not in str(one) and play.code[:12] not in str(one)


@pytest.mark.parametrize(("name", "kind"), [("anaconda", "pass"), ("five-card-draw", "draw")])
def test_cards_that_are_passed_or_drawn_reach_only_those_who_would_see_them(sent, name, kind):
    start = kit.recipe(name).start(3, 3, deals=1)
    while start.decision.kind != kind:
        start = start.choose(start.decision.options[0])
    seat, plays = start.decision.seat, []
    for option in start.decision.options[-2:]:
        play = start.choose(option)
        for _ in range(2):
            play = play.choose(play.decision.options[0])
        plays.append(play)
    one, two = map(sent, plays)
    seeing = {seat, (seat + 1) % 3} if kind == "pass" else {seat}
    assert {who for who in one if one[who] != two[who]} == seeing


def test_a_hint_gives_away_no_more(sent):
    rng = random.Random(5)
    deck = rng.sample(DECK, len(DECK))
    play = kit.Bingo().start(3, 1, deck=deck, deals=1).choose("check").choose("check")
    seat = play.moves[-1].seat
    one, two = (
        sent(variant, [seat], hints=True) for variant in (play, redealt(play, deck, seat, rng))
    )
    assert "The sum" in str(one[seat]) and one != two
    assert_same(one[seat], two[seat])


def test_waiting_for_a_neighbor_gives_no_king_away(sent):
    game = kit.ScrewYourNeighbor()
    king = game.start(4, 1, deck="2c Kd 9h 5s", deals=1).choose("swap")
    none = game.start(4, 1, deck="2c Qd 9h 5s", deals=1).choose("swap")
    assert king.decision.kind == "block"
    one, two = sent(king.choose("allow")), sent(none)
    assert any("Waiting for Ben." in page for page in one[HOST])
    for bystander in (HOST, 2, 3):
        assert_same(one[bystander], two[bystander])
    before_the_swap = slice(0, -1)
    assert_same(one[0][before_the_swap], two[0][before_the_swap])


@pytest.mark.parametrize("kind", [kit.Bingo, kit.RedAndBlack, kit.PickAPartner])
def test_a_sealed_choice_changes_nothing_that_the_others_are_sent(sent, kind):
    play = kind().start(4, 3, deals=1)
    while play.decision.kind == "bet":
        play = play.choose(play.decision.options[0])
    seat, (first, second, *_) = play.decision.seat, play.decision.options
    plays = [play.choose(first), play.choose(second)]
    for _ in range(2):  # all but the last have chosen
        plays = [variant.choose(variant.decision.options[0]) for variant in plays]
    one, two = map(sent, plays)
    for other in {HOST, 0, 1, 2, 3} - {seat}:
        assert_same(one[other], two[other])
