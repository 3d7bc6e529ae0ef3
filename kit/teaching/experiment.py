"""What every experiment has in common. One adds its axes, its deals, and its finding."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from math import isnan
from typing import Any, Generic, Never, TypeVar

import numpy as np

from kit.data import Axes, Rows, Value
from kit.engine.cards import DECK, Card
from kit.engine.game import Game, read_position
from kit.odds.batch import Array, random_deals
from kit.odds.scorer import Scorer, scorer_for
from kit.teaching.labs import MOST_ROWS, SURE, Results, Trial
from kit.work import Progress, Work, result

G = TypeVar("G", bound=Game)


@dataclass(frozen=True, eq=False)
class RunningTotals:
    """The tries so far."""

    axes: Axes
    trials: int
    sums: Array
    """By series and label: how many figures were seen, their total, and their squares' total."""
    batches: tuple[int, ...] = ()
    """How many tries were dealt at a time, from which they can be dealt again."""

    def __add__(self, other: "RunningTotals") -> "RunningTotals":
        batches = self.batches + other.batches if self.trials < MOST_ROWS else self.batches
        return RunningTotals(self.axes, self.trials + other.trials, self.sums + other.sums, batches)

    @property
    def results(self) -> Results:
        rows = np.moveaxis(self.sums, 0, -1).tolist()
        values = tuple(tuple(self._value(*sums) for sums in row) for row in rows)
        return Results(self.axes, values, self.trials)

    def _value(self, count: float, total: float, squares: float) -> Value | None:
        if not count:
            return None
        mean = total / count
        # The margin imagines a few more wins and losses, so that no sample looks certain.
        if self.axes.unit == "share":
            count, total, squares = count + 4, total + 2, squares + 2
        elif self.axes.unit == "edge":
            count, squares = count + 2, squares + 2
        return Value(mean, SURE * (max(squares / count - (total / count) ** 2, 0) / count) ** 0.5)


class Experiment(Generic[G]):
    """A belief put to the test, on many deals at once."""

    at_once = 10_000
    """How many tries take a moment."""
    long_run = 500_000
    """The tries that stand in for the truth where it can't be counted."""

    def __init__(self, game: G, players: int) -> None:
        self.game, self.players = game, players

    @property
    def axes(self) -> Axes:
        raise NotImplementedError

    def observe(self, seed: int, trials: int) -> Array:
        """A figure by series, label and try, or NaN where a try says nothing about that case."""
        raise NotImplementedError

    def once(self, seed: int) -> Trial:
        """The try that `observe(seed, 1)` measures, as the engine judges it."""
        raise NotImplementedError

    def prepare(self) -> Work[Never]:
        """Whatever must be worked out before the first try."""
        return iter(())

    def exact(self) -> Any:
        """The exact figures by series and label, or None if they are out of reach."""

    def count(self) -> Work[Array]:
        """The same, for an experiment to give a part at a time if they take long."""
        if (figures := self.exact()) is not None:
            yield Progress(1, 1, np.array(figures, float))

    def finding(self, truth: Results) -> str:
        """What the true figures say about the saying."""
        raise NotImplementedError

    def tally(self, seed: int, trials: int) -> RunningTotals:
        shape = len(self.axes.series), len(self.axes.labels), trials
        figures = np.asarray(self.observe(seed, trials), float).reshape(shape)
        seen = ~np.isnan(figures)
        figures = np.where(seen, figures, 0)
        sums = np.array([seen.sum(2), figures.sum(2), (figures * figures).sum(2)])
        return RunningTotals(self.axes, trials, sums, (trials,))

    def tallied(
        self, trials: int, sums: Sequence[Any], batches: Sequence[int] = ()
    ) -> RunningTotals:
        """A tally from its sums as lists."""
        shape = 3, len(self.axes.series), len(self.axes.labels)
        return RunningTotals(
            self.axes, int(trials), np.array(sums, float).reshape(shape), tuple(batches)
        )

    def trying(
        self, tally: RunningTotals | None, goal: int, seed: int | None
    ) -> Work[RunningTotals]:
        """Add batches of tries to a tally until it has `goal`. No seed is the long run's own."""
        yield from self.prepare()
        while (done := tally.trials if tally else 0) < goal:
            more = self.tally(next_seed(seed, done), min(self.at_once, goal - done))
            tally = tally + more if tally else more
            yield Progress(tally.trials, goal, tally)

    def recounting(self, tally: RunningTotals, seed: int) -> Work[Rows]:
        """A tally's own tries, with a row for each, and a column for each figure."""
        yield from self.prepare()
        axes, rows, wanted = self.axes, Rows(), min(tally.trials, MOST_ROWS)
        names = _headings(axes)
        for size in tally.batches:
            figures = np.asarray(self.observe(next_seed(seed, len(rows)), size), float)
            for line in figures.reshape(len(names), size).T[: wanted - len(rows)].tolist():
                cells = dict(zip(names, map(_cell, line), strict=True))
                rows.append({"try": len(rows) + 1, **cells})
            yield Progress(len(rows), wanted, rows if len(rows) == wanted else None)

    def settling(self) -> Work[Results]:
        """The exact figures, or else the whole long run. Part of either settles nothing."""
        yield from self.prepare()
        figures = None
        for done, total, figures in self.count():  # noqa: B007
            yield Progress(done, total)
        if figures is not None:
            rows = figures.reshape(len(self.axes.series), -1).tolist()
            values = tuple(tuple(map(Value, row)) for row in rows)
            yield Progress(1, 1, Results(self.axes, values, true=True))
            return
        for done, total, tally in self.trying(None, self.long_run, None):
            truth = replace(tally.results, true=True) if tally and done == total else None
            yield Progress(done, total, truth)

    def truth(self) -> Results:
        return result(self.settling())


