"""A whole night as one value. Each change gives a new one, which counts once it is on the disk."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from kit import BOTS, GAMES, ChoiceError, TableError
from kit.tab.settling import MOST_PEOPLE
from widgets.night.people import THE_BOTS, Person, read_name
from widgets.night.round import Round, StandIns
from widgets.night.settings import Settings
from widgets.night.table import Played, Table

MOST_AT_A_TABLE, MOST_STUDENTS, MOST_ROUNDS = 10, 60, 3_000
MOST_FRIENDS = MOST_PEOPLE - 1  # the bots settle up too


@dataclass(frozen=True)
class Night:
    tables: tuple[Table, ...]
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

    @property
    def results(self) -> dict[str, int]:
        people = {it.name: it.result for it in self.people}
        bots = -sum(people.values())
        return people | {THE_BOTS: bots} if bots else people

    def require_open(self) -> None:
        if self.is_over:
            raise ChoiceError("The night is over.")

    # People

    def person_on(self, device: str) -> int | None:
        return next((at for at, it in enumerate(self.people) if it.device == device), None)

    def at(self, table: int) -> dict[int, Person]:
        people = enumerate(self.people)
        return {number: it for number, it in people if it.table == table and it.presence != "left"}

    def with_person(self, number: int, **changes: Any) -> "Night":
        person = replace(self.people[number], **changes)
        people = (*self.people[:number], person, *self.people[number + 1 :])
        return replace(self, people=people).advanced(person.table)

    def joined(self, device: str, name: str) -> "Night":
        self.require_open()
        if self.person_on(device) is not None:
            raise ChoiceError("You have a seat already.")
        if len(self.people) == (most := MOST_STUDENTS if self.is_class else MOST_FRIENDS):
            raise TableError(f"This night is full: it takes {most} people.")
        name, stack = read_name(name, self.people), self.settings.stack
        person = Person(name, device, self._free_table(), chips=stack, bought=stack)
        return replace(self.unclaimed(device), people=(*self.people, person))

    def _free_table(self) -> int:
        table = min(range(len(self.tables)), key=lambda it: len(self.at(it)))
        if len(self.at(table)) == MOST_AT_A_TABLE:
            raise TableError(f"Every seat is taken: a table has {MOST_AT_A_TABLE}.")
        return table

    def returned(self, number: int) -> "Night":
        person = self.people[number]
        if person.presence == "left" and len(self.at(person.table)) == MOST_AT_A_TABLE:
            raise TableError(f"That table is full now: it has {MOST_AT_A_TABLE} seats.")
        return self.with_person(number, presence="here", sits_out=False)

    def rebought(self, number: int) -> "Night":
        self.require_open()
        person, stack = self.people[number], self.settings.stack
        if person.chips >= stack:
            raise ChoiceError(f"You can buy more once you have fewer than {stack:,} chips.")
        more = stack - min(person.chips, 0)  # a tab can leave a debt
        return self.with_person(number, chips=person.chips + more, bought=person.bought + more)

    def unclaimed(self, device: str) -> "Night":
        return replace(self, claims={it: who for it, who in self.claims.items() if it != device})

    def moved(self, device: str, number: int) -> "Night":
        """The host lets a new phone have the seat that it asked for."""
        if self.claims.get(device) != number:
            raise ChoiceError("That phone is no longer asking for that seat.")
        return self.unclaimed(device).returned(number).with_person(number, device=device)

    # Choosing a game

    def players(self, table: int) -> dict[int, Person]:
        return {number: it for number, it in self.at(table).items() if it.is_dealt_in}

    def chooser(self, table: int) -> int | None:
        """Whose choice the next game is. None is anybody's."""
        it = self.tables[table]
        here = [number for number, who in self.players(table).items() if who.presence == "here"]
        if it.is_anyones_choice or not here:
            return None
        return next((number for number in here if number > it.last_chooser), here[0])

    def games_for(self, table: int) -> list[str]:
        count, only = len(self.players(table)), self.settings.game
        allowed = [only] if only else GAMES
        return [slug for slug in allowed if 0 < count <= GAMES[slug].table_sizes[-1]]

    def dealt(self, number: int, slug: str) -> "Night":
        self.require_open()
        table = self.people[number].table
        it, game, players = self.tables[table], self.settings.played(slug), self.players(table)
        if it.is_playing or number not in players or self.chooser(table) not in (None, number):
            raise ChoiceError("It isn't your choice just now.")
        if game.slug not in self.games_for(table):
            raise ChoiceError(f"{game.title} can't be played at this table just now.")
        if len(self.history) >= MOST_ROUNDS:
            raise ChoiceError(f"A night has {MOST_ROUNDS:,} rounds at most. Ask to end it.")
        dealt = it.dealt(game, players, number, self.settings)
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
        return [it for it in people if it is not None and not self.people[it].stand_in]

    def out_of_patience(self, table: int) -> "Night":
        it, night = self.tables[table], self
        if not (it.round and it.is_playing):
            return self._with_table(table, replace(it, is_anyones_choice=True))
        if it.round.is_hand_over:  # nobody is absent for wanting a longer look
            return self._with_round(table, replace(it.round, ready=it.round.seats))
        for number in self.waited_for(table):
            night = night.with_person(number, presence="away")
        return night

    def advanced(self, table: int) -> "Night":
        """With the bots' moves made, and a round that they finish paid out."""
        it = self.tables[table]
        if self.is_over or not (it.round and it.is_playing):
            return self
        return self._with_round(table, it.round)

    def _with_table(self, number: int, table: Table) -> "Night":
        return replace(self, tables=(*self.tables[:number], table, *self.tables[number + 1 :]))

    def _with_round(self, table: int, round_: Round) -> "Night":
        round_ = round_.advanced(self._stand_ins(round_))
        night = self._with_table(table, replace(self.tables[table], round=round_))
        if not round_.is_over:
            return night
        gains = dict(zip(round_.people, round_.gains, strict=True))
        people = (replace(it, chips=it.chips + gains.get(n, 0)) for n, it in enumerate(self.people))
        return replace(night, people=(*people,), history=(*self.history, Played.of(table, round_)))

    def _stand_ins(self, round_: Round) -> StandIns:
        bots = (BOTS["steady"] if it is None else self.people[it].stand_in for it in round_.people)
        return {seat: bot for seat, bot in enumerate(bots) if bot}
