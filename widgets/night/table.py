"""One table of a night: the round that it is playing, and who is dealt into each hand."""

import secrets
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from string import ascii_uppercase
from typing import NamedTuple

from kit import GAMES, Game
from kit.engine.house_rules import MOST_CHIPS
from kit.engine.play import Setup, replay
from kit.words import counted
from widgets.night.people import BOT_MARK, Person
from widgets.night.round import Leg, Round, Seating
from widgets.screens.settings import with_rules


@dataclass(frozen=True)
class Settings:
    """What the host decides for the whole night."""

    seats: int = 0
    """Bots fill a table up to this. With 0, they come only where there are too few to play."""
    stack: int = 100
    patience: int = 45
    """In seconds."""
    hints: bool = False
    game: str = ""
    """The one game that may be chosen, if the host has named one."""
    rules: Mapping[str, str] = field(default_factory=dict)
    """By game, the house rules as a link spells them."""

    def played(self, slug: str) -> Game:
        usual = GAMES[slug]()
        return with_rules(usual, self.rules[usual.slug]) if usual.slug in self.rules else usual


class Played(NamedTuple):
    """A round that is over."""

    table: int
    game: str
    legs: tuple[Leg, ...]
    gains: dict[str, int]
    """By name, for everybody who was dealt a hand."""
    seen: tuple[tuple[int, bool], ...]


@dataclass(frozen=True)
class NightTable:
    round: Round | None = None
    rounds: int = 0
    last_chooser: int = -1
    is_anyones_choice: bool = True
    bots: Mapping[str, int] = field(default_factory=dict)
    """By name, the results of those that have finished a round here."""
    news: str = ""
    """Why the last round was cut short, if it was."""

    @property
    def is_playing(self) -> bool:
        return bool(self.round and not self.round.is_over)

    @property
    def turn(self) -> str:
        """Names the moment that a move is meant for."""
        place = f"{len(self.round.earlier)}.{self.round.shown}" if self.round else "none"
        return f"{self.rounds}.{place}"

    @property
    def gains(self) -> dict[str, int]:
        """By name, in the round that is under way."""
        return self.round.gains if self.round and self.is_playing else {}

    def dealt(
        self, game: Game, players: Mapping[int, Person], chooser: int, settings: Settings
    ) -> "NightTable":
        least = settings.seats or (game.size_near() if len(players) == 1 else 0)
        wanted = min(max(len(players), least), game.table_sizes[-1])
        size = next(size for size in game.table_sizes if size >= wanted)
        bots = [(None, name, settings.stack) for name in _bot_names()]
        seated = [*((number, who.name, who.chips) for number, who in players.items()), *bots][:size]
        passed = self.rounds % size  # the deal goes round the bots too, though they choose no game
        people, names, chips = zip(*seated[passed:], *seated[:passed], strict=True)
        stacks = (
            min(own, MOST_CHIPS) if game.has_side_pots else game.starting_chips for own in chips
        )
        setup = Setup(game, names, secrets.randbits(64), (), _hands(game, size), tuple(stacks))
        return NightTable(Round(replay(setup), people), self.rounds + 1, chooser, False, self.bots)

    def paying_bots(self, gains: Mapping[str, int]) -> "NightTable":
        bots = Counter(self.bots)
        bots.update({name: gain for name, gain in gains.items() if name.endswith(BOT_MARK)})
        return replace(self, bots=dict(bots))


def next_seating(round_: Round, players: Mapping[int, Person], settings: Settings) -> Seating:
    """For the round's next hand: those who stay, in their order, and then those who come."""
    stay = {
        name: number
        for name, number in round_.seating.items()
        if number is None or number in players
    }
    come = {who.name: number for number, who in players.items() if not round_.is_out(who.name)}
    seating: Seating = {**stay, **come}
    bots = [name for name, number in seating.items() if number is None]
    for name in bots[: max(0, len(seating) - round_.play.game.table_sizes[-1])]:
        del seating[name]
    if len(seating) == 1 and settings.seats:
        seating |= [(name, None) for name in _bot_names() if name not in round_.gains][:1]
    return seating


def walkover(round_: Round, name: str) -> tuple[dict[str, int], str]:
    """The gains and the news, when all but one have gone home."""
    gains, pot = round_.gains, round_.step.table.pot
    taking = f", and {name} takes the pot of {counted(pot)}" if pot else ""
    return gains | {name: gains[name] + pot}, f"The others have left, so the round ends{taking}."


def _bot_names() -> Iterator[str]:
    return (f"Robot {letter} {BOT_MARK}" for letter in ascii_uppercase)


def _hands(game: Game, players: int) -> int | None:
    """A pot that carries over goes once round the table. Lives last until one player is left."""
    if game.has_lives:
        return None
    return players if game.has_final_hand else 1
