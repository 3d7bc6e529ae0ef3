"""Solve one hand of Screw Your Neighbor: find the play from which no seat gains by straying."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from kit.data import Axes, Chart, Value
from kit.engine.cards import ACE, rank_label, read_rank
from kit.engine.choices import options_meant
from kit.engine.errors import ChoiceError, quoted
from kit.engine.reading import short_list, whole_number
from kit.engine.words import html_table, rounded
from kit.odds.batch import Array
from kit.work import Progress, Work

if TYPE_CHECKING:
    from kit.games.screw_your_neighbor.rules import ScrewYourNeighbor

# One hand of Screw Your Neighbor as a tree of public moves, with every deal weighed at once.
# Once a seat has moved, its card is final and joins the *pile*. The seat pays if that card is no
# higher than the pile's lowest, and no card that is settled later is lower still. So one walk
# carries the chance of each pile down the tree, and the chance that its lowest *stands* back up.
# Cards are heights here, from 0 for the game's lowest rank. In subscripts, `a` is the move (keep or
# swap), `x` the card held, `g` the card given up, `m` the pile and `j` the pair (pays, stands).


History = tuple[str, ...]
"""What each earlier seat did: 'keep', 'swap' or 'blocked'."""
Strategy = dict[History, Array]
"""[a, x, g] for each history. Only after a swap is there more than one `g`."""

MOVES = ("keep", "swap", "blocked")
HELD = np.arange(13)[:, None]


class SolvedRules(NamedTuple):
    """The table's size, and the house rules that bear on one hand."""

    players: int
    ace_low: bool
    deck_king_blocks: bool
    heads_up_peek: bool
    dealer_wins_ties: bool

    @property
    def king(self) -> int:
        return 12 if self.ace_low else 11

    @property
    def blind(self) -> bool:
        """Whether the second seat has to hand over its card unseen."""
        return self.players == 2 and not self.heads_up_peek

    def histories(self, before: History = ()) -> Iterator[History]:
        """Every run of moves that a seat can face. Whoever has shown a king keeps it."""
        yield before
        if len(before) < self.players - 1:
            moves = MOVES[:2] if self.blind else MOVES
            for move in moves[:1] if before[-1:] == ("blocked",) else moves:
                yield from self.histories((*before, move))


@dataclass
class PileSet:
    """Every pile of one size, each as its lowest cards in order. Any others are forgotten."""

    cards: Array
    size: int
    memory: int

    @cached_property
    def lowest(self) -> Array:
        return np.asarray(self.cards.min(axis=1, initial=12))

    @cached_property
    def left(self) -> Array:
        """[x, m]: the copies of each card outside the pile, sharing out the forgotten ones."""
        left = 4 - (self.cards == HELD[:, None]).sum(axis=2)
        forgettable = left * (self.cards.max(axis=1, initial=0) <= HELD)
        share = (self.size - self.cards.shape[1]) / forgettable.sum(axis=0).clip(1)
        return np.asarray(left - forgettable * share.clip(0, 1), np.float32)

    def next_card(self) -> Array:
        """[x, g, m]: the chance that the next card is g, while x is in a hand."""
        left = (self.left - np.eye(13, dtype=np.float32)[:, :, None]).clip(0)
        return np.asarray(left / left.sum(axis=1, keepdims=True))

    def fate(self, card: Array) -> Array:
        """[j, ..., m]: whether a card that joins the pile can pay, and lets the lowest stand."""
        return np.stack([card <= self.lowest, card >= self.lowest])

    @cached_property
    def grown(self) -> tuple["PileSet", Array]:
        """The piles with one card more, and [x, m]: which of them each card makes of each pile."""
        added = np.where(self.left > 0, HELD, self.left.argmax(axis=0)).reshape(-1, 1)
        cards = np.sort(np.hstack([np.tile(self.cards, (13, 1)), added]))[:, : self.memory]
        keys = cards @ 13 ** np.arange(cards.shape[1], dtype=np.int64)
        _, first, index = np.unique(keys, return_index=True, return_inverse=True)
        return PileSet(cards[first], self.size + 1, self.memory), index.reshape(13, -1)


class Arrival(NamedTuple):
    """The ways in which a seat reaches its decision after one kind of move, each as [x, g, m]."""

    chance: Array
    place: Array
    """The card and the pile that the seat then has, as one index."""
    fate: Array
    """[j, x, g, m]: `chance`, times the fate of the card that the seat before is left with."""


