"""One choice of game, played out at one table: a hand, or several where they belong together.

The engine runs ahead to its next real choice. What people are shown stops wherever the table would
wait, so that who is being waited for gives no card away.

A play's seats are fixed, so when people come or go between two hands, the round goes on as a new
play. Each of these is a leg.
"""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from kit import GAMES, ChoiceError, Play, Step, View
from kit.course.pooling import observed
from kit.engine import code as play_code
from kit.engine.dealer import Dealer
from kit.engine.play import Setup, replay
from kit.engine.seating import DEFAULT_NAMES
from kit.engine.table import Seat
from kit.engine.verdict import Verdict
from widgets.screens.passing import is_asked

StandIns: TypeAlias = Mapping[int, Callable[[View], str]]
"""By seat, whatever plays for those who aren't playing for themselves. It may decline, with ''."""
Seating: TypeAlias = dict[str, int | None]
"""By name, in the order of the seats, each person's number. None is a bot."""


class Opening(NamedTuple):
    """What a leg takes over from the one before."""

    hands: int
    pot: int
    dealer: int
    last_in: list[int]
    """The seats in the last verdict, if all are still here. It may have earned a free ante."""

    def dealer_for(self, setup: Setup) -> Dealer:
        seats = (Seat(*seat, cards=(None,)) for seat in zip(setup.names, setup.stacks, strict=True))
        dealer = Dealer(setup.game, seats, setup.seed, ())
        dealer.table = dealer.table._replace(
            dealer=self.dealer, pot=self.pot, hand_number=self.hands
        )
        dealer.verdicts.append(Verdict(setup.game, dealer.table.among(self.last_in), (), ()))
        dealer.shuffle()
        return dealer


class Leg(NamedTuple):
    code: str
    opening: Opening | None

    def read(self) -> tuple[Setup, list[str]]:
        """With its choices. `kit.load` would refuse stacks that are in debt."""
        slug, rules, players, seed, choices, _, deals, stacks = play_code.read(self.code)
        game = GAMES[slug](**rules)
        names = DEFAULT_NAMES[:players] if isinstance(players, int) else tuple(players)
        stacks = tuple(stacks or [game.starting_chips] * len(names))
        return Setup(game, names, seed, (), deals, stacks), choices.splitlines()

    @property
    def play(self) -> Play:
        setup, choices = self.read()
        return replay(setup, choices, self.opening and self.opening.dealer_for(setup))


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
    opening: Opening | None = None
    earlier: tuple[Leg, ...] = ()
    earlier_gains: Mapping[str, int] = field(default_factory=dict)
    earlier_seen: tuple[tuple[int, bool], ...] = ()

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
            step.table.hand_number > self.step.table.hand_number for step in following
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
        return {seat: open_play for seat, open_play in found.items() if seat not in self.sealed}

    @property
    def awaited(self) -> frozenset[int]:
        """Those with a choice, and those who only seem to have one."""
        if self.is_latest:
            return frozenset(self.choices)
        if self.is_hand_over:
            return self.seats - self.ready
        asked = frozenset(seat for seat in self.seats if is_asked(self.step, seat))
        return frozenset() if self.moves_here else asked - self.ready

    def secret_of(self, seat: int) -> str:
        """What a seat has chosen, while the others are still choosing."""
        made = {move.seat: move.choice for move in self.play.moves[self.moves_here.start :]}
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
        """As far as this hand can go before it needs a person."""
        round_ = self
        while not round_.is_hand_over:
            if not round_.is_latest:
                if not round_.awaited <= stand_ins.keys():
                    break
                round_ = round_.stepped()
                continue
            assert round_.play.decision
            sealed, seat = dict(round_.sealed), round_.play.decision.seat
            choice = sealed.pop(seat, "")
            if not choice and seat in stand_ins:
                choice = stand_ins[seat](round_.play.view(seat))
            if not choice:
                break
            round_ = replace(round_, play=round_.play.choose(choice), sealed=sealed)
        return round_

    def stepped(self) -> "Round":
        return replace(self, shown=self.shown + 1, ready=frozenset())

    # From hand to hand

    def is_out(self, name: str) -> bool:
        game = self.play.game
        return game.has_lives and game.starting_chips + self.gains.get(name, 0) <= 0

    @property
    def seating(self) -> Seating:
        """Those of this hand who could be dealt another."""
        seats = zip(self.play.setup.names, self.people, strict=True)
        return {name: number for name, number in seats if not self.is_out(name)}

    def next_hand(self, seating: Seating) -> "Round":
        """A hand that is not over is thrown in, and its pot stays."""
        if seating == self.seating and self.is_hand_over:
            return self.stepped()
        old, table, names = self.play.setup, self.step.table, tuple(seating)
        stacks = tuple(old.game.starting_chips + self.gains.get(name, 0) for name in names)
        deals = old.deals and max(old.deals, table.hand_number + 1)
        setup = Setup(old.game, names, secrets.randbits(64), (), deals, stacks)
        due = next((old.names[seat] for seat in table.order if old.names[seat] in names), names[0])
        dealer = (names.index(due) - 1) % len(names)  # so that the deal passes as it would have
        last_in = [old.names[seat] for seat in table.live]
        seats = [names.index(name) for name in last_in] if set(last_in) <= set(names) else []
        opening = Opening(table.hand_number, table.pot, dealer, seats)
        play = replay(setup, (), opening.dealer_for(setup))
        return replace(
            Round(play, tuple(seating.values()), opening=opening, earlier=self.legs),
            earlier_gains=self.gains,
            earlier_seen=self.seen,
        )

    # So far

    def seen_by(self, seat: int | None) -> list[Step]:
        """This hand so far. None is a bystander."""
        start = self.play.hand_around(self.shown).start
        return [step.seen_by(seat) for step in self.play.steps[start : self.shown + 1]]

    @cached_property
    def gains(self) -> dict[str, int]:
        """By name, for everybody who has been dealt a hand."""
        gains = dict(self.earlier_gains)
        for seat, had in zip(self.step.table.seats, self.play.setup.stacks, strict=True):
            gains[seat.name] = gains.get(seat.name, 0) + seat.chips - had
        return gains

    @property
    def legs(self) -> tuple[Leg, ...]:
        return (*self.earlier, Leg(self.play.code, self.opening))

    @property
    def seen(self) -> tuple[tuple[int, bool], ...]:
        """What a class counts."""
        return (*self.earlier_seen, *observed(self.play, self.shown + 1))

    @cached_property
    def saved(self) -> dict[str, Any]:
        return {
            "code": self.play.coded(effort=3),
            "people": self.people,
            "shown": self.shown,
            "sealed": [*self.sealed.items()],
            "ready": sorted(self.ready),
            "opening": self.opening,
            "earlier": self.earlier,
            "earlier_gains": self.earlier_gains,
            "earlier_seen": self.earlier_seen,
        }
