"""What people believe at the table: try it once, try it a thousand times, then find the truth.

A belief needs no NumPy. Its experiment loads when it is first tried.
"""

from typing import TYPE_CHECKING, Any, NamedTuple

from kit.engine.game import Game
from kit.engine.parts import part, true_part

if TYPE_CHECKING:
    from kit.course.labs.experiment import Experiment


class Belief(NamedTuple):
    title: str
    saying: str
    question: str
    players: int
    assumes: str
    """How the players are taken to play."""
    tested_by: str
    """A class in the game's `experiments.py`."""

    def experiment(self, game: Game) -> "Experiment[Any]":
        kind: type[Experiment[Any]] = part(game, "experiments", self.tested_by)
        return kind(game, game.size_near(self.players))


def beliefs(game: Game) -> tuple[Belief, ...]:
    return tuple(true_part(game, "teaching", "BELIEFS"))