class GameTree:
    """The tree for one set of rules. It is exact if `memory` is as long as the longest pile."""

    def __init__(self, rules: SolvedRules, memory: int) -> None:
        self.rules = rules
        self.piles = [PileSet(np.zeros((1, 0), int), 0, memory)]
        for _ in range(rules.players - 1):
            self.piles.append(self.piles[-1].grown[0])
        last, ending = rules.players - 1, self._ending()
        self.endings = {move: _spread(self._turn(last, move), ending) for move in MOVES}
        self.turns = {
            (seat, move): self._turn(seat, move) for seat in range(1, last) for move in MOVES
        }
        self.turns[0, "keep"] = self._turn(0, "keep")

    def risks(self, strategy: Strategy, exploration: float = 0) -> Strategy:
        """For each move in each spot, the chance of getting there and then paying.

        With some `exploration`, every move is sometimes made, and so every spot is reached.
        """
        risks: Strategy = {}

        def decide(history: History, reach: Array) -> Array:
            """From the chance [x, m] of the move before, to its fate [j, x, m]."""
            seat, move = len(history), history[-1] if history else "keep"
            moves = strategy[history]
            if seat == self.rules.players - 1:
                pays, fates = self.endings[move]
            else:
                turn = self.turns[seat, move]
                here, size = turn.chance * reach[:, None], self.piles[seat].left.size
                made = [
                    _gather(turn.place, here * (m[..., None] + exploration), size) for m in moves
                ]
                pays, fates = _spread(turn, settle(history, *made))
            risks[history] = (pays @ reach[..., None])[..., 0]
            return np.asarray((moves[:, :, None] @ fates).sum(axis=1)[:, :, 0])

        def settle(history: History, keeping: Array, swapping: Array) -> Array:
            """From the chance [x, m] of each move, to its fate [j, a, x, m]."""
            piles = self.piles[len(history)]
            grown, joined = piles.grown
            reach = _gather(joined, keeping, len(grown.lowest))
            kept = piles.fate(HELD) * decide((*history, "keep"), reach[None]).sum((0, 1))[joined]
            swapped = np.zeros_like(kept)
            for child in ((*history, "swap"), (*history, "blocked")):
                if child in strategy:
                    swapped += decide(child, swapping.reshape(13, -1))
            return np.stack([kept, swapped], axis=1)

        decide((), np.ones((1, 1), np.float32))
        return risks

    def _turn(self, seat: int, move: str) -> Arrival:
        width = len(self.piles[seat].lowest)
        if move == "keep":
            left = self.piles[seat].left[:, None]
            chance = left / left.sum(axis=0)
            return Arrival(chance, np.arange(13 * width).reshape(chance.shape), chance[None])
        piles, king = self.piles[seat - 1], self.rules.king
        chance, joined = piles.next_card(), piles.grown[1]
        if move == "blocked":
            chance, place, final = chance[:, [king]], king * width + joined[:, None], HELD[:, None]
        else:
            chance[:, king] *= self.rules.blind
            place, final = HELD[:, None] * width + joined, HELD[None]
        return Arrival(chance, place, chance * piles.fate(final))

    def _ending(self) -> Array:
        """[j, a, x, m]: the fate of the last seat's card, kept or swapped with the deck."""
        piles = self.piles[-1]
        kept = piles.fate(HELD)
        if self.rules.dealer_wins_ties:
            kept[0] = ~kept[1]
        kept, chance = kept.astype(np.float32), piles.next_card()
        drawn = np.einsum("xgm,jgm->jxm", chance, kept)
        if self.rules.deck_king_blocks:
            drawn += chance[:, self.rules.king] * (kept - kept[:, [self.rules.king]])
        return np.stack([kept, drawn], axis=1)


def _gather(places: Array, chances: Array, size: int) -> Array:
    """Add up the chances that lead to the same place."""
    return np.bincount(places.ravel(), chances.ravel(), size).astype(np.float32)


def _spread(turn: Arrival, fates: Array) -> tuple[Array, Array]:
    """Carry a seat's fates back: its own paying [a, x, g, m], the seat before's [j, a, x, g, m]."""
    pays, stands = fates.reshape(2, 2, -1).take(turn.place, axis=2)
    return pays * turn.chance, stands * turn.fate[:, None]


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
        return Chart(about, tuple((*map(Value, row),) for row in self)).plot(ax)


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

    @cached_property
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
        is_label = isinstance(rank, str) and rank in self.ranks
        return self.ranks.index(rank if is_label else rank_label(read_rank(rank)))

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
