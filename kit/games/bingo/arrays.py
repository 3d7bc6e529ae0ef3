"""Bingo, many deals at once. A set of ranks is 13 bits."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property

import numpy as np

from kit.batch.tables import RANK_OF, Array
from kit.cards import DECK, Slot, known
from kit.engine.steps import StepKind
from kit.engine.table import Table
from kit.engine.view import View
from kit.games.bingo.rules import CALLS, Bingo, dead_ranks, values
from kit.games.bingo.strategy import PAR
from kit.odds.scorer import Deals, Declared, FastScorer, Prizes, padded
from kit.odds.splitting import LEANING, best, declared_winners, high_low, shared
from kit.poker.declaring import HALVES

_BIT = (1 << RANK_OF).astype(np.uint16)
POINTS = {half: np.array(values(DECK, half), np.int16) for half in HALVES}
SURELY_ENOUGH = 4 * (CALLS - 1) + 1  # so many cards always show seven ranks


def call_out(hands: Array, turned: Array) -> tuple[Array, Array]:
    """Whether each card outlasts the calls, and which seats run out first, if any do."""
    bits = _BIT.take(hands)
    held, lasted = np.bitwise_or.reduce(bits, axis=1), np.zeros(bits[:, 0].shape, np.int16)
    dead, calls = np.zeros_like(held[0]), np.zeros_like(held[0])
    for card in _BIT.take(turned[:SURELY_ENOUGH]):
        called = (card & dead == 0) & (calls < CALLS)
        dead, calls = dead | card * called, calls + called
        lasted += held & ~dead != 0
    return bits & dead == 0, best(-lasted, held & ~dead == 0)


def rank_bits(cards: Array) -> Array:
    return _BIT.take(cards)


def dead_by_call(turned: Array) -> Array:
    """The dead ranks after each call, a row each."""
    so_far = np.bitwise_or.accumulate(_BIT.take(turned[:SURELY_ENOUGH]))
    calls = np.cumsum(np.diff(so_far, axis=0, prepend=0) != 0, axis=0, dtype=np.uint8)
    return np.array([(so_far * (calls <= call)).max(0) for call in range(1, CALLS + 1)])


def totals(hands: Array, kept: Array) -> list[Array]:
    """Each hand's total for high, and for low."""
    return [(POINTS[half].take(hands) * kept).sum(1, dtype=np.int16) for half in HALVES]


class BingoScorer(FastScorer[Bingo]):
    assumes = LEANING

    @classmethod
    def seen(cls, game: Bingo, view: View) -> Table:
        """Hidden hands hold no dead rank, so the rest of those ranks are set aside."""
        table = view.table
        turned = table.showing(table.board)
        throwing = view.now.kind in (StepKind.DEAD, StepKind.DISCARD) and table.turn is None
        gone = dead_ranks(turned)[: -1 if throwing else None]
        for seat in set(table.order).difference(table.live):
            table = table.with_seat(seat, cards=table.cards(seat))
        table = table._replace(board=turned)
        aside = (card for card in DECK if card.rank in gone and card not in table.slots)
        return table._replace(spent=(*table.spent, *aside))

    @classmethod
    def dealt_out(cls, game: Bingo, table: Table) -> Table:
        """Hands as they were dealt, and a board that runs on for as long as it might have to."""
        table = super().dealt_out(game, table)._replace(board=_given(table.board))
        for number, seat in enumerate(table.seats):
            table = table.with_seat(number, cards=seat.cards + seat.discards, discards=())
        if len(dead_ranks(table.board)) == CALLS or not game.missing(table):
            return table
        dead = dead_ranks(table.board)
        elsewhere = sum(c.rank in dead and c not in table.board for c in known(table.slots))
        deck = len(DECK) - len(table.slots)
        size = min(SURELY_ENOUGH - elsewhere, len(table.board) + deck)
        return table._replace(board=padded(table.board, size))

    def matters(self, seat: int) -> bool:
        deck_may_run_out = len(self.table.slots) == len(DECK)
        return deck_may_run_out or super().matters(seat)

    def options(self, seat: int) -> Sequence[str]:
        return self.game.declarations

    def shares(self, deals: Deals, cases: Sequence[Declared]) -> Iterator[Array]:
        hands = np.array([deals.hands[seat] for seat in self.declared])
        kept, first_out = call_out(hands, deals.board)
        bingo, prizes, (high, low) = first_out.any(0), shared(first_out), totals(hands, kept)
        for declared in cases:
            yield np.where(bingo, prizes, high_low(high, low, declared, PAR, self.game.pig_may_tie))

    def prizes(self, deals: Deals) -> Prizes:
        hands = np.array([deals.hands[seat] for seat in self.declared])
        kept, first_out = call_out(hands, deals.board)
        high, low = totals(hands, kept)
        winners = declared_winners(high, low, self.declared, PAR, self.game.pig_may_tie)
        pigs, *halves = (prize & ~first_out.any(0) for prize in winners)
        return Prizes(first_out | pigs, *halves)

    # Counting skips the repeats: it deals one card for each call, and weighs the deal to match

    @cached_property
    def _calls(self) -> range:
        """The places on the board of the calls to come."""
        board, start = self.table.board, len(_given(self.table.board))
        return range(start, min(start + CALLS - len(dead_ranks(board)), len(board)))

    def role(self, seat: int | None, place: int) -> Hashable:
        return None if seat is None and place >= self._calls.stop else super().role(seat, place)

    def every_deal(self) -> Iterator[Deals]:
        seats, deck = range(len(self.table.seats)), _BIT[self.deck][:, None]
        for deals in super().every_deal():
            board, weights = _BIT.take(deals.board), deals.weights
            drawn = [
                _BIT.take(cards)
                for seat in filter(self.matters, seats)
                for cards, slot in zip(deals.hands[seat], self.table.seats[seat].cards, strict=True)
                if slot is None
            ]
            for place in self._calls:
                dead = np.bitwise_or.reduce(board[:place])
                fresh = (deck & dead == 0).sum(0) - sum(card & dead == 0 for card in drawn)
                left = len(deck) - len(drawn) - self.table.board[:place].count(None)
                is_fresh = board[place] & dead == 0
                weights = weights * np.where(fresh, is_fresh / np.maximum(fresh, 1), 1 / left)
            yield Deals(deals.hands, deals.board[: self._calls.stop], weights)


def _given(board: tuple[Slot, ...]) -> tuple[Slot, ...]:
    """The board up to its last known card."""
    return _given(board[:-1]) if board and board[-1] is None else board
