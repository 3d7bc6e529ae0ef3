"""What people believe at the table, and what an experiment finds. Neither needs NumPy."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from kit.data import Chart, Value, number_words, percent
from kit.engine.game import Game
from kit.engine.table import Step
from kit.engine.words import rounded
from kit.parts import for_game, parts_of

if TYPE_CHECKING:
    from kit.teaching.experiment import Experiment
    from kit.teaching.scene import CardRows

MOST_ROWS = 20_000  # in a download
SURE = 1.96  # standard errors, for 19 times in 20


class Trial(NamedTuple):
    """One try: the table at its end, or just its cards, and what happened."""

    step: "Step | CardRows"
    text: str


@dataclass(frozen=True)
class Results(Chart):
    """An experiment's figures, as a chart that says how many tries are behind it."""

    trials: int | None = None
    """None if the figures are exact."""
    true: bool = False
    """Whether they are exact, or from the whole long run."""

    @property
    def tries(self) -> str:
        return f"{self.trials or 0:,}\xa0{'try' if self.trials == 1 else 'tries'}"

    @property
    def title(self) -> str:
        return f"{self.axes.measure} ({'true values' if self.true else 'after ' + self.tries})"

    @property
    def method(self) -> str:
        """How far the figures can be trusted."""
        if self.trials is None:
            return "Exact: every possible deal is counted."
        widest = max(value.margin for row in self.rows for value in row if value)
        size = f"{number_words(widest)} chips"
        if self.axes.unit != "chips":
            size = f"{percent(widest, 2)[:-1]} percentage points"
        return (
            f"Not exact, but a long run of {self.trials:,} tries. Even the least certain figure is "
            f"within {size} of the truth, 19 times in 20."
        )


def leaders(values: dict[str, Value]) -> list[str]:
    """The greatest first, then any that are too close to it to call."""
    order = sorted(values, key=lambda name: -values[name].mean)
    return [name for name in order if not values[order[0]].beats(values[name])]


def up_to(shares: dict[str, Value], label: str) -> float:
    """The share of this label and all those before it, which are better."""
    names = list(shares)
    return sum(shares[name].mean for name in names[: names.index(label) + 1])


def one_in(share: float) -> str:
    """'about 1 in 12'."""
    return f"about 1 in {rounded(1 / share, ',.0f')}" if share else "never"


class Belief(NamedTuple):
    """Something that players say, and the experiment that tests it."""

    title: str
    saying: str
    question: str
    players: int
    assumes: str
    """How the players are taken to play."""
    tested_by: str
    """The name of one of the game's experiments, which load NumPy when first tried."""

    def experiment(self, game: Game) -> "Experiment[Any]":
        kind = next(one for one in parts_of(game).experiments if one.__name__ == self.tested_by)
        return kind(game, game.size_near(self.players))


def beliefs(game: Game) -> tuple[Belief, ...]:
    return tuple(for_game(parts_of(game).lessons.beliefs, game))
