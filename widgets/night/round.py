"""One choice of game, played out at one table: a hand, or several where they belong together.

The engine runs ahead to its next real choice. What people are shown stops wherever the table would
wait, so that who is being waited for gives no card away.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeAlias

from kit import ChoiceError, Play, Step, View
from widgets.screens.passing import is_asked

StandIns: TypeAlias = Mapping[int, Callable[[View], str]]
"""By seat, whatever plays for those who aren't playing for themselves."""


@dataclass(frozen=True)
class Round:
    play: Play
    people: tuple[int | None, ...]
    """By seat. None is a bot."""
    shown: int = 0
    """The latest step that anybody has been shown."""
    sealed: Mapping[int, str] = field(default_factory=dict)
    """Choices made in secret before the engine came to ask for them."""
    ready: frozenset[int] = frozenset()
    """The seats that have said to go on from this step."""

    @property
    def step(self) -> Step:
        return self.play.steps[self.shown]

    @property
    def is_latest(self) -> bool:
        return self.shown == len(self.play.steps) - 1

    @property
    def is_over(self) -> bool:
        return self.is_latest and not self.play.decision

    @property
    def is_hand_over(self) -> bool:
        following = self.play.steps[self.shown + 1 : self.shown + 2]
        return self.is_over or any(
            it.table.hand_number > self.step.table.hand_number for it in following
        )

    @property
    def seats(self) -> frozenset[int]:
        """Those who were dealt this hand."""
        return frozenset(self.step.table.order)

    @property
    def moves_here(self) -> range:
        return self.play.moves_at(range(self.shown, self.shown + 1))

    @cached_property
    def choices(self) -> dict[int, Play]:
        """By seat, the play at each choice that is open. Sealed ones are open together."""
        found: dict[int, Play] = {}
        play = self.play
        # A choice is sealed if the next is asked for before anything has been seen to happen.
        while len(play.steps) == self.shown + 1 and (asked := play.decision):
            if found.setdefault(asked.seat, play) is not play or asked.kind == "bet":
                break
            play = play.choose(asked.options[0])
        return {seat: it for seat, it in found.items() if seat not in self.sealed}

    @property
    def awaited(self) -> frozenset[int]:
        """Those with a choice, and those who only seem to have one."""
        if self.is_latest:
            return frozenset(self.choices)
        if self.is_hand_over:
            return self.seats - self.ready
        asked = frozenset(it for it in self.seats if is_asked(self.step, it))
        return frozenset() if self.moves_here else asked - self.ready

    def secret_of(self, seat: int) -> str:
        """What a seat has chosen, while the others are still choosing."""
        made = {it.seat: it.choice for it in self.play.moves[self.moves_here.start :]}
        if not self.is_latest or not (choice := {**made, **self.sealed}.get(seat)):
            return ""
        unchosen = Round(self.play.rewind(self.moves_here.start), self.people, self.shown)
        asked = unchosen.choices[seat].decision
        return asked.said(choice) if asked else choice

    def after(self, seat: int, choice: str | None) -> "Round":
        """None goes on, where there is nothing to choose."""
        if seat not in self.awaited or (choice is None) == (seat in self.choices):
            raise ChoiceError("It isn't your turn.")
        if choice is None:
            return replace(self, ready=self.ready | {seat})
        asked = self.choices[seat].decision
        assert asked
        return replace(self, sealed={**self.sealed, seat: asked.read(choice)})

    def advanced(self, stand_ins: StandIns) -> "Round":
        """As far as it can go before it needs a person."""
        it = self
        while True:
            asked = it.play.decision
            if not it.is_latest and it.awaited <= stand_ins.keys():
                it = replace(it, shown=it.shown + 1, ready=frozenset())
            elif it.is_latest and asked and asked.seat in {*it.sealed, *stand_ins}:
                sealed, seat = dict(it.sealed), asked.seat
                choice = sealed.pop(seat, "") or stand_ins[seat](it.play.view(seat))
                it = replace(it, play=it.play.choose(choice), sealed=sealed)
            else:
                return it

    def seen_by(self, seat: int | None) -> list[Step]:
        """This hand so far. None is a bystander."""
        start = self.play.hand_around(self.shown).start
        return [step.seen_by(seat) for step in self.play.steps[start : self.shown + 1]]

    @property
    def gains(self) -> list[int]:
        """By seat, so far."""
        seats, stacks = self.step.table.seats, self.play.setup.stacks
        return [it.chips - had for it, had in zip(seats, stacks, strict=True)]

    @cached_property
    def saved(self) -> dict[str, Any]:
        place = {"shown": self.shown, "sealed": [*self.sealed.items()], "ready": sorted(self.ready)}
        return {"code": self.play.coded(effort=3), "people": self.people, **place}
