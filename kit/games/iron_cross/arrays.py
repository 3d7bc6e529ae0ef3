"""Iron Cross, many deals at once. A hand's value is 0 if it has folded."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache

import numpy as np

from kit.batch import Array, rank
from kit.engine.table import Table
from kit.games.iron_cross.corners import PASSES, beat_the_board
from kit.games.iron_cross.rules import LAYOUT, LEFT, TOP, IronCross
from kit.hands import CATEGORIES
from kit.odds.scorer import Deals, Declared, FastScorer, padded
from kit.odds.splitting import best, shared

_SAVED_BY_KINDS = 2_000  # about how many deals are counted by kind in the time of one in turn


def line_value(hand: Array, board: Array, line: str) -> Array:
    return rank(np.vstack([hand, board[list(LAYOUT.lines[line])]]))


def line_values(hand: Array, board: Array) -> Array:
    return np.array([line_value(hand, board, line) for line in LAYOUT.lines])


def pairs_the_knowns(hand: Array, board: Array) -> list[Array]:
    """Whether the top card pairs the hand, and whether the left one does."""
    return [(hand // 4 == board[arm] // 4).any(0) for arm in (TOP, LEFT)]


def winners(values: Array, board: Array | int) -> Array:
    """Who takes the pot, a row a seat. Alone, a player has the board's value to beat."""
    opposed = (values > 0).sum(0, dtype=np.uint8) > 1
    return np.asarray(best(values) & (opposed | (values > board)))


def payout(
    game: IronCross, values: Array, board: Array, pot: Array | int, final: bool = False
) -> tuple[Array, Array, Array]:
    """By seat the share and the chips won or lost, and then the next pot."""
    pot, wins = np.asarray(pot, float), winners(values, board)  # an uncapped pot outgrows integers
    losers, taken = (values > 0) & ~wins, wins.any(0)
    payment = np.minimum(pot, game.usual_pot(len(values))) if game.cap else pot
    paid = losers * np.where(final & taken, np.ceil(payment / 2), payment)
    prize, shares = taken * (pot + final * paid.sum(0)), shared(wins)
    return shares, shares * prize - paid, pot + paid.sum(0) - prize


class IronCrossScorer(FastScorer[IronCross]):
    @property
    def assumes(self) -> str:
        if self.game.alone(self.table):
            return "The odds of beating the best five of the board's nine cards"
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
                return line_value(hand, deals.board, line)
            # The rule of thumb: the knowns with a straight or better, else an arm that pairs.
            made = value(seat, "knowns") > CATEGORIES["three of a kind"]
            *liked, last = (value(seat, line) for line in ("knowns", "column", "row", "unknowns"))
            return np.select([made, *pairs_the_knowns(hand, deals.board)], liked, last)

        alone = self.game.alone(self.table)
        board = rank(deals.board) if alone else 0
        for declared in cases:
            wins = winners(np.array([value(seat, line) for seat, line in declared.items()]), board)
            yield wins if alone else shared(wins)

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
