"""A night with real cards. People go by their place in the order of joining."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from kit.engine.dealer import Dealer
from kit.engine.game import Game
from kit.engine.house_rules import MOST_CHIPS
from kit.engine.parts import true_part
from kit.engine.seating import read_names
from kit.engine.table import Seat, Table
from kit.engine.verdict import Verdict, split
from kit.errors import ChoiceError, TableError, quoted, whole_number
from kit.tab.keeping import Answers, Question, Tab
from kit.tab.prompts import REHEARSALS, Prompt, prompts
from kit.tab.settling import MOST_PEOPLE
from kit.words import counted, listed

LONGEST_NAME = 24
OUTCOMES = ("win", "pay", "excused", "out")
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

    @classmethod
    def of(cls, game: Game, people: Mapping[int, str]) -> "Sitting":
        names = read_names(people.values(), game.title, game.table_sizes)
        chips = game.starting_chips if _tab_of(game).is_kept else MOST_CHIPS
        return cls(
            game, tuple(people), Table(tuple(Seat(it, chips) for it in names), len(names) - 1)
        )

    @property
    def tab(self) -> Tab:
        return _tab_of(self.game)

    @property
    def is_over(self) -> bool:
        return (self.table.final and not self.table.pot) or len(self.table.order) < 2

    @property
    def results(self) -> dict[int, int]:
        """By person, what the tab has them up or down."""
        seats = zip(self.people, self.table.seats, strict=True) if self.tab.is_kept else ()
        return {person: seat.chips - self.game.starting_chips for person, seat in seats}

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
    def question(self) -> Question | None:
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
        steps = (it for it in dealer.steps if it.kind in OUTCOMES and self.tab.is_kept)
        news, table = " ".join(it.text for it in steps), dealer.table
        again = table.final and table.pot > 0
        return Sitting(self.game, self.people, table, tuple(dealer.verdicts[-1:]), news, again)

    def shared_out(self) -> "Sitting":
        table, order = self.table, self.table.order
        for seat, chips in zip(order, split(table.pot, len(order)), strict=True):
            table = table.with_seat(seat, chips=table.seats[seat].chips + chips)
        news = f"{table.names(order)} share the {counted(table.pot)} in the pot."
        return Sitting(self.game, self.people, table._replace(pot=0, final=True), news=news)


def _tab_of(game: Game) -> Tab:
    tab: Tab = true_part(game, "tab", "TAB")
    return tab


@dataclass(frozen=True)
class Evening:
    names: tuple[str, ...] = ()
    sitting: Sitting | None = None
    won: Mapping[int, int] = field(default_factory=dict)
    """By person, the tabs of earlier games."""
    bought: Mapping[int, int] = field(default_factory=dict)
    counts: Mapping[int, int] = field(default_factory=dict)

    def joined_by(self, name: str) -> "Evening":
        if len(self.names) == MOST_PEOPLE:
            raise TableError(f"A night is for at most {MOST_PEOPLE} people.")
        if len(name) > LONGEST_NAME:
            raise TableError(f"The name {quoted(name)} is over {LONGEST_NAME} characters long.")
        return replace(self, names=read_names([*self.names, name], "", range(MOST_PEOPLE + 1)))

    def playing(self, game: Game, people: Iterable[int]) -> "Evening":
        """People go round from the dealer's left. In a game with chips, newcomers buy in."""
        self.require_no_pot()
        sitting = Sitting.of(game, {self._person(it): self.names[it] for it in people})
        stakes = {} if sitting.tab.is_kept else dict.fromkeys(sitting.people, game.starting_chips)
        return replace(
            self, sitting=sitting, won=self.tabs, bought={**stakes, **self.bought}, counts={}
        )

    def at_the_table(self, verb: str, seats: tuple[int, ...] = ()) -> "Evening":
        if not (it := self.sitting) or it.is_over:
            raise ChoiceError("No game is under way. Choose one first.")
        if verb == "say":
            it = it.told(seats)
        elif verb == "final" and it.game.has_final_hand:
            it = replace(it, final=True)
        elif verb == "share" and it.table.pot:
            it = it.shared_out()
        elif verb == "hand" and not it.tab.is_kept:
            it = it.dealt()
        else:
            raise ChoiceError(f"{quoted(verb)} can't be entered in {it.game.title} just now.")
        return replace(self, sitting=it)

    def buying(self, person: int, chips: int) -> "Evening":
        total = self.bought.get(self._person(person), 0) + whole_number(
            "A buy-in", chips, 1, MOST_CHIPS
        )
        return replace(self, bought={**self.bought, person: total})

    def counting(self, counts: Iterable[int]) -> "Evening":
        """A count for each person who has bought in."""
        return replace(self, counts=dict(zip(sorted(self.bought), counts, strict=True)))

    def _person(self, number: int) -> int:
        return whole_number("A player's number", number, 0, len(self.names) - 1)

    def require_no_pot(self) -> None:
        if self.sitting and (pot := self.sitting.table.pot):
            raise ChoiceError(f"The pot still holds {counted(pot)}. Play it out, or share it out.")

    @property
    def tabs(self) -> dict[int, int]:
        now = self.sitting.results if self.sitting else {}
        return {it: self.won.get(it, 0) + now.get(it, 0) for it in {*self.won, *now}}

    def results(self) -> dict[str, int]:
        """What each person is up or down, for `settle_up`."""
        self.require_no_pot()
        if uncounted := [self.names[it] for it in sorted(self.bought) if it not in self.counts]:
            raise ChoiceError(f"Count the chips in front of {listed(uncounted)}.")
        tabs = self.tabs
        return {
            name: tabs.get(it, 0) + self.counts.get(it, 0) - self.bought.get(it, 0)
            for it, name in enumerate(self.names)
        }
