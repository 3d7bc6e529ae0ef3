"""A whole night as one value, how long its tables wait, and its record."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from math import inf
from typing import Any, NamedTuple

from kit import BOTS, ChoiceError, TableError, settle_up
from kit.data import Row, as_csv, csv_lines
from kit.engine.errors import UnknownName
from kit.games import find_game
from kit.teaching.examples import events
from kit.teaching.tab import MOST_PEOPLE, Payment
from widgets.hosts.room.night_table import (
    BOT_MARK,
    Leg,
    NightTable,
    Person,
    Played,
    Round,
    Settings,
    StandIns,
    free_name,
    next_seating,
    walkover,
)
from widgets.screens.codec import Unsaved, decode, decode_fields

MOST_AT_A_TABLE, MOST_FRIENDS, MOST_STUDENTS, MOST_ROUNDS = 10, 15, 60, 3_000
REMOVED = "The host has removed you from this night."
COLUMNS = "round", "table", "game", "event", "happened", "chance", "version"
CSV_VERSION = 1


class Totals(NamedTuple):
    """What the pages and the CSV file need of the history, so that no move reads all of it."""

    rounds: int = 0
    last_gains: Mapping[str, int] = {}
    """By name, in the last round that each was dealt into."""
    seen: Mapping[tuple[str, int, bool], int] = {}
    """How often each game's each event happened, and did not."""
    csv: bytes = as_csv(COLUMNS, ())
    """Rounds are numbered through the whole class, in the order in which they finished."""

    def after(self, rounds: Iterable[Played]) -> "Totals":
        number, gains, seen = self.rounds, dict(self.last_gains), Counter(self.seen)
        rows: list[Row] = []
        for played in rounds:
            number, gains = number + 1, gains | played.gains
            for place, happened in played.seen:
                if described := _event(played.game, place):
                    title, words, chance = described
                    where: Row = [number, played.table + 1, title]
                    rows.append([*where, words, int(happened), chance, CSV_VERSION])
                    seen[played.game, place, happened] += 1
        return Totals(number, gains, seen, self.csv + csv_lines(rows))


@lru_cache(maxsize=256)
def _event(game: str, place: int) -> tuple[str, str, float] | None:
    """Its game's title, its words and its chance. A game in Python may have lost it since."""
    kind = find_game(game)
    for event in events(kind)[place : place + 1]:
        return kind.title, event.words, round(float(event.chance), 6)
    return None