def _headings(axes: Axes) -> list[str]:
    """A bare number says little, and a spreadsheet takes '+5' for a formula: so 'your total +5'."""
    are_numbers = any(label.lstrip("+−-").isdigit() for label in axes.labels)
    what = axes.along.partition(",")[0].lower()
    labels = [
        f"{what} {label}".replace("−", "-") if are_numbers else label for label in axes.labels
    ]
    return [", ".join(filter(None, [label, series])) for series in axes.series for label in labels]


def _cell(figure: float) -> float | None:
    return None if isnan(figure) else int(figure) if figure.is_integer() else round(figure, 6)


def next_seed(seed: int | None, done: int) -> int:
    """The seed of the tries that follow so many others."""
    return int.from_bytes(sha256(f"{seed} {done}".encode()).digest()[:8])


def deal(seed: int, trials: int, players: int, each: int, board: int = 0) -> tuple[Array, Array]:
    """Hands by seat, card and try, and the cards that follow them by card and try."""
    held = players * each
    cards = next(random_deals(DECK, held + board, trials, seed, trials))
    return cards[:held].reshape(players, each, trials), cards[held:]


def cards_of(cards: Array, trial: int = 0) -> list[Card]:
    return [DECK[number] for number in cards[:, trial].tolist()]


def blank_scorer(
    game: Game, players: int, teams: Iterable[Sequence[int]] | None = None
) -> Scorer[Any]:
    """The game's scorer, for a table at which everyone is in and no card is known."""
    hands = [[None] * game.hand_size] * players
    return scorer_for(game, read_position(game, hands, teams=teams))


def one_of(cases: Array, labels: int) -> Array:
    """By label and try, whether the try fell under the label."""
    return np.asarray(cases == np.arange(labels)[:, None])


def by_case(figures: Array, cases: Array, labels: int) -> Array:
    """Figures by series and try, each filed under the label of its try's case."""
    return np.where(one_of(cases, labels), figures[:, None], np.nan)
