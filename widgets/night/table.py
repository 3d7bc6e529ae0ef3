"""One table of a night: the round that it is playing, and how the next is seated and dealt."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple

from kit import Game
from kit.course.pooling import observed
from kit.engine.house_rules import MOST_CHIPS
from widgets.night.people import BOT_MARK, Person
from widgets.night.round import Round
from widgets.night.settings import Settings


@dataclass(frozen=True)
class Table:
    round: Round | None = None
    rounds: int = 0
    last_chooser: int = -1
    is_anyones_choice: bool = True

    @property
    def is_playing(self) -> bool:
        return bool(self.round and not self.round.is_over)

    @property
    def turn(self) -> str:
        """Names the moment that a move is meant for."""
        return f"{self.rounds}.{self.round.shown if self.round else 0}"

    def dealt(
        self, game: Game, players: Mapping[int, Person], chooser: int, settings: Settings
    ) -> "Table":
        wanted = min(max(len(players), settings.seats), game.table_sizes[-1])
        size = next(it for it in game.table_sizes if it >= wanted)
        bots = [(None, f"Robot {it} {BOT_MARK}", settings.stack) for it in ascii_uppercase]
        seated = [*((number, it.name, it.chips) for number, it in players.items()), *bots][:size]
        passed = self.rounds % size  # the deal goes round the bots too, though they choose no game
        people, names, chips = zip(*seated[passed:], *seated[:passed], strict=True)
        stacks = [min(it, MOST_CHIPS) for it in chips] if game.has_side_pots else None
        play = game.start(names, secrets.randbits(64), deals=_hands(game, size), stacks=stacks)
        return Table(Round(play, people), self.rounds + 1, chooser, is_anyones_choice=False)


def _hands(game: Game, players: int) -> int | None:
    """A pot that carries over goes once round the table. Lives last until one player is left."""
    if game.has_lives:
        return None
    return players if game.has_final_hand else 1


class Played(NamedTuple):
    """A round that is over."""

    table: int
    game: str
    code: str
    people: tuple[int | None, ...]
    gains: list[int]
    seen: list[tuple[int, bool]]

    @classmethod
    def of(cls, table: int, round_: Round) -> "Played":
        play = round_.play
        return cls(table, play.game.slug, play.code, round_.people, round_.gains, [*observed(play)])

    def gain(self, person: int) -> int:
        return self.gains[self.people.index(person)]
