"""A night as a room: the host's screen, which everybody can see, and the phones' seats."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from http import HTTPStatus
from typing import Any, NamedTuple, Self

from markupsafe import Markup

from kit import GAMES
from kit.data import Axes, Chart, Value, percent
from kit.engine.reading import read_number
from kit.engine.words import counted, listed
from kit.games import find_game
from kit.teaching.examples import Event, events
from widgets import draw
from widgets.hosts.room.lobby import Lobby, Refused, RoomKind, RoomScreen
from widgets.hosts.room.night import MOST_AT_A_TABLE, Night, Totals, Waits, restored, saved
from widgets.hosts.room.night_seat import (
    SeatScreen,
    advice_on,
    final_count,
    latest,
    news,
    table_now,
    waiting_words,
)
from widgets.hosts.room.night_table import Settings
from widgets.markup import Child, join, tag
from widgets.screens import controls
from widgets.screens.codec import Unsaved
from widgets.screens.controls import (
    beside,
    button,
    choice,
    drawer,
    figures,
    row,
    select,
    sentence,
    small,
)
from widgets.screens.game_links import game_from_link
from widgets.screens.house_rules import (
    changed_rules_in_words,
    house_rule_fields,
    note_field,
    rules_as_text,
    with_rule,
)
from widgets.screens.offer import FIRST_GAME, game_menu

PRESENCES = {"away": "away", "bot": "played by a bot", "left": "has left", "removed": "removed"}
BOT_SEATS = {"0": "Only if there are too few players"} | {
    str(seats): f"Fill a table up to {seats}" for seats in range(2, MOST_AT_A_TABLE + 1)
}
CLEARING = (
    "If strangers have joined, clear the room. Anybody who has not played a hand must then "
    "join again."
)
NO_NIGHT = Night((), Settings())
"""What a seat holds between its moves, so that it keeps no old night alive."""
FORM_FIELDS = {"sit": "name", "bet": "size"}
"""A seat's actions that come from a form, each with its field."""


