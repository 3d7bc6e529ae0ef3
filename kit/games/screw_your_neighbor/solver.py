"""Find the play from which no seat can gain by straying, and measure how nearly it does that."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from kit.batch import Array
from kit.cards import ACE, rank_label
from kit.chart import Axes, Chart, Value
from kit.errors import ChoiceError, quoted, short_list, whole_number
from kit.games.screw_your_neighbor.tree import MOVES, GameTree, History, SolvedRules, Strategy
from kit.plot import plot
from kit.reading.cards import read_rank
from kit.reading.choices import options_meant
from kit.show import html_table
from kit.words import rounded
from kit.work import Progress, Work

if TYPE_CHECKING:
    from kit.games.screw_your_neighbor.rules import ScrewYourNeighbor

MOST_PLAYERS = 8
EXPLORATION = 1e-4
ROUNDS = {2: 3000, 3: 600, 4: 200, 5: 100, 6: 60, 7: 40, 8: 30}


class SwapChart(tuple[tuple[float, ...], ...]):
    """By seat and rank: how often to swap, when everybody before has kept."""

    ranks: tuple[str, ...]

    def plot(self, ax: Any = None) -> Any:
        """Draw the chart with matplotlib, and return the axes."""
        seats = ("lead", *(f"seat {number}" for number in range(2, len(self))), "last")
        title = "How often to swap, if all before have kept"
        about = Axes(title, "Your card", self.ranks, seats, "grid", "rate")
        return plot(Chart(about, tuple((*map(Value, row),) for row in self)), ax)


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """How every seat should play one hand. Seat 0 leads, and everybody has chips to spare."""

    rules: SolvedRules
    _strategy: Strategy

    @property
    def pays(self) -> tuple[float, ...]:
        """Each seat's chance of paying."""
        return tuple(paid for paid, _ in self._audit)

    @property
    def regret(self) -> float:
        """The most that any one seat could lower its chance by playing differently."""
        return max(0.0, *(paid - least for paid, least in self._audit))

    @property
    def ranks(self) -> tuple[str, ...]:
        """The ranks from the lowest up: the columns of `chart`."""
        order = (ACE, *range(ACE)) if self.rules.ace_low else range(ACE + 1)
        return tuple(map(rank_label, order))

    @property
    def chart(self) -> SwapChart:
        chart = SwapChart(
            tuple(self.swaps(rank, ["keep"] * seat) for rank in self.ranks)
            for seat in range(self.rules.players)
        )
        chart.ranks = self.ranks
        return chart

    def plot(self, ax: Any = None) -> Any:
        return self.chart.plot(ax)

    def swaps(self, holding: str, after: Sequence[str] = (), gave: str | None = None) -> float:
        """How often to swap a rank, `after` each earlier seat's 'keep', 'swap' or 'blocked'.

        A seat that has just been swapped with also knows the rank that it `gave`.
        """
        moves = short_list("after", after, MOST_PLAYERS)
        history = tuple((options_meant(move, MOVES) or [str(move)])[0] for move in moves)
        if history not in self._strategy:
            raise ChoiceError(
                f"No seat of {self.rules.players} decides after {quoted(list(history))}. List "
                "'keep', 'swap' or 'blocked' for each earlier seat; a king that blocks is kept."
            )
        knows = history[-1:] == ("swap",) and not self.rules.blind
        if knows and gave is None:
            raise ChoiceError("After a swap, say which rank the seat gave, as in gave='9'.")
        given = self._height(gave) if knows else 0
        return round(float(self._strategy[history][1, self._height(holding), given]), 4)

    def _height(self, rank: str | None) -> int:
        return self.ranks.index(rank_label(read_rank(rank)))

    @cached_property
    def _audit(self) -> list[tuple[float, float]]:
        """Over every deal: each seat's chance of paying, and its chance under its best response."""
        totals = np.zeros((self.rules.players, 2))
        risks = GameTree(self.rules, memory=self.rules.players).risks(self._strategy)
        for history, moves in self._strategy.items():
            risk = _as_known(self.rules, history, risks[history])
            paid = (moves[..., : risk.shape[2]] * risk).sum()
            totals[len(history)] += paid, risk.min(axis=0).sum()
        return [(float(paid), float(least)) for paid, least in totals]

    def _lines(self) -> list[tuple[int, str, str]]:
        def swapped(row: tuple[float, ...]) -> str:
            ranks = zip(self.ranks, row, strict=True)
            return ", ".join(
                r if p > 0.99 else f"{r} ({rounded(p, '.0%')})" for r, p in ranks if p > 0.01
            )

        seats = enumerate(zip(self.pays, self.chart, strict=True))
        return [(seat, rounded(pays, ".1%"), swapped(row)) for seat, (pays, row) in seats]

    def __repr__(self) -> str:
        pays = ", ".join(rounded(pays, ".1%") for pays in self.pays)
        return f"Solution for {self.rules.players} players: the seats pay {pays}"

    def _repr_html_(self) -> str:
        regret = rounded(self.regret, ".2%")
        caption = f"No seat can lower its chance of paying by more than {regret}."
        return html_table(["Seat", "Pays", "Swaps, if all before kept"], self._lines(), caption)


_SOLVED: dict[SolvedRules, Solution] = {}


def solving(game: "ScrewYourNeighbor", players: int) -> Work[Solution]:
    """Solve one hand, or recall its solution."""
    players = whole_number("To be solved, the number of players", players, 2, MOST_PLAYERS)
    peek = game.heads_up_peek or players > 2
    rules = SolvedRules(players, game.ace_low, game.deck_king_blocks, peek, game.dealer_wins_ties)
    if rules not in _SOLVED:
        yield from _learn(rules)
    yield Progress(ROUNDS[players], ROUNDS[players], _SOLVED[rules])


def _learn(rules: SolvedRules) -> Work[Solution]:
    """Predictive regret matching, averaged over the later rounds."""
    # At a big table, learning on piles' lowest cards is far quicker. The audit forgets nothing.
    tree = GameTree(rules, memory=3 if rules.players <= 4 else 1)
    regrets = {h: np.zeros((2, 13, 13 if h[-1:] == ("swap",) else 1)) for h in rules.histories()}
    strategy = {history: _in_proportion(regret) for history, regret in regrets.items()}
    totals = {history: regret.copy() for history, regret in regrets.items()}
    rounds = ROUNDS[rules.players]
    for round_ in range(rounds):
        yield Progress(round_, rounds)
        for history, risks in tree.risks(strategy, EXPLORATION).items():
            if history[-1:] != ("blocked",):
                risk = _as_known(rules, history, risks)
                gain = (strategy[history] * risk).sum(axis=0) - risk
                regrets[history] = np.maximum(regrets[history] + gain, 0)
                strategy[history] = _in_proportion(np.maximum(regrets[history] + gain, 0))
                totals[history] += max(0, round_ - rounds // 2) * strategy[history]
    _SOLVED[rules] = Solution(rules, {h: _in_proportion(total) for h, total in totals.items()})


def _as_known(rules: SolvedRules, history: History, risks: Array) -> Array:
    """Merge the spots that a seat cannot tell apart, and the moves of one that must keep."""
    if history[-1:] == ("blocked",):
        return risks[[0, 0]]
    return risks.sum(axis=2, keepdims=True) if rules.blind else risks


def _in_proportion(weights: Array) -> Array:
    """Keep and swap as often as they are weighted, and keep where neither is."""
    swap = weights[1] / np.maximum(weights.sum(axis=0), 1e-300)
    return np.array([1 - swap, swap], np.float32)