@dataclass(frozen=True)
class Night:
    tables: tuple[NightTable, ...]
    settings: Settings
    people: tuple[Person, ...] = ()
    """A person's place here is their number."""
    history: tuple[Played, ...] = ()
    claims: Mapping[str, int] = field(default_factory=dict)
    """By device, the person whose seat it has asked the host for."""
    is_over: bool = False
    totals: Unsaved[Totals] = Totals()  # noqa: RUF009

    @property
    def is_class(self) -> bool:
        return len(self.tables) > 1

    def results_at(self, table: int) -> dict[str, int]:
        """By name, for the table's people and any bot that has played there, or is playing."""
        people = {who.name: who.result for who in self.people if who.table == table and who.name}
        playing = {name: 0 for name in self.tables[table].gains if name.endswith(BOT_MARK)}
        return {**people, **playing, **self.tables[table].bots}

    @property
    def results(self) -> dict[str, int]:
        results: Counter[str] = Counter()
        for table in range(len(self.tables)):
            results.update(self.results_at(table))
        return dict(results)

    @cached_property
    def payments(self) -> list[Payment]:
        """Cached, since finding the fewest is slow and every page shows them."""
        owed, first = {name: chips for name, chips in self.results.items() if chips}, []
        while len(owed) > MOST_PEOPLE:
            payer, payee = min(owed, key=owed.__getitem__), max(owed, key=owed.__getitem__)
            first.append((payer, payee, -owed[payer]))
            owed[payee] += owed.pop(payer)
        return first + settle_up(owed)

    def require_open(self) -> None:
        if self.is_over:
            raise ChoiceError("The night is over.")

    # People

    def person_on(self, device: str) -> int | None:
        return self._by_device.get(device)

    @cached_property
    def _by_device(self) -> dict[str, int]:
        return {who.device: at for at, who in reversed([*enumerate(self.people)])}

    def at(self, table: int) -> dict[int, Person]:
        people = enumerate(self.people)
        return {number: who for number, who in people if who.table == table and not who.has_gone}

    def chips_of(self, number: int) -> int:
        """Counting the round that is under way."""
        person = self.people[number]
        return person.chips + self.tables[person.table].gains.get(person.name, 0)

    def has_played(self, person: Person) -> bool:
        return person.name in {**self.totals.last_gains, **self.tables[person.table].gains}

    def with_person(self, number: int, **changes: Any) -> "Night":
        if self.people[number].presence == "removed":
            raise ChoiceError("The host has removed that player, and that is final.")
        person = replace(self.people[number], **changes)
        people = (*self.people[:number], person, *self.people[number + 1 :])
        return replace(self, people=people).advanced(person.table)

    def joined(self, device: str, name: str) -> "Night":
        self.require_open()
        if (number := self.person_on(device)) is not None:
            is_removed = self.people[number].presence == "removed"
            raise ChoiceError(REMOVED if is_removed else "You have a seat already.")
        most = MOST_STUDENTS if self.is_class else MOST_FRIENDS
        if sum(who.presence != "removed" for who in self.people) >= most:
            raise TableError(f"This night is full: it takes {most} people.")
        name, stack = free_name(name, self.people), self.settings.stack
        person = Person(name, device, self._free_table(), chips=stack, bought=stack)
        return replace(self.unclaimed(device), people=(*self.people, person)).advanced(person.table)

    def _free_table(self) -> int:
        table = min(range(len(self.tables)), key=lambda place: len(self.at(place)))
        if len(self.at(table)) == MOST_AT_A_TABLE:
            raise TableError(f"Every seat is taken: a table has {MOST_AT_A_TABLE}.")
        return table

    def returned(self, number: int) -> "Night":
        person = self.people[number]
        if person.presence == "left" and len(self.at(person.table)) == MOST_AT_A_TABLE:
            raise TableError(f"That table is full now: it has {MOST_AT_A_TABLE} seats.")
        return self.with_person(number, presence="here", sits_out=False)

    def removed(self, number: int) -> "Night":
        """For good. Whoever has played stays in the standings, which must add up."""
        person = self.people[number]
        claims = {device: whose for device, whose in self.claims.items() if whose != number}
        name = person.name if self.has_played(person) else ""
        return replace(self, claims=claims).with_person(number, presence="removed", name=name)

    def rebought(self, number: int) -> "Night":
        self.require_open()
        person, chips, stack = self.people[number], self.chips_of(number), self.settings.stack
        if chips >= stack:
            raise ChoiceError(f"You can buy more once you have fewer than {stack:,} chips.")
        more = stack - min(chips, person.chips, 0)  # a tab can leave a debt
        return self.with_person(number, chips=person.chips + more, bought=person.bought + more)

    def unclaimed(self, device: str) -> "Night":
        return replace(
            self, claims={other: who for other, who in self.claims.items() if other != device}
        )

    def moved(self, device: str, number: int) -> "Night":
        """The host lets a new phone have the seat that it asked for."""
        if self.claims.get(device) != number:
            raise ChoiceError("That phone is no longer asking for that seat.")
        return self.unclaimed(device).returned(number).with_person(number, device=device)

    # Choosing a game

    def players(self, table: int) -> dict[int, Person]:
        return {number: who for number, who in self.at(table).items() if who.is_dealt_in}

    def chooser(self, table: int) -> int | None:
        """Whose choice the next game is. None is anybody's."""
        state = self.tables[table]
        here = [number for number, who in self.players(table).items() if who.presence == "here"]
        if state.is_anyones_choice or not here:
            return None
        return next((number for number in here if number > state.last_chooser), here[0])

    def games_for(self, table: int) -> list[str]:
        count, only = len(self.players(table)), self.settings.game
        offer = self.settings.offer
        allowed = [only] if only else offer
        return [slug for slug in allowed if 0 < count <= offer[slug].table_sizes[-1]]

    def dealt(self, number: int, slug: str) -> "Night":
        self.require_open()
        table = self.people[number].table
        state, game, players = self.tables[table], self.settings.played(slug), self.players(table)
        if state.is_playing or number not in players or self.chooser(table) not in (None, number):
            raise ChoiceError("It isn't your turn to choose the game.")
        if game.slug not in self.games_for(table):
            raise ChoiceError(f"{game.title} can't be played at this table just now.")
        if len(self.history) >= MOST_ROUNDS:
            raise ChoiceError(f"A night has {MOST_ROUNDS:,} rounds at most. Tell the host.")
        dealt = state.dealt(game, players, number, self.settings)
        return self._with_table(table, dealt).advanced(table)

    # Playing

    def chosen(self, number: int, choice: str | None) -> "Night":
        self.require_open()
        table = self.people[number].table
        round_ = self.tables[table].round
        if not (round_ and number in round_.people):
            raise ChoiceError("You aren't in this hand.")
        return self._with_round(table, round_.after(round_.people.index(number), choice))

    def waited_for(self, table: int) -> list[int]:
        """The people who are holding a round up."""
        if not (round_ := self.tables[table].round):
            return []
        people = (round_.people[seat] for seat in sorted(round_.awaited))
        return [
            number for number in people if number is not None and not self.people[number].stand_in
        ]

    def timed_out(self, table: int) -> "Night":
        """A table has waited long enough, and goes on without whoever kept it waiting."""
        state, night = self.tables[table], self
        if not (state.round and state.is_playing):
            return self._with_table(table, replace(state, is_anyones_choice=True))
        if state.round.is_hand_over:  # nobody is absent for wanting a longer look
            return self._with_round(table, replace(state.round, ready=state.round.seats))
        for number in self.waited_for(table):
            night = night.with_person(number, presence="away")
        return night

    def voided(self, table: int, rounds: int) -> "Night":
        """As if a round, the table's so-manyth, had not been dealt."""
        if not self.tables[table].is_playing or self.tables[table].rounds != rounds:
            raise ChoiceError("That round is over already.")
        news = "The host cancelled the round. Nobody wins or loses any chips in it."
        return self._with_table(table, replace(self.tables[table], round=None, news=news))

    def advanced(self, table: int) -> "Night":
        """With the bots' moves made, and a round that they finish paid out."""
        round_ = self.tables[table].round
        if self.is_over or not round_ or round_.is_over:
            return self
        return self._with_round(table, round_)

    def _with_table(self, number: int, table: NightTable) -> "Night":
        return replace(self, tables=(*self.tables[:number], table, *self.tables[number + 1 :]))

    def _with_round(self, table: int, round_: Round) -> "Night":
        """Played on until it needs a person, or has too few for another hand."""
        players = self.players(table)
        while True:
            round_ = round_.advanced(stand_ins := self._stand_ins(round_))
            if round_.is_over:
                return self._paid(table, round_, round_.gains)
            if not (players and round_.awaited <= stand_ins.keys()):
                break
            seating = next_seating(round_, players, self.settings)
            if len(seating) == 1 and self._still_in(table, round_) == seating.keys():
                return self._paid(table, round_, *walkover(round_, *seating))
            if len(seating) not in round_.play.game.table_sizes:
                break
            round_ = round_.next_hand(seating)
        return self._with_table(table, replace(self.tables[table], round=round_))

    def _still_in(self, table: int, round_: Round) -> set[str]:
        """Those of the round who have not gone home, though they may be away."""
        names = {who.name for who in self.at(table).values()} & round_.gains.keys()
        bots = {name for name, number in round_.seating.items() if number is None}
        return {name for name in names | bots if not round_.is_out(name)}

    def _paid(self, number: int, round_: Round, gains: dict[str, int], news: str = "") -> "Night":
        table = replace(self.tables[number], round=None if news else round_, news=news)
        people = (replace(who, chips=who.chips + gains.get(who.name, 0)) for who in self.people)
        played = Played(number, round_.play.game.stored_as, round_.legs, gains, round_.seen)
        history, totals = (*self.history, played), self.totals.after([played])
        night = replace(self, people=tuple(people), history=history, totals=totals)
        return night._with_table(number, table.paying_bots(gains))

    def _stand_ins(self, round_: Round) -> StandIns:
        bots = (
            BOTS["steady"] if number is None else self.people[number].stand_in
            for number in round_.people
        )
        return {seat: bot for seat, bot in enumerate(bots) if bot}


