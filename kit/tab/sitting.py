"""One game with real cards, hand by hand, as the dealer reports it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from kit.engine.dealer import Dealer
from kit.engine.game import Game
from kit.engine.house_rules import MOST_CHIPS
from kit.engine.parts import parts_of
from kit.engine.seating import read_names
from kit.engine.steps import StepKind
from kit.engine.table import Seat, Table
from kit.engine.verdict import Verdict, split
from kit.errors import ChoiceError
from kit.tab.keeping import Answers, Tab, TabQuestion
from kit.tab.prompts import REHEARSALS, Prompt, prompts
from kit.words import counted

OUTCOMES = (StepKind.WIN, StepKind.PAY, StepKind.EXCUSED, StepKind.OUT)
"""The kinds of step that say what a hand did to the tab."""


@dataclass(frozen=True)
class Sitting:
    """One game, from its first hand until the table changes to another."""

    game: Game
    people: tuple[int, ...]
    """By seat."""
    table: Table
    """As the last hand left it."""
    verdicts: tuple[Verdict, ...] = ()
    news: str = ""
    final: bool = False
    answers: Answers = ()
    set_aside: Mapping[int, int] = field(default_factory=dict)
    """By person, the chips of those who have given up their seats."""

    @classmethod
    def of(cls, game: Game, people: Mapping[int, str]) -> "Sitting":
        names = read_names(people.values(), game.title, game.table_sizes)
        chips = game.starting_chips if parts_of(game).lessons.tab.is_kept else MOST_CHIPS
        return cls(
            game, tuple(people), Table(tuple(Seat(name, chips) for name in names), len(names) - 1)
        )

    @property
    def tab(self) -> Tab:
        return parts_of(self.game).lessons.tab

    @property
    def is_over(self) -> bool:
        return (self.table.final and not self.table.pot) or len(self.table.order) < 2

    @property
    def chips(self) -> dict[int, int]:
        """By person, for everybody who has had a seat."""
        seated = zip(self.people, self.table.seats, strict=True)
        return {**self.set_aside, **{person: seat.chips for person, seat in seated}}

    def renamed(self, person: int, name: str) -> "Sitting":
        if person not in self.people:
            return self
        return replace(self, table=self.table.with_seat(self.people.index(person), name=name))

    def reseated(self, game: Game, present: Mapping[int, str]) -> "Sitting":
        """For the next hand, with these people going round to the left, under these rules.

        The pot, everybody's chips, the turn to deal and what the last hand earned all carry on.
        """
        chips = self.chips if self.table.hand_number else {}
        people = [person for person in present if not (game.has_lives and chips.get(person) == 0)]
        before = [self.people[seat] for seat in self.table.order]
        if game == self.game and any(people[n:] + people[:n] == before for n in range(len(people))):
            return self
        fresh = Sitting.of(game, {person: present[person] for person in people})
        seats = tuple(
            seat._replace(chips=chips.get(person, seat.chips))
            for person, seat in zip(people, fresh.table.seats, strict=True)
        )
        table = Table(seats, 0, pot=self.table.pot, hand_number=self.table.hand_number)
        verdicts = self._verdicts_for(people, table)
        sitting = Sitting(game, tuple(people), table, verdicts, self.news, self.final, (), chips)
        *others, due = (self.people[seat] for seat in self.opening.order)
        dealer = next((person for person in (due, *others) if person in people), people[-1])
        # Each game passes the deal in its own way, so see where it must come from.
        ways = (replace(sitting, table=table._replace(dealer=seat)) for seat in range(len(seats)))
        return next(way for way in ways if people[way.opening.dealer] == dealer)

    def _verdicts_for(self, people: list[int], table: Table) -> tuple[Verdict, ...]:
        """The last verdict, which may have earned a free ante, if all who were in it are here."""
        for verdict in self.verdicts:
            stayed = {self.people[seat] for seat in verdict.table.live}
            if stayed <= set(people):
                seats = [seat for seat, person in enumerate(people) if person in stayed]
                return (replace(verdict, table=table.among(seats)),)
        return ()

    def _ready(self, dealer: Dealer) -> Dealer:
        dealer.table, dealer.verdicts = self.table, list(self.verdicts)
        dealer.shuffle()
        return dealer

    def _rehearsal(self, seed: int) -> Dealer:
        return self._ready(Dealer(self.game, self.table.seats, seed, ()))

    @cached_property
    def prompts(self) -> list[Prompt]:
        return prompts(map(self._rehearsal, range(REHEARSALS)), self.tab, self.final, self.answers)

    @cached_property
    def opening(self) -> Table:
        """The next hand's table, at its first choice."""
        dealer = self._rehearsal(0)
        next(self.tab.play(dealer, self.final, ()), None)
        return dealer.table

    @property
    def question(self) -> TabQuestion | None:
        return None if self.is_over else self.tab.question(self.opening, self.answers)

    def told(self, seats: tuple[int, ...]) -> "Sitting":
        if not (asked := self.question):
            raise ChoiceError("There is nothing to enter just now.")
        if not (seats or asked.nobody) or not set(seats) <= set(asked.among):
            raise ChoiceError(f"Tap at least one name first. {asked.text}")
        if len(seats) > asked.most:
            raise ChoiceError(f"That can be at most {counted(asked.most, 'player')}.")
        sitting = replace(self, answers=(*self.answers, seats))
        return sitting if sitting.question else sitting.dealt()

    def dealt(self) -> "Sitting":
        """After this hand, which the game's own rules settle."""
        dealer = self._ready(self.tab.dealer(self.game, self.table, self.answers))
        for _ in self.tab.play(dealer, self.final, self.answers):
            pass
        steps = (step for step in dealer.steps if step.kind in OUTCOMES and self.tab.is_kept)
        news, table = " ".join(step.text for step in steps), dealer.table
        again, verdicts = table.final and table.pot > 0, tuple(dealer.verdicts[-1:])
        return replace(self, table=table, verdicts=verdicts, news=news, final=again, answers=())

    def shared_out(self) -> "Sitting":
        table, order = self.table, self.table.order
        for seat, chips in zip(order, split(table.pot, len(order)), strict=True):
            table = table.with_seat(seat, chips=table.seats[seat].chips + chips)
        news = f"{table.names(order)} share the {counted(table.pot)} in the pot."
        return replace(self, table=table._replace(pot=0, final=True), news=news, answers=())