@dataclass(frozen=True)
class HostScreen(RoomScreen):
    """A night's big screen. An action that changes the night returns it with the new `night`."""

    kind = RoomKind("night", "counts", "Host", "Your seat", "act")

    night: Unsaved[Night]
    ruling: str = FIRST_GAME
    """The game whose house rules are on show."""
    just_added: Unsaved[str] = ""
    """The title of the game whose link was last pasted."""
    seats: Unsaved[Mapping[str, SeatScreen]] = field(default_factory=dict)
    """By device, for what is its own: a hint, or a review."""
    waits: Unsaved[Waits] = field(default_factory=Waits)

    @classmethod
    def opening(cls, lobby: Lobby, night: Night) -> Self:
        return cls(night, lobby=lobby)

    def with_night(self, night: Night) -> Self:
        return replace(self, night=night)

    def change(self, **settings: Any) -> Self:
        return self.with_night(
            replace(self.night, settings=replace(self.night.settings, **settings))
        )

    def person(self, number: str) -> int:
        return read_number("A player's number", number, 0, len(self.night.people) - 1)

    # The phones

    def phone_screen(self, device: str) -> SeatScreen:
        seat = self.seats.get(device) or SeatScreen(device, self.night, narrow=True)
        return replace(seat, night=self.night)

    def phone_sources(self, device: str) -> tuple[Hashable, object]:
        """Of the tables, only its own."""
        night, number = self.night, self.night.person_on(device)
        common = night.settings, night.is_over, night.claims.get(device), self.seats.get(device)
        if number is None or night.is_over:
            return device, (common, night.people)
        table = night.people[number].table
        people = [who for who in night.people if who.table == table]
        return device, (common, number, night.tables[table], people)

    def from_phone(self, device: str, message: dict[str, Any]) -> Self:
        seat, action, value = self.phone_screen(device), message.get("action"), message.get("value")
        text = value
        if name := FORM_FIELDS.get(str(action)):
            text = isinstance(value, dict) and value.get(name)
        if not (isinstance(text, str) and action != "resize" and hasattr(seat, f"on_{action}")):
            raise Refused(HTTPStatus.BAD_REQUEST, "That is not something that a seat can do.")
        seat = replace(seat, turn=message.get("turn")).update(str(action), value)
        own = replace(seat, night=NO_NIGHT, turn=None)
        return replace(self, night=seat.night, seats={**self.seats, device: own})

    def slow_part(self, device: str, message: dict[str, Any]) -> Callable[[], object] | None:
        seat = self.phone_screen(device)
        is_hint = message.get("action") == "hint" and self.night.settings.hints and seat.is_seated
        return partial(advice_on, seat.my_play) if is_hint and seat.my_play else None

    def at_time(self, seconds: float) -> Self:
        screen = self
        for table in self.waits.overdue(self.night, seconds):
            screen = screen.with_night(screen.night.timed_out(table))
        return screen

    # The disk

    def for_record(self) -> dict[str, Any]:
        return {"night": saved(self.night)}

    def from_record(self, saved: dict[str, Any]) -> Self:
        return self.with_night(restored(saved["night"]))

    def csv(self, separator: str) -> bytes:
        return self.night.totals.csv

    @property
    def is_empty(self) -> bool:
        return not self.night.people

    @property
    def is_over(self) -> bool:
        return self.night.is_over

    # The host's actions

    def on_hints(self, state: str) -> Self:
        return self.change(hints=state == "on")

    def on_seats(self, seats: str) -> Self:
        count = read_number("The number of seats", seats, 0, MOST_AT_A_TABLE)
        return self.change(seats=count).caught_up()

    def on_only(self, slug: str) -> Self:
        return self.change(game=slug and self.night.settings.offer[slug].slug)

    def on_ruling(self, slug: str) -> Self:
        return replace(self, ruling=self.night.settings.offer[slug].slug)

    def on_add(self, fields: Mapping[str, str]) -> Self:
        kind = game_from_link(fields["link"])
        screen = self.change(added=self.night.settings.adding([kind]).added)
        return replace(screen, ruling=kind.slug, just_added=kind.title)

    def on_rule(self, setting: str) -> Self:
        game = with_rule(self.night.settings.played(self.ruling), setting)
        return self.change(rules={**self.night.settings.rules, game.slug: rules_as_text(game)})

    def on_bot(self, number: str) -> Self:
        whose = self.person(number)
        return self.with_night(self.night.returned(whose).with_person(whose, presence="bot"))

    def on_remove(self, number: str) -> Self:
        return self.with_night(self.night.removed(self.person(number)))

    def on_clear(self, _: str) -> Self:
        night, staying = replace(self.night, claims={}), []
        for number, who in enumerate(night.people):
            if who.presence == "removed" or night.has_played(who):
                staying.append(who.device)  # or the removed could come back as strangers
            else:
                night = night.removed(number)
        return replace(self, night=night, lobby=self.lobby.cleared(staying))

    def on_void(self, which: str) -> Self:
        """It names the round too, since the table may have begun another meanwhile."""
        table, _, rounds = which.partition(" ")
        number = read_number("A table", table, 0, len(self.night.tables) - 1)
        return self.with_night(self.night.voided(number, read_number("A round", rounds, 1, 10**9)))

    def on_move(self, claim: str) -> Self:
        """It names the seat too, since the phone may have asked for another meanwhile."""
        place, _, number = claim.partition(" ")
        return self.with_night(self.night.moved(self.claimant(place), self.person(number)))

    def on_refuse(self, place: str) -> Self:
        return self.with_night(self.night.unclaimed(self.claimant(place)))

    def claimant(self, place: str) -> str:
        """A device's own name is its key, so the page has only its place in the room."""
        return self.lobby.devices[read_number("A phone", place, 0, len(self.lobby.devices) - 1)]

    def on_end(self, _: str) -> Self:
        return self.with_night(replace(self.night, is_over=True))

    def on_reopen(self, _: str) -> Self:
        # Somebody may have left meanwhile.
        return self.with_night(replace(self.night, is_over=False)).caught_up()

    def caught_up(self) -> Self:
        night = self.night
        for table in range(len(night.tables)):
            night = night.advanced(table)
        return self.with_night(night)

    # The page

    def body(self) -> Markup:
        night = self.night
        if night.is_over:
            carry_on = row(button("Keep playing", "reopen"))
            shown = join(
                sentence(self.announcement()),
                self.pooled(),
                final_count(night),
                carry_on,
            )
        elif self.inviting or not self.has_news:
            shown = join(self.lobby.invitation(), sentence(self.announcement()), self.table_news())
        else:
            shown = self.pooled() or self.one_table()
        return controls.stack(
            tag(
                "div", tag("b", "Kitchen Table"), self.lobby.corner(self.inviting), cls="kt-heading"
            ),
            tag("div", self.lobby.alarm_bell(), self.claims()),
            controls.stack(shown, cls="kt-projector"),
            tag(
                "div",
                self.players(),
                self.games(),
                self.lobby.door(CLEARING),
                self.ending(),
                cls="kt-drawers",
            ),
            cls="kt-night",
        )

    @property
    def has_news(self) -> bool:
        """A class is still joining when its first table deals, and has no counts yet."""
        night = self.night
        return bool(night.totals.seen if night.is_class else night.tables[0].round)

    def one_table(self) -> Markup:
        round_ = self.night.tables[0].round
        assert round_
        return beside(
            draw.table(table_now(round_, None), narrow=self.narrow),
            sentence(self.announcement()),
            self.table_news(),
            small("; ".join([round_.play.game.title, *changed_rules_in_words(round_.play.game)])),
            latest(round_, None, most=4),
            tag("div", self.lobby.qr_code, cls="kt-small-code"),
        )

    def table_news(self) -> Child:
        night, table = self.night, self.night.tables[0]
        if table.is_playing and not night.is_class and not night.waited_for(0):
            return small(
                "You can wait, add a bot under “Games and house rules”, or cancel the round."
            )
        return not night.is_class and news(table)

    def pooled(self) -> Markup:
        return _pooled(self.night.totals, self.narrow) if self.night.is_class else Markup()

    def claims(self) -> Child:
        for device, number in self.night.claims.items():
            name, place = self.night.people[number].name, self.lobby.devices.index(device)
            words = "Another phone asks for ", tag("bdi", name), "'s seat, and would see its cards."
            agree = choice("Move the seat", "move", f"{place} {number}")
            # One at a time, so that a new request can't slip under the pointer.
            return row(controls.aside(words), agree, choice("Refuse", "refuse", place))
        return None

    def players(self) -> Child:
        night, rows = self.night, []
        for at, who in enumerate(night.people):
            ways = who.presence != "removed" and row(
                button("Let a bot play", "bot", at, "kt-quiet", disabled=who.presence == "bot"),
                choice("Remove", "remove", at, "kt-quiet"),
            )
            now = PRESENCES.get(who.presence, "sitting out" if who.sits_out else "")
            if who.name:
                rows.append([tag("bdi", who.name), f"{night.chips_of(at):,}", now, ways])
        people = figures("Everyone who has come", ["Player", "Chips", "Now", "Seat"], rows)
        ways_back = "A player takes a seat back with “Deal me in”, unless you remove them."
        return drawer("Players", people, small(ways_back)), self.tables()

    def tables(self) -> Markup:
        night, rows = self.night, []
        for at, table in enumerate(night.tables):
            which, idle = f"{at} {table.rounds}", not table.is_playing
            void = choice("Cancel the round", "void", which, "kt-quiet", disabled=idle)
            counts = at + 1, len(night.at(at)), table.rounds
            rows.append([*map(str, counts), waiting_words(night, at), void])
        undoing = small("Cancelling a round gives everybody the chips that they had before it.")
        if not night.is_class:
            return drawer("This round", undoing, row(rows[0][-1]))
        headings = "Table", "Players", "Rounds", "Now", "This round"
        return drawer("Tables", figures("The tables", headings, rows), undoing)

    def games(self) -> Markup:
        settings, offer = self.night.settings, self.night.settings.offer
        only = game_menu(offer, settings.game, "Play", "only", none="Dealer's choice")
        link = controls.text_field("Add a game: paste its link", "link", data_id=self.just_added)
        bots = select("Bots", "seats", BOT_SEATS, str(settings.seats))
        rules = house_rule_fields(settings.played(self.ruling))
        return drawer(
            "Games and house rules",
            row(
                only, bots, controls.switch("Allow hints", "hints", settings.hints), cls="kt-fields"
            ),
            row(game_menu(offer, self.ruling, "House rules for", "ruling"), rules, cls="kt-fields"),
            tag("div", note_field(settings.played(self.ruling)), data_id=self.ruling),
            small("A new rule starts with the next round."),
            controls.form("add", link, controls.submit("Add"), cls="kt-row kt-grow"),
            small(self.just_added and f"{self.just_added} is on tonight’s list."),
        )

    def ending(self) -> Child:
        warning = small("An unfinished round counts only if you choose “Keep playing”.")
        end = row(choice("Show the standings", "end", ""))
        return not self.night.is_over and drawer("End the night", warning, end)

    def announcement(self) -> str:
        night = self.night
        if night.is_over:
            return "The night is over."
        if night.is_class:
            tables = counted(len(night.tables), "table")
            players = sum(not who.has_gone for who in night.people)
            return f"{counted(players, 'player')} at {tables}."
        here = listed(who.name for who in night.at(0).values())
        waiting = waiting_words(night, 0)
        if round_ := night.tables[0].round:
            return "That hand is over." if round_.is_hand_over and night.waited_for(0) else waiting
        return f"Here: {here}. {waiting}" if here else waiting