SECONDS_TO_LOOK = 15
"""At a hand that is over, before the round's next is dealt."""


class Waits:
    """Since when each table has been waiting at the same turn."""

    def __init__(self) -> None:
        self._since: dict[int, tuple[object, float]] = {}

    def overdue(self, night: Night, now: float) -> list[int]:
        """The tables that should go on. Each of them starts its wait afresh."""
        late = []
        for number, table in enumerate(night.tables):
            allowed = _seconds_allowed(night, number)
            # Somebody who has just read the rules has a whole turn still to come.
            moment, (before, since) = (table.turn, allowed), self._since.get(number, (None, now))
            if moment == before and now - since > allowed:
                late.append(number)
            if moment != before or number in late:
                self._since[number] = moment, now
        return late


def _seconds_allowed(night: Night, number: int) -> float:
    table, usual = night.tables[number], night.settings.patience
    if night.is_over:
        return inf
    if not (table.round and table.is_playing):
        return inf if table.is_anyones_choice else usual
    if not night.waited_for(number):  # it has too few players
        return inf
    if table.round.is_hand_over:
        return min(usual, SECONDS_TO_LOOK)
    game = table.round.play.game.slug
    is_reading = any(game not in night.people[person].knows for person in night.waited_for(number))
    return 2 * usual if is_reading else usual


