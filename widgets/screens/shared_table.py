"""What everybody at a table shares. What one viewer has is in `playing.py`."""

from dataclasses import replace
from typing import Any

from kit import Game, Play
from kit.errors import ChoiceError
from widgets.screens.opponents import Opponents

MOST_UNDOS = 100


class SharedTable:
    earlier: tuple[tuple[Play, Opponents, int], ...] = ()
    """What Undo goes back to, each with the step that was on show."""

    def __init__(self, play: Play, opponents: Opponents) -> None:
        self.play, self.opponents = opponents.move_bots(play), opponents

    def move_to(self, play: Play, step: int, opponents: Opponents | None = None) -> None:
        """Leave the play at this step for another, and let the bots move."""
        self.earlier = (*self.earlier[-MOST_UNDOS:], (self.play, self.opponents, step))
        self.opponents = opponents or self.opponents
        self.play = self.opponents.move_bots(play)

    def choose(self, seat: int | None, option: str) -> None:
        if not (self.play.decision and self.play.decision.seat == seat):
            raise ChoiceError("There is nothing for you to choose just now.")
        self.move_to(self.play.choose(option), len(self.play.steps) - 1)

    def deal(
        self,
        game: Game,
        players: int,
        seed: int | None,
        deals: int | None,
        step: int,
        **changes: Any,
    ) -> None:
        """Start again, with any changes to the opponents."""
        opponents = replace(self.opponents, **changes)
        opponents = replace(opponents, seat=min(opponents.seat, players - 1))
        self.move_to(game.start(opponents.names(players), seed, deals=deals), step, opponents)

    def undo(self) -> int:
        """Go back one move, and say which step was on show then."""
        (self.play, self.opponents, step), self.earlier = self.earlier[-1], self.earlier[:-1]
        return step
