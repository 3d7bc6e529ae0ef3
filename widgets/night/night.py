"""A whole night as one value. Each change gives a new one, which counts once it is on the disk."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from kit import BOTS, GAMES, ChoiceError, TableError, settle_up
from kit.tab.settling import MOST_PEOPLE, Payment
from widgets.night.people import BOT_MARK, Person, free_name
from widgets.night.round import Round, StandIns
from widgets.night.table import NightTable, Played, Settings, next_seating, walkover

MOST_AT_A_TABLE, MOST_FRIENDS, MOST_STUDENTS, MOST_ROUNDS = 10, 15, 60, 3_000
REMOVED = "The host has removed you from this night."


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
        return next((at for at, who in enumerate(self.people) if who.device == device), None)

    def at(self, table: int) -> dict[int, Person]:
        people = enumerate(self.people)
        return {number: who for number, who in people if who.table == table and not who.has_gone}

    def chips_of(self, number: int) -> int:
        """Counting the round that is under way."""
        person = self.people[number]
        return person.chips + self.tables[person.table].gains.get(person.name, 0)

    def has_played(self, person: Person) -> bool:
        is_playing = person.name in self.tables[person.table].gains
        return is_playing or any(person.name in played.gains for played in self.history)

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
        allowed = [only] if only else GAMES
        return [slug for slug in allowed if 0 < count <= GAMES[slug].table_sizes[-1]]

    def dealt(self, number: int, slug: str) -> "Night":
        self.require_open()
        table = self.people[number].table
        state, game, players = self.tables[table], self.settings.played(slug), self.players(table)
        if state.is_playing or number not in players or self.chooser(table) not in (None, number):
            raise ChoiceError("It isn't your choice just now.")
        if game.slug not in self.games_for(table):
            raise ChoiceError(f"{game.title} can't be played at this table just now.")
        if len(self.history) >= MOST_ROUNDS:
            raise ChoiceError(f"A night has {MOST_ROUNDS:,} rounds at most. Ask to end it.")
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
        played = Played(number, round_.play.game.slug, round_.legs, gains, round_.seen)
        night = replace(self, people=tuple(people), history=(*self.history, played))
        return night._with_table(number, table.paying_bots(gains))

    def _stand_ins(self, round_: Round) -> StandIns:
        bots = (
            BOTS["steady"] if number is None else self.people[number].stand_in
            for number in round_.people
        )
        return {seat: bot for seat, bot in enumerate(bots) if bot}
