"""Who the learner plays with: bots in the other seats, or friends who pass one device round."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from kit import Game, Play, Step, StepKind
from kit.bots import BOTS, Bot
from kit.coach.strategy import bot_suffix
from kit.engine.errors import RuleError, quoted
from kit.engine.table import DEFAULT_NAMES
from kit.engine.words import listed
from widgets.markup import join
from widgets.screens.controls import form, row, select, small, submit, text_field

AGAINST = {
    "mixed": "Steady and Reckless bots",
    **{key: f"{bot.name} bots" for key, bot in BOTS.items()},
    "friends": "Friends: pass this device round",
}
BADGES = {key: bot_suffix(bot.name) for key, bot in BOTS.items()}
"""What follows a bot's name."""


@dataclass(frozen=True)
class Opponents:
    against: str
    seat: int
    """The learner's, when the others are bots."""
    chosen: tuple[str, ...]
    """The names that people have given, starting with the learner's."""

    def __post_init__(self) -> None:
        if self.against not in list(AGAINST):
            allowed = listed(map(repr, AGAINST), "or")
            raise RuleError(f"against must be {allowed}, not {quoted(self.against)}.")

    @property
    def friends(self) -> bool:
        return self.against == "friends"

    def bot(self, seat: int) -> Bot:
        mixed = "reckless" if (seat - self.seat) % 3 == 2 else "steady"
        return BOTS[{"mixed": mixed, "friends": "steady"}.get(self.against, self.against)]

    def names(self, players: int) -> list[str]:
        """Among friends who have given their names, bots fill whatever seats are left."""
        taken = {name.lower() for name in self.chosen}
        names = [*self.chosen, *(name for name in DEFAULT_NAMES if name.lower() not in taken)]
        names += [f"Player {number + 1}" for number in range(len(names), players)]
        people: Sequence[int] = range(len(self.chosen) or players)
        if not self.friends:
            people = [self.seat]
            names.insert(self.seat, names.pop(0))
        return [
            name if seat in people else name + bot_suffix(self.bot(seat).name)
            for seat, name in enumerate(names[:players])
        ]

    def people(self, names: Sequence[str]) -> list[int]:
        """The seats at this table that no bot plays."""
        if not self.friends:
            return [self.seat]
        return [
            seat for seat, name in enumerate(names) if name in self.chosen or _plain(name) == name
        ]

    def are_all_bots(self, names: Sequence[str]) -> bool:
        """Whether everyone else was a bot from the start. A shared hand may be from real people."""
        others = (name for seat, name in enumerate(names) if seat != self.seat)
        return not self.friends and all(_plain(name) != name for name in others)

    def as_at(self, names: Sequence[str], seat: int, friends: bool) -> "Opponents":
        """The company that a shared table had, which its names tell. Failing that, this one."""
        plain = [_plain(name) for name in names]
        people = [place for place, name in enumerate(names) if name == plain[place]]
        if friends or 1 < len(people) < len(names):
            return Opponents("friends", seat, tuple(plain[place] for place in people))
        for against in self.against, *AGAINST:
            if against != "friends" and len(people) == 1:
                others = (name for place, name in enumerate(plain) if place not in people)
                theirs = Opponents(against, people[0], (plain[people[0]], *others))
                if theirs.names(len(names)) == list(names):
                    return theirs
        return Opponents(self.against, seat, self.chosen)

    def move_bots(self, play: Play) -> Play:
        people = self.people(play.setup.names)
        return play.advance(
            lambda now, asked: self.bot(asked.seat)(now.view(asked.seat)),
            until=lambda _, asked: asked.seat in people,
        )

    @staticmethod
    def read_names(text: str) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, re.split(r"[,;\t\n]", text))))

    def fields(self, game: Game, names: Sequence[str]) -> Markup:
        seats = {str(seat): str(seat + 1) for seat in range(len(names))}
        typed = text_field("Names, with commas between", "names", ", ".join(self.chosen))
        bots = (self.bot(seat) for seat in range(len(names)) if seat not in self.people(names))
        return join(
            row(
                select("Play with", "against", AGAINST, self.against),
                not self.friends and select("Your seat", "seat", seats, str(self.seat)),
                form("names", typed, submit("Use these names")),
                cls="kt-fields",
            ),
            [small(bot.describe(game)) for bot in dict.fromkeys(bots)],
        )


def seats_for(game: Game, friends: int) -> int:
    """The smallest table that has room for them. If none has, the game will say so."""
    return next((size for size in game.table_sizes if size >= friends), friends)


def _plain(name: str) -> str:
    return next((name.removesuffix(mark) for mark in BADGES.values() if name.endswith(mark)), name)


class Handover(NamedTuple):
    """Friends' one device goes to this seat at this step, though it has nothing to choose.

    It goes by what everybody knows, so that where the device goes gives no card away.
    """

    step: int
    seat: int


def handovers(play: Play, hand: range, people: Collection[int]) -> Iterator[Handover]:
    """In order. A player who has a real choice at that step gets the device for that instead."""
    choosing = {
        (play.moves[number].step, play.moves[number].seat) for number in play.moves_at(hand)
    }
    if play.decision:
        choosing.add((len(play.steps) - 1, play.decision.seat))
    for number in hand[1:]:
        before, step = play.steps[number - 1], play.steps[number]
        for seat in sorted(people):
            if (number, seat) not in choosing and _concerns(seat, before, step):
                yield Handover(number, seat)


def is_asked(step: Step, seat: int) -> bool:
    """Whether the table waits for a seat, which may or may not turn out to have a say."""
    return step.table.turn == seat and bool(step.seen[seat])


def _concerns(seat: int, before: Step, step: Step) -> bool:
    new_cards = step.seen[seat] - before.seen[seat] - step.table.face_up
    if step.kind == StepKind.PASS:  # even if they are cards that the seat has held before
        new_cards = frozenset(step.table.cards(seat)).difference(before.table.cards(seat))
    # Everybody sees what they were dealt when their turn comes.
    return is_asked(step, seat) or (bool(new_cards) and step.kind != StepKind.DEAL)
