"""Iron Cross, many deals at once."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache

import numpy as np

from kit.batch import rank
from kit.batch.tables import Array
from kit.engine.table import Table
from kit.games.iron_cross import LAYOUT, LEFT, TOP, IronCross
from kit.hands import CATEGORIES
from kit.odds.corners import PASSES, beat_the_board
from kit.odds.scorer import Deals, Declared, FastScorer, padded
from kit.odds.splitting import best, shared

_SAVED_BY_KINDS = 2_000  # about how many deals are counted by kind in the time of one in turn


class IronCrossScorer(FastScorer[IronCross]):
    @property
    def assumes(self) -> str:
        if self.game.alone(self.table):
            return "The chance of beating the best five of the board's nine cards"
        if all(self.declared.values()):
            return "Each player's share of the pot"
        return (
            "Each player's share of the pot if those yet to speak stay in and take the line that "
            "their cards suggest"
        )

    @classmethod
    def dealt_out(cls, game: IronCross, table: Table) -> Table:
        table = super().dealt_out(game, table)
        return table._replace(board=padded(table.board, 9)) if game.alone(table) else table

    def role(self, seat: int | None, place: int) -> Hashable:
        return "corner" if seat is None and place >= 5 else super().role(seat, place)

    def options(self, seat: int) -> Sequence[str]:
        return self.game.declarations

    def shares(self, deals: Deals, cases: Sequence[Declared]) -> Iterator[Array]:
        @cache
        def value(seat: int, line: str) -> Array:
            hand = deals.hands[seat]
            if line:
                return rank(np.vstack([hand, deals.board[list(LAYOUT.lines[line])]]))
            # The rule of thumb: the knowns with a straight or better, else an arm that pairs.
            made = value(seat, "knowns") > CATEGORIES["three of a kind"]
            top, left = ((hand // 4 == deals.board[arm] // 4).any(0) for arm in (TOP, LEFT))
            *liked, last = (value(seat, line) for line in ("knowns", "column", "row", "unknowns"))
            return np.select([made, top, left], liked, last)

        board = rank(deals.board) if self.game.alone(self.table) else None
        for declared in cases:
            values = np.array([value(seat, line) for seat, line in declared.items()])
            yield shared(best(values)) if board is None else values > board

    # Against the pot, the corners are counted by kind

    @property
    def effort(self) -> int:
        return self.size // _SAVED_BY_KINDS if self._by_kind() else self.size

    def count(self) -> Iterator[tuple[int, Array]]:
        if not self._by_kind():
            yield from super().count()
            return
        ((seat, line),) = self.declared.items()
        total = 0.0
        for done, suit in enumerate(PASSES, 1):
            chances = beat_the_board(self.table.cards(seat), self.table.board, (*self.deck,), suit)
            total += chances[line]
            yield self.size * done // len(PASSES), np.array([total])

    def _by_kind(self) -> bool:
        (seat, *rivals), cross = self.table.live, self.table.board[:5]
        hand_known = None not in self.table.seats[seat].cards
        return not rivals and hand_known and cross.count(None) <= 3
