"""Who the learner plays with: bots in the other seats, or friends in all of them."""

import re
from dataclasses import dataclass

from markupsafe import Markup

from kit import Game, Play
from kit.bots import BOTS, Bot
from kit.engine.seating import DEFAULT_NAMES
from kit.errors import RuleError, quoted
from kit.words import listed
from widgets.markup import join
from widgets.screens.controls import form, row, select, small, submit, text_field

AGAINST = {
    "mixed": "Steady and Reckless bots",
    **{key: f"{bot.name} bots" for key, bot in BOTS.items()},
    "friends": "Friends: pass this device round",
}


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
        return BOTS[mixed if self.against == "mixed" else self.against]

    def names(self, players: int) -> list[str]:
        taken = {name.lower() for name in self.chosen}
        names = [*self.chosen, *(name for name in DEFAULT_NAMES if name.lower() not in taken)]
        names += [f"Player {number + 1}" for number in range(len(names), players)]
        if self.friends:
            return names[:players]
        names.insert(self.seat, names.pop(0))
        return [
            name if seat == self.seat else f"{name} ({self.bot(seat).name.lower()})"
            for seat, name in enumerate(names[:players])
        ]

    def move_bots(self, play: Play) -> Play:
        if self.friends:
            return play
        return play.finish(lambda view: self.bot(view.seat or 0)(view), until=[self.seat])

    @staticmethod
    def read_names(text: str) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, re.split(r"[,;\t\n]", text))))

    def fields(self, game: Game, players: int) -> Markup:
        seats = {str(seat): str(seat + 1) for seat in range(players)}
        names = text_field("Names, with commas between", "names", ", ".join(self.chosen))
        others = () if self.friends else (self.bot(s) for s in range(players) if s != self.seat)
        return join(
            row(
                select("Play with", "against", AGAINST, self.against),
                not self.friends and select("Your seat", "seat", seats, str(self.seat)),
                form("names", names, submit("Use these names")),
                cls="kt-fields",
            ),
            [small(bot.describe(game)) for bot in dict.fromkeys(others)],
        )
