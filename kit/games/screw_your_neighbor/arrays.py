"""Screw Your Neighbor, many deals at once."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain

import numpy as np

from kit.batch import Array
from kit.cards import DECK, KING, Slot, known
from kit.engine.steps import StepKind
from kit.engine.table import Table
from kit.engine.view import View
from kit.games.screw_your_neighbor.rules import ScrewYourNeighbor
from kit.odds.scorer import Deals, Declared, FastScorer
from kit.odds.splitting import best

_HIGHEST_TO_SWAP = 6


def heights(game: ScrewYourNeighbor) -> Array:
    return np.array([game.height(card) for card in DECK], np.int8)


def pass_along(
    game: ScrewYourNeighbor,
    table: Table,
    dealt: Array,
    wants: Callable[[int, Array, Array], Array],
    start: int = 0,
    robbed: bool = False,
) -> Array:
    """The cards after the swaps from one place on. They lie in playing order, the deck's last.

    `wants(place, cards, robbed)` is whether a player tries to swap, given the cards by then and
    whether the player before has just swapped with them.
    """
    cards, swaps = dealt.copy(), np.full(dealt.shape[1], robbed)
    for place in range(start, len(table.order)):
        swaps = wants(place, cards, swaps)
        if swaps.any():  # or else the deck's card may not be there
            last = place == len(table.order) - 1
            kings_block = game.deck_king_blocks if last else not game.no_look(table)
            swaps = swaps & ~(kings_block & (cards[place + 1] // 4 == KING))
            cards[place : place + 2] ^= (cards[place] ^ cards[place + 1]) * swaps  # trade places
    return cards


def pays(game: ScrewYourNeighbor, table: Table, cards: Array) -> Array:
    """Who pays for holding these cards, in playing order."""
    lowest = best(-heights(game).take(cards[: len(table.order)]))
    if game.dealer_wins_ties:
        lowest[-1] &= ~lowest[:-1].any(0)
    if all(table.seats[seat].chips == 1 for seat in table.order):
        lowest &= ~lowest.all(0)
    return lowest


class ScrewYourNeighborScorer(FastScorer[ScrewYourNeighbor]):
    measure, is_a_contest = "Chance of not paying", False
    assumes = (
        "Each player's odds of not paying if those yet to play swap a six or less, unless they "
        "know that they are safe"
    )

    @classmethod
    def seen(cls, game: ScrewYourNeighbor, view: View) -> Table:
        """The cards where they lie now, so a seat that has had its swap keeps what it has."""
        table = view.table
        for arrow in table.arrows:
            if arrow.kind != "asks":
                table = table.with_seat(arrow.seat, declared="keep")
        return table._replace(spent=_used_cards(view))

    @classmethod
    def dealt_out(cls, game: ScrewYourNeighbor, table: Table) -> Table:
        if table.seats[table.dealer].declared == "keep":
            return table._replace(board=(), spent=table.spent + table.board)
        return super().dealt_out(game, table)

    def options(self, seat: int) -> Sequence[str]:
        return () if self.declared[seat] == "keep" else self.game.declarations

    def shares(self, deals: Deals, cases: Sequence[Declared]) -> Iterator[Array]:
        dealt = np.vstack([*(deals.hands[seat] for seat in self.table.order), deals.board])
        for declared in cases:
            cards = pass_along(self.game, self.table, dealt, partial(self._wants, declared))
            yield ~pays(self.game, self.table, cards)

    def _wants(self, declared: Declared, place: int, cards: Array, robbed: Array) -> Array:
        seat, word = list(declared.items())[place]
        if word:
            return np.full_like(robbed, word == "swap")
        robbed = robbed | any(
            arrow.to == seat and arrow.kind == "swap" for arrow in self.table.arrows
        )
        held, gave = heights(self.game).take(cards[[place, place - 1]])
        safe = robbed & (held > gave) & (not self.game.no_look(self.table))
        return np.asarray((held <= _HIGHEST_TO_SWAP) & ~safe)


def _used_cards(view: View) -> tuple[Slot, ...]:
    """The cards seen in earlier hands, which stay out until the next shuffle."""
    ends: dict[int, tuple[Slot, ...]] = {}
    for step in chain(reversed(view.this_hand), view.earlier.latest_first()):
        ends.setdefault(step.table.hand_number, step.table.slots)
        if step.kind == StepKind.SHUFFLE:
            break
    now = ends.pop(view.table.hand_number)
    used = [card for slots in ends.values() for card in slots]
    return known(used) if len(used) + len(now) < len(DECK) else ()  # or else a draw reshuffles