class Count(NamedTuple):
    game: str
    event: Event
    times: int
    tries: int


def _counts(totals: Totals) -> Iterator[Count]:
    """The kit's first games in their order, and then the others as they were played."""
    seen = Counter(totals.seen)
    for name in dict.fromkeys([*GAMES, *(name for name, _, _ in seen)]):
        for at in sorted({at for game, at, _ in seen if game == name}):
            kind, times = find_game(name), seen[name, at, True]
            yield Count(kind.title, events(kind)[at], times, times + seen[name, at, False])


def _pooled(totals: Totals, narrow: bool) -> Markup:
    """A chart of the game with the most counts, which holds still, and a table of them all."""
    if not (found := list(_counts(totals))):
        return sentence("No round has finished, so there is nothing to count.")
    game = max(found, key=lambda count: count.tries).game
    charted = [count for count in found if count.game == game]
    names = tuple(count.event.words for count in charted)
    axes = Axes(f"{game}, at all the tables", "Event", names, ("this class", "the true chance"))
    ours = tuple(Value(count.times / count.tries) for count in charted)
    true = tuple(Value(float(count.event.chance)) for count in charted)
    lines = [
        [
            f"{game}: {event.words.lower()}",
            f"{times:,} of {tries:,}",
            percent(times / tries),
            percent(float(event.chance)),
        ]
        for game, event, times, tries in found
    ]
    table = figures("Every count so far", ["Event", "Times", "This class", "True chance"], lines)
    return tag("div", draw.chart(Chart(axes, (ours, true)), narrow=narrow), table, cls="kt-pooled")
