"""A night with real cards: who is there, and what each has won, bought and counted.

People go by their place in the order of joining.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from kit.engine.game import Game
from kit.engine.house_rules import MOST_CHIPS
from kit.engine.seating import read_names
from kit.errors import ChoiceError, TableError, quoted, whole_number
from kit.tab.settling import MOST_PEOPLE
from kit.tab.sitting import Sitting
from kit.words import counted, listed, plain

LONGEST_NAME = 24


@dataclass(frozen=True)
class Evening:
    """The state of a night with real cards. Each change gives a new one."""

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
        if uncounted := [
            self.names[person] for person in self.everyone if self.needs_count(person)
        ]:
            raise ChoiceError(f"Count the chips in front of {listed(uncounted)}.")
        return {self.names[person]: self.result(person) for person in self.everyone}
