"""What one phone can do. It is known by its device, so it can move for no other seat."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

import kit
from kit import GAMES, ChoiceError
from kit.course.review import Graded, review
from kit.engine.decision import Decision
from kit.reading.amounts import read_number
from kit.reading.choices import read_bet
from kit.work import Progress, Work
from widgets.night.night import REMOVED, Night
from widgets.night.people import Person
from widgets.night.table import Played, Table
from widgets.screens.advice import Coaching

if TYPE_CHECKING:
    from kit.coach import Advice


class Seat(Coaching):
    """`night` is set before each action, which leaves the changed night there."""

    narrow = True
    night: Night
    turn: object = None
    """The moment that the action was meant for."""
    hint: "tuple[str, Advice] | None" = None
    graded: tuple[Graded, ...] | None = None
    grade_shown = 0

    def __init__(self, device: str) -> None:
        self.device = device

    @property
    def is_seated(self) -> bool:
        return self.night.person_on(self.device) is not None and not self.is_removed

    @property
    def is_removed(self) -> bool:
        number = self.night.person_on(self.device)
        return number is not None and self.night.people[number].presence == "removed"

    @property
    def number(self) -> int:
        if (number := self.night.person_on(self.device)) is None:
            raise ChoiceError("This phone has no seat. Take one first.")
        if self.night.people[number].presence == "removed":
            raise ChoiceError(REMOVED)
        return number

    @property
    def me(self) -> Person:
        return self.night.people[self.number]

    @property
    def table(self) -> Table:
        return self.night.tables[self.me.table]

    @property
    def seat(self) -> int | None:
        people = self.table.round.people if self.table.round else ()
        return people.index(self.number) if self.number in people else None

    @property
    def my_play(self) -> kit.Play | None:
        round_, seat = self.table.round, self.seat
        return round_.choices.get(seat) if round_ and seat is not None else None

    @property
    def asked(self) -> Decision | None:
        return self.my_play.decision if self.my_play else None

    @property
    def is_awaited(self) -> bool:
        return self.number in self.night.waited_for(self.me.table)

    @property
    def advice(self) -> "Advice | None":
        is_current = self.hint and self.hint[0] == self.table.turn and self.night.settings.hints
        return self.hint[1] if self.hint and is_current and self.asked else None

    @property
    def is_new_to_it(self) -> bool:
        """Whether they are in a round of a game whose rules they have not been shown."""
        round_ = self.table.round if self.table.is_playing and self.seat is not None else None
        return bool(round_ and round_.play.game.slug not in self.me.knows)

    @property
    def may_choose(self) -> bool:
        return self.me.is_dealt_in and self.night.chooser(self.me.table) in (None, self.number)

    def rounds_played(self) -> list[int]:
        name = self.me.name
        return [at for at, played in enumerate(self.night.history) if name in played.gains]

    @property
    def night_as_seen(self) -> Night:
        """For a move, which counts only at the moment that it was made for."""
        if self.turn != self.table.turn:
            raise ChoiceError("The table has moved on since then.")
        return self.night

    def on_sit(self, fields: Mapping[str, str]) -> None:
        self.night = self.night.joined(self.device, fields["name"])

    def on_claim(self, number: str) -> None:
        if self.night.person_on(self.device) is None:
            whose = read_number("A seat", number, 0, len(self.night.people) - 1)
            if self.night.people[whose].presence == "removed":
                raise ChoiceError("The host has removed that seat.")
            self.night = replace(self.night, claims={**self.night.claims, self.device: whose})

    def on_deal(self, slug: str) -> None:
        self.night = self.night_as_seen.dealt(self.number, slug)

    def on_choose(self, option: str | None) -> None:
        self.night = self.night_as_seen.chosen(self.number, option)

    def on_bet(self, fields: Mapping[str, str]) -> None:
        is_now = self.turn == self.table.turn
        self.on_choose(read_bet(fields["size"], self.asked) if self.asked and is_now else "")

    def on_go_on(self, _: str) -> None:
        self.on_choose(None)

    def on_know(self, slug: str) -> None:
        knows = tuple(dict.fromkeys([*self.me.knows, GAMES[slug].slug]))
        self.night = self.night.with_person(self.number, knows=knows)

    def on_sit_out(self, _: str) -> None:
        self.night = self.night.with_person(self.number, sits_out=True)

    def on_return(self, _: str) -> None:
        self.night = self.night.returned(self.number)

    def on_rebuy(self, bought: str) -> None:
        """It says how many had been bought before, so it counts once however often it is sent."""
        if bought != str(self.me.bought):
            raise ChoiceError("You have those chips already.")
        self.night = self.night.rebought(self.number)

    def on_leave(self, _: str) -> None:
        self.night = self.night.with_person(self.number, presence="left")

    def on_hint(self, _: str) -> None:
        if not self.night.settings.hints:
            raise ChoiceError("The host has turned hints off.")
        if self.my_play and not self.advice:
            self.hint = self.table.turn, kit.advise(self.my_play.view(self.seat))
            self.topic = "look"

    def on_review(self, number: str) -> None:
        if not self.night.is_over or number not in map(str, self.rounds_played()):
            raise ChoiceError("You can review your own hands, once the night is over.")
        work = _reviewing(self.night.history[int(number)], self.me.name)
        self.start("Reviewing", work, self.show_grades)

    def show_grades(self, graded: tuple[Graded, ...]) -> None:
        self.graded, self.grade_shown, self.topic = graded, 0, ""

    def on_grade(self, number: str) -> None:
        self.grade_shown = read_number("A choice", number, 0, len(self.graded or ()) - 1)
        self.topic = ""

    def on_unreview(self, _: str) -> None:
        self.graded = None


def _reviewing(played: Played, name: str) -> Work[tuple[Graded, ...]]:
    graded: tuple[Graded, ...] = ()
    for play in (leg.play for leg in played.legs):
        if name in (names := play.setup.names):
            for progress in review(play, names.index(name), range(len(play.steps))):
                yield Progress(progress.done, progress.total)
                graded += progress.so_far or ()
    yield Progress(1, 1, graded)
