"""One hand of Screw Your Neighbor as a tree of public moves, with every deal weighed at once.

Once a seat has moved, its card is final and joins the *pile*. The seat pays if that card is no
higher than the pile's lowest, and no card that is settled later is lower still. So one walk
carries the chance of each pile down the tree, and the chance that its lowest *stands* back up.

Cards are heights here, from 0 for the game's lowest rank. In subscripts, `a` is the move (keep or
swap), `x` the card held, `g` the card given up, `m` the pile and `j` the pair (pays, stands).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kit.batch import Array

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

        With a `tremble`, every move is sometimes made, so that every spot is sometimes reached.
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
