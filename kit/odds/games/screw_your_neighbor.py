"""Screw Your Neighbor, many deals at once."""

from collections.abc import Iterator, Sequence

import numpy as np

from kit.batch.tables import Array
from kit.cards import DECK, KING, Slot, known
from kit.engine.steps import View
from kit.engine.table import Table
from kit.games.screw_your_neighbor import RULES, ScrewYourNeighbor
from kit.odds.scorer import Deals, Declared, FastScorer
from kit.odds.splitting import best

_HIGHEST_TO_SWAP = 6


class ScrewYourNeighborScorer(FastScorer[ScrewYourNeighbor]):
    measure = "Chance of not paying"
    assumes = (
        "Each player's chance of not paying if those yet to play swap a six or less, unless they "
        "know that they are safe"
    )

    @classmethod
    def seen(cls, game: ScrewYourNeighbor, view: View) -> Table:
        """The cards where they lie now, so a seat that has had its swap keeps what it has."""
        table = view.table
        for arrow in table.arrows:
            if arrow.label != "asks":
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
        game, table = self.game, self.table
        heights = np.array([game.height(card) for card in DECK], np.int16)
        dealt = heights.take(np.vstack([*(deals.hands[s] for s in table.order), deals.board]))
        for declared in cases:
            pays = best(-self._after_swaps(dealt, declared, heights[4 * KING])[: len(declared)])
            if game.dealer_wins_ties:
                pays[-1] &= ~pays[:-1].any(0)
            if all(table.seats[seat].chips == 1 for seat in declared):
                pays &= ~pays.all(0)
            yield ~pays

    def _after_swaps(self, dealt: Array, declared: Declared, king: int) -> Array:
        """The cards in playing order, with the deck's last."""
        cards, may_look = dealt.copy(), not self.game.no_look(self.table)
        robbed = {arrow.to for arrow in self.table.arrows if arrow.label == "swap"}
        swaps: Array | np.bool_ = np.False_
        for at, (seat, word) in enumerate(declared.items()):
            saw_the_last_card = (swaps | (seat in robbed)) & may_look
            safe = saw_the_last_card & (cards[at] > cards[at - 1])
            swaps = np.bool_(word == "swap") if word else (cards[at] <= _HIGHEST_TO_SWAP) & ~safe
            if word != "keep":
                if self.game.deck_king_blocks if seat == self.table.dealer else may_look:
                    swaps = swaps & (cards[at + 1] != king)
                cards[at : at + 2] = np.where(swaps, cards[[at + 1, at]], cards[at : at + 2])
        return cards


def _used_cards(view: View) -> tuple[Slot, ...]:
    """The cards seen in earlier hands, which stay out until the next shuffle."""
    ends: dict[int, tuple[Slot, ...]] = {}
    for step in reversed(view.steps):
        ends.setdefault(step.table.hand_number, step.table.slots)
        if step.rule == RULES.deck:
            break
    now = ends.pop(view.table.hand_number)
    used = [card for slots in ends.values() for card in slots]
    return known(used) if len(used) + len(now) < len(DECK) else ()  # or else a draw reshuffles