VERSION = 2


def saved(night: Night) -> dict[str, Any]:
    """It shares what has not changed with the last, so a long night is as quick to save."""
    return {
        "version": VERSION,
        "tables": [
            vars(table) | {"round": table.round and table.round.saved} for table in night.tables
        ],
        "settings": vars(night.settings),
        "people": [vars(person) for person in night.people],
        "history": list(night.history),
        "claims": night.claims,
        "is_over": night.is_over,
    }


def restored(kept: dict[str, Any]) -> Night:
    if kept["version"] > VERSION:
        raise ValueError("It was saved by a newer Kitchen Table. Upgrade to carry on with it.")
    is_first_version = kept["version"] == 1
    if is_first_version:
        kept = kept | {"history": [*map(_played_in_version_1, kept["history"])]}
    night: Night = decode(Night, kept | {"tables": []})
    try:
        _ = night.settings.offer
    except UnknownName:
        raise ValueError(
            "It has games written in Python. Add --lessons with their folder."
        ) from None
    tables = [*map(_table, kept["tables"])]
    if is_first_version:  # which kept no result for a bot
        for played in night.history:
            tables[played.table] = tables[played.table].paying_bots(played.gains)
    return replace(night, tables=tuple(tables), totals=Totals().after(night.history))


def _table(kept: dict[str, Any]) -> NightTable:
    """A round's play is kept as a leg, since its code alone doesn't say how it opened."""
    table: NightTable = decode(NightTable, kept | {"round": None})
    if not (round_ := kept["round"]):
        return table
    leg = decode(Leg, [round_["code"], round_.get("opening")])
    return replace(table, round=Round(leg.play, **decode_fields(Round, round_)))


def _played_in_version_1(kept: list[Any]) -> list[Any]:
    table, game, code, _, gains, seen = kept
    names = Leg(code, None).read()[0].names
    return [table, game, [[code, None]], dict(zip(names, gains, strict=True)), seen]
