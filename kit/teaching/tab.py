"""A night with real cards: each game hand by hand, what everybody has won, and who pays whom."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import TypeAlias

from kit.engine.dealer import Dealer
from kit.engine.errors import ChoiceError, TableError, quoted
from kit.engine.game import Game
from kit.engine.reading import whole_number
from kit.engine.rules import MOST_CHIPS
from kit.engine.table import Seat, StepKind, Table, read_names
from kit.engine.verdict import Verdict, split
from kit.engine.words import counted, listed, plain
from kit.parts import for_game, parts_of
from kit.teaching.prompts import REHEARSALS, Answers, Prompt, Tab, TabQuestion

# Any group whose results add up to nothing can settle among itself, in one payment fewer than it
# has people. So the fewest payments come from cutting the table into the most such groups.


MOST_PEOPLE = 16
LARGEST_RESULT = 10**30
Payment: TypeAlias = tuple[str, str, int]
"""Who pays, whom, and how many chips."""


def settle_up(results: Mapping[str, int]) -> list[Payment]:
    """The fewest payments that square everyone, given what each is up (or, if negative, down).

    >>> kit.settle_up({"Ann": 7, "Ben": -5, "Cleo": -2})
    [('Ben', 'Ann', 5), ('Cleo', 'Ann', 2)]
    """
    if not isinstance(results, Mapping):
        raise TableError(
            f"Give each name's result, as in {{'Ann': 5, 'Ben': -5}}, not {quoted(results)}."
        )
    if len(results) > MOST_PEOPLE:
        raise TableError(f"Settling up is for at most {MOST_PEOPLE} people, not {len(results):,}.")
    owed = {
        name: whole_number(f"The result of {quoted(name)}", chips, -LARGEST_RESULT, LARGEST_RESULT)
        for name, chips in results.items()
    }
    if gap := sum(owed.values()):
        raise TableError(
            f"The counts don't add up: there {'is' if abs(gap) == 1 else 'are'} "
            f"{counted(abs(gap))} too {'many' if gap > 0 else 'few'}."
        )
    groups = _groups({name: chips for name, chips in owed.items() if chips})
    payments = [payment for group in groups for payment in _within(group)]
    return sorted(payments, key=lambda payment: [list(owed).index(name) for name in payment[:2]])


def _groups(owed: dict[str, int]) -> Iterator[dict[str, int]]:
    """As many groups as there can be, each of which adds up to nothing."""
    names, totals = list(owed), [0]
    for chips in owed.values():
        totals += [total + chips for total in totals]
    # A set of people is a number, with a bit for each. Line a set up, and count the places at
    # which the running total is nothing: `most` has the greatest count for any order.
    bits, most = [1 << place for place in range(len(names))], [0]
    for people in range(1, len(totals)):
        most.append(
            max([most[people ^ bit] for bit in bits if people & bit]) + (not totals[people])
        )
    people, group = len(totals) - 1, []
    while people:
        last = max((bit for bit in bits if people & bit), key=lambda bit: most[people ^ bit])
        people ^= last
        group.append(names[bits.index(last)])
        if not totals[people]:
            yield {name: owed[name] for name in group}
            group = []


def _within(owed: dict[str, int]) -> Iterator[Payment]:
    """Each payment squares at least one person, and the last squares two."""
    while any(owed.values()):
        payer, payee = min(owed, key=owed.__getitem__), max(owed, key=owed.__getitem__)
        chips = min(-owed[payer], owed[payee])
        owed[payer] += chips
        owed[payee] -= chips
        yield payer, payee, chips


OUTCOMES = (StepKind.WIN, StepKind.PAY, StepKind.EXCUSED, StepKind.OUT, StepKind.UNCLAIMED)
"""The kinds of step that say what a hand did to the tab."""


def tab_of(game: Game) -> Tab:
    return for_game(parts_of(game).lessons.tab, game)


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
    set_aside: Mapping[int, int] = field(default_factory=dict, hash=False)
    """By person, the chips of those who have given up their seats."""

    @classmethod
    def of(cls, game: Game, people: Mapping[int, str]) -> "Sitting":
        names = read_names(people.values(), game.title, game.table_sizes)
        chips = game.starting_chips if tab_of(game).is_kept else MOST_CHIPS
        return cls(
            game, tuple(people), Table(tuple(Seat(name, chips) for name in names), len(names) - 1)
        )

    @property
    def tab(self) -> Tab:
        return tab_of(self.game)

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

    @property
    @lru_cache(maxsize=16)  # noqa: B019
    def prompts(self) -> list[Prompt]:
        """Equal sittings share these, since a night is rebuilt from its entries."""
        dealers = map(self._rehearsal, range(REHEARSALS))
        return self.tab.prompts(dealers, self.final, self.answers)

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


LONGEST_NAME = 24


@dataclass(frozen=True)
class Evening:
    """A night with real cards: who is there, and what each has won, bought and counted.

    A person is their place in the order of joining. Each change gives a new evening.
    """

    names: tuple[str, ...] = ()
    circle: tuple[int, ...] = ()
    """The people round the table, going to the left."""
    away: frozenset[int] = frozenset()
    """Those of them who are sitting out."""
    game: Game | None = None
    """The game under way, with the house rules for its next hand."""
    dealt: Sitting | None = None
    """That game, with the people who were last dealt in."""
    is_mid_hand: bool = False
    """Whether a hand has begun, so that a change of people or rules waits for the next."""
    hands: int = 0
    won: Mapping[int, int] = field(default_factory=dict)
    """By person, from the games that run on a tab."""
    bought: Mapping[int, int] = field(default_factory=dict)
    counts: Mapping[int, int] = field(default_factory=dict)
    uncounted: frozenset[int] = frozenset()
    """Those who have played with real chips since their last count."""

    # The table

    @property
    def is_under_way(self) -> bool:
        return self.dealt is not None and not self.dealt.is_over

    @property
    def present(self) -> dict[int, str]:
        return {person: self.names[person] for person in self.circle if person not in self.away}

    @cached_property
    def next_sitting(self) -> Sitting | TableError | None:
        """With whoever is here now, or why the game can't be dealt to them."""
        if not (self.game and self.dealt and self.is_under_way):
            return self.dealt
        try:
            return self.dealt.reseated(self.game, self.present)
        except TableError as error:
            return error

    @property
    def sitting(self) -> Sitting | None:
        upcoming = self.next_sitting
        return self.dealt if self.is_mid_hand or isinstance(upcoming, TableError) else upcoming

    @property
    def waiting(self) -> str:
        """Why the next hand can't be dealt, or ''."""
        is_stuck = isinstance(self.next_sitting, TableError) and not self.is_mid_hand
        return str(self.next_sitting) if is_stuck else ""

    @property
    def seating(self) -> list[int]:
        """For a new game, from the dealer's left. The deal carries on round the table."""
        people = list(self.present)
        if self.is_under_way and (sitting := self.sitting):
            dealer = sitting.people[sitting.opening.dealer]
            after = people.index(dealer) + 1 if dealer in people else 0
            return people[after:] + people[:after]
        return people

    # People

    @property
    def everyone(self) -> list[int]:
        """Those at the table, and any who have left it with chips to settle."""
        left = {*self.bought, *(person for person, chips in self.won.items() if chips)}
        return [*self.circle, *sorted(left.difference(self.circle))]

    def joined_by(self, name: str) -> "Evening":
        """Somebody who was removed with chips to settle is known by their name.

        During a game, they sit out until they are `seated`.
        """
        gone = (person for person in self.everyone if person not in self.circle)
        new = len(self.names)
        person = next((old for old in gone if plain(self.names[old]) == plain(name)), new)
        if person == new and len(self.everyone) == MOST_PEOPLE:
            raise TableError(f"A night is for at most {MOST_PEOPLE} people.")
        away = self.away | {person} if self.is_under_way else self.away - {person}
        names = (*self.names, "") if person == new else self.names
        evening = replace(self, names=names, circle=(*self.circle, person), away=away)
        return evening.renaming(person, name)

    def renaming(self, person: int, name: str) -> "Evening":
        if len(name) > LONGEST_NAME:
            raise TableError(f"The name {quoted(name)} is over {LONGEST_NAME} characters long.")
        others = (self.names[other] for other in self.everyone if other != self._person(person))
        *_, name = read_names([*others, name], "", range(MOST_PEOPLE + 1))
        names = (*self.names[:person], name, *self.names[person + 1 :])
        return replace(self, names=names, dealt=self.dealt and self.dealt.renamed(person, name))

    def seated(self, person: int) -> "Evening":
        return replace(self, away=self.away - {self._person(person)})._staking([person])

    def sitting_out(self, person: int) -> "Evening":
        return replace(self, away=self.away | {self._person(person)})

    def without(self, person: int) -> "Evening":
        """What they have won, lost and bought stays in the night's results."""
        return replace(self, circle=tuple(other for other in self.circle if other != person))

    def moving(self, person: int, place: int) -> "Evening":
        others = self.without(self._person(person)).circle
        return replace(self, circle=(*others[:place], person, *others[place:]))

    def _person(self, number: int) -> int:
        return whole_number("A player's number", number, 0, len(self.names) - 1)

    # Playing

    def playing(self, game: Game, people: Iterable[int]) -> "Evening":
        """People go round from the dealer's left. Everybody else sits out."""
        self.require_no_pot()
        dealt = Sitting.of(game, {self._person(person): self.names[person] for person in people})
        away = frozenset(self.circle).difference(dealt.people)
        evening = replace(self, game=game, dealt=dealt, away=away, is_mid_hand=False)
        return evening._staking(dealt.people)

    def _staking(self, people: Iterable[int]) -> "Evening":
        """In a game with real chips, newcomers buy in, and earlier counts no longer hold."""
        if not (self.game and self.dealt and self.is_under_way) or self.dealt.tab.is_kept:
            return self
        stakes = dict.fromkeys(people, self.game.starting_chips)
        uncounted = self.uncounted.union(stakes)
        return replace(self, bought={**stakes, **self.bought}, uncounted=uncounted)

    def beginning(self) -> "Evening":
        """With the cards of the next hand dealt."""
        if not self.is_under_way:
            raise ChoiceError("No game is under way. Choose one first.")
        if self.waiting:
            raise ChoiceError(self.waiting)
        return replace(self, dealt=self.sitting, is_mid_hand=True)

    def redealing(self) -> "Evening":
        dealt = self.dealt and replace(self.dealt, answers=())
        return replace(self, dealt=dealt, is_mid_hand=False)

    def at_the_table(self, verb: str, seats: tuple[int, ...] = ()) -> "Evening":
        if not (self.dealt and self.is_under_way):
            raise ChoiceError("No game is under way. Choose one first.")
        if verb == "final" and self.dealt.game.has_final_hand:
            return replace(self, dealt=replace(self.dealt, final=True))
        if verb == "share" and self.dealt.table.pot:  # among those who last played for it
            return self._after(self.dealt, self.dealt.shared_out())
        sitting = self.beginning().dealt
        if sitting and verb == "say":
            return self._after(sitting, sitting.told(seats))
        if sitting and verb == "hand" and not sitting.tab.is_kept:
            return self._after(sitting, sitting.dealt())._staking(sitting.people)
        raise ChoiceError(f"{quoted(verb)} can't be entered in {self.dealt.game.title} just now.")

    def _after(self, before: Sitting, after: Sitting) -> "Evening":
        won, had = dict(self.won), before.chips
        for person, chips in after.chips.items() if after.tab.is_kept else ():
            won[person] = won.get(person, 0) + chips - had[person]
        hands = self.hands + after.table.hand_number - before.table.hand_number
        return replace(self, dealt=after, is_mid_hand=bool(after.answers), hands=hands, won=won)

    # Chips

    def buying(self, person: int, chips: int) -> "Evening":
        chips = whole_number("A buy-in", chips, 1, MOST_CHIPS)
        total = self.bought.get(self._person(person), 0) + chips
        return replace(self, bought={**self.bought, person: total})

    def counting(self, counts: Iterable[int | None]) -> "Evening":
        """A count for each person who has bought in, or None to leave theirs as it is."""
        given = zip(sorted(self.bought), counts, strict=True)
        new = {person: chips for person, chips in given if chips is not None}
        return replace(self, counts={**self.counts, **new}, uncounted=self.uncounted - new.keys())

    def require_no_pot(self) -> None:
        if self.dealt and (pot := self.dealt.table.pot):
            raise ChoiceError(f"The pot still holds {counted(pot)}. Play it out, or share it out.")

    def needs_count(self, person: int) -> bool:
        return person in self.bought and (person in self.uncounted or person not in self.counts)

    def result(self, person: int) -> int:
        """What somebody is up or down. Chips that are still to be counted are left out."""
        held = 0 if self.needs_count(person) else self.counts.get(person, 0)
        bought = 0 if self.needs_count(person) else self.bought.get(person, 0)
        return self.won.get(person, 0) + held - bought

    def results(self) -> dict[str, int]:
        """Everybody's, for `settle_up`."""
        self.require_no_pot()
        if uncounted := [self.names[who] for who in self.everyone if self.needs_count(who)]:
            raise ChoiceError(f"Count the chips in front of {listed(uncounted)}.")
        return {self.names[person]: self.result(person) for person in self.everyone}
