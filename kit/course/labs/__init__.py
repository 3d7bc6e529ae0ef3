"""What people believe at the table: try it once, try it a thousand times, then find the truth.

A belief needs no NumPy. Its experiment loads when it is first tried.
"""

from typing import TYPE_CHECKING, Any, NamedTuple

from kit.course.examples import lessons_of
from kit.engine.game import Game
from kit.engine.parts import parts_of

if TYPE_CHECKING:
    from kit.course.labs.experiment import Experiment


class Belief(NamedTuple):
    """Something that players say, and the experiment that tests it."""

    title: str
    saying: str
    question: str
    players: int
    assumes: str
    """How the players are taken to play."""
    tested_by: str
    """The name of one of the game's experiments."""

    def experiment(self, game: Game) -> "Experiment[Any]":
        kind = next(one for one in parts_of(game).experiments if one.__name__ == self.tested_by)
        return kind(game, game.size_near(self.players))


def beliefs(game: Game) -> tuple[Belief, ...]:
    return tuple(lessons_of(game).beliefs)
