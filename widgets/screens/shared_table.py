"""What everybody at a table shares. What one viewer has is in `viewer.py`."""

from dataclasses import astuple, replace
from typing import Any, NamedTuple

from kit import Game, Play, load
from kit.errors import ChoiceError, whole_number
from widgets.screens.opponents import Opponents

MOST_UNDOS = 100


class Earlier(NamedTuple):
    """What Undo goes back to."""

    play: int | Play | str
    """The first so many choices of the play that followed it; or another play, or its code."""
    step: int
    opponents: Opponents | None
    """None if they have not changed since."""


class SharedTable:
    earlier: tuple[Earlier, ...] = ()

    def __init__(self, play: Play, opponents: Opponents) -> None:
        self.play, self.opponents = opponents.move_bots(play), opponents

    def move_to(self, play: Play, step: int, opponents: Opponents | None = None) -> None:
        """Leave the play at this step for another, and let the bots move."""
        self._leave(Earlier(self.play, step, self.opponents if opponents else None))
        self.opponents = opponents or self.opponents
        self.play = self.opponents.move_bots(play)

    def choose(self, seat: int | None, option: str) -> None:
        if not (self.play.decision and self.play.decision.seat == seat):
            raise ChoiceError("There is nothing for you to choose just now.")
        self.mark(len(self.play.steps) - 1)
        self.play = self.opponents.move_bots(self.play.choose(option))

    def mark(self, step: int) -> None:
        """Let Undo come back to this step of this play."""
        self._leave(Earlier(len(self.play.moves), step, None))

    def _leave(self, earlier: Earlier) -> None:
        self.earlier = (*self.earlier, earlier)[-MOST_UNDOS:]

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
        (play, step, opponents), self.earlier = self.earlier[-1], self.earlier[:-1]
        if isinstance(play, str):
            play = load(play, [type(self.play.game)])
        self.play = self.play.rewind(play) if isinstance(play, int) else play
        self.opponents = opponents or self.opponents
        return step

    def saved_undos(self) -> list[Any]:
        return [
            [play.code if isinstance(play, Play) else play, step, opponents and astuple(opponents)]
            for play, step, opponents in self.earlier
        ]

    def restore_undos(self, saved: list[Any]) -> None:
        self.earlier = tuple(
            Earlier(
                play if isinstance(play, str) else whole_number("choices", play, 0, 10**9),
                whole_number("step", step, 0, 10**9),
                who and Opponents(who[0], int(who[1]), tuple(who[2])),
            )
            for play, step, who in saved[-MOST_UNDOS:]
        )
