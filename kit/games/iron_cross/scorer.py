"""Iron Cross's fast scorer, which also counts the odds against the pot exactly."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement
from math import comb, factorial, perm
from typing import NamedTuple

import numpy as np

from kit.engine.cards import Slot, known
from kit.engine.hands import CATEGORIES
from kit.engine.table import Table
from kit.games.iron_cross.rules import CENTRE, LAYOUT, LEFT, TOP, IronCross
from kit.odds import batch
from kit.odds.batch import RANK_KEYS, RANK_OF, SUIT_OF, Array, Wilds, every_deal, rank
from kit.odds.scorer import Deals, Declared, FastScorer, best, padded, shared

# Iron Cross against the pot, exactly: billions of boards, counted by kind instead of one by one.
# Flushes aside, a board's value depends only on its ranks. So count the boards that the player
# beats as if there were no flushes, and then, suit by suit, take back those that a flush saves.
# Nine cards hold at most one flush, so none is taken back twice.
# In each pass, some cards are of a kind if they have the same ranks in that suit, and out of it.


PASSES = (None, 0, 1, 2, 3)  # no suit, then each
_CHOOSE = np.array([[comb(cards, some) for some in range(5)] for cards in range(5)], np.int16)


class Crosses(NamedTuple):
    """Every way to turn up the cross, as a column each.

    All that matters about a board is its grade: how many of the player's values it matches.
    """

    turned: Array
    mine: Array
    """A row for each declaration: the highest grade that the player beats."""
    grade: Array
    """By value."""


@lru_cache(1)
def every_cross(hand: tuple[int, ...], cross: tuple[Slot, ...], deck: tuple[int, ...]) -> Crosses:
    hidden = [place for place, card in enumerate(cross) if card is None]
    turned = np.hstack(list(every_deal(deck, [1] * len(hidden))))
    cards = np.array([[card or 0] for card in (*cross, *hand)]).repeat(turned.shape[1], axis=1)
    cards[hidden] = turned
    mine = np.array([rank(cards[[*line, 5, 6, 7, 8]]) for line in LAYOUT.lines.values()])
    grade = (np.bincount(mine.ravel(), minlength=2**13) > 0).cumsum(dtype=np.int16)
    return Crosses(turned, grade[mine] - 1, grade)


@lru_cache(4 * len(PASSES))  # whoever asks about one declaration asks about the others next
def beat_the_board(
    hand: tuple[int, ...], board: tuple[Slot, ...], deck: tuple[int, ...], suit: int | None
) -> dict[str, float]:
    """One pass's part of each declaration's chance. The parts of all the passes add up to it."""
    turned, mine, grade = every_cross(hand, board[:5], deck)
    counting, wins = Pass(board, deck, suit, grade), np.zeros(len(mine))
    is_suited = suit == SUIT_OF
    bits = (is_suited << RANK_OF).take(turned).sum(0)
    order = bits.astype(np.int16).argsort(kind="stable")  # a radix sort, for so small a type
    bits, mine = bits.take(order), mine.take(order, axis=1)
    others = (~is_suited * RANK_KEYS[RANK_OF]).take(turned).sum(0).take(order)
    for suited, keys, boards in counting.tallies():
        alike = slice(*bits.searchsorted([suited, suited + 1]))
        rows = keys.searchsorted(others[alike]) * counting.grades
        wins += boards.cumsum(1, out=boards).take(rows + mine[:, alike]).sum(1)
    deals = perm(len(deck), counting.hidden + counting.missing) / factorial(counting.missing)
    return dict(zip(LAYOUT.lines, wins / deals, strict=True))


class Pass:
    """One pass of the count: with no flushes if `suit` is None, or else for that suit's."""

    def __init__(
        self, board: tuple[Slot, ...], deck: tuple[int, ...], suit: int | None, grade: Array
    ) -> None:
        self.suit, self.grades = suit, int(grade[-1]) + 1
        self.hidden, self.missing = board[:5].count(None), board[5:].count(None)
        self.plain, self.flush = grade[batch.by_ranks(False, False)], grade[batch.by_suit()]
        shown, stock = np.array(known(board), int), np.array(deck, int)
        self.shown_key = RANK_KEYS[RANK_OF[shown]].sum()
        self.shown_bits = int((1 << RANK_OF[shown[SUIT_OF[shown] == suit]]).sum())
        self.suited = RANK_OF[stock[SUIT_OF[stock] == suit]].tolist()
        self.others = np.bincount(RANK_OF[stock[SUIT_OF[stock] != suit]], minlength=13)

    def tallies(self) -> Iterator[tuple[int, Array, Array]]:
        """For each set of suited ranks in the cross: its bits, and the keys of the other ranks.

        With them comes a row for each key, of how many boards this pass adds to each grade.
        """
        fewest = 0 if self.suit is None else 5 - self.shown_bits.bit_count()
        for in_cross in range(self.hidden + 1):
            most = min(in_cross + self.missing, len(self.suited))
            blocks = [
                self.block(in_cross, in_all) for in_all in range(max(fewest, in_cross), most + 1)
            ]
            if not blocks:
                continue
            keys, _ = _sets_of_ranks(self.hidden - in_cross)
            weights = np.concatenate([ways for _, _, ways in blocks], dtype=float)
            for ranks in combinations(self.suited, in_cross):
                own = sum(1 << number for number in ranks)
                parts = [
                    block.compress(bits & own == own, axis=0).ravel() for bits, block, _ in blocks
                ]
                cells = np.concatenate(parts, dtype=np.intp)
                boards = np.bincount(cells, weights, len(keys) * self.grades)
                yield own, keys, boards.reshape(len(keys), self.grades)

    def block(self, in_cross: int, in_all: int) -> tuple[Array, Array, Array]:
        """The boards that have so many more cards of the suit, in the cross and in all.

        Gives the bits of each such set of cards; for each, the cells of a tally that its boards
        fall in; and the weights of the cells of all the sets that hold any one cross's.
        """
        sets = np.array(list(combinations(self.suited, in_all)), int)
        bits = (1 << sets).sum(1)
        cross_keys, in_a_cross = _sets_of_ranks(self.hidden - in_cross)
        corner_keys, in_corners = _sets_of_ranks(self.missing - (in_all - in_cross))
        ways = np.ones((len(cross_keys), len(corner_keys)), np.int16)
        for left, wanted in zip((self.others - in_a_cross).clip(0).T, in_corners.T, strict=True):
            ways *= _CHOOSE.take(wanted, axis=1).take(left, axis=0)

        keys = (RANK_KEYS[sets].sum(1) + self.shown_key)[:, None, None] + cross_keys[:, None]
        # A fifth ace has no place, but no weight either.
        grades = self.plain.take(batch.place(keys + corner_keys), mode="clip")
        if self.suit is not None:  # each board leaves its grade for that of a better flush
            flush = np.broadcast_to(self.flush[bits | self.shown_bits][:, None, None], keys.shape)
            grades = np.dstack([np.minimum(grades, flush), flush])
            ways = np.column_stack([-ways, ways.sum(1, dtype=np.int32)])
        cells = grades + self.grades * np.arange(len(cross_keys), dtype=np.int32)[:, None]
        holders = comb(len(self.suited) - in_cross, in_all - in_cross)
        return bits, cells, np.tile(ways.ravel(), holders)


@cache
def _sets_of_ranks(size: int) -> tuple[Array, Array]:
    """In order, the key of any so many ranks, and a row of how many it has of each."""
    sets = np.array(list(combinations_with_replacement(range(13), size)), int)
    keys, counts = RANK_KEYS[sets].sum(1), (sets[:, :, None] == np.arange(13)).sum(1)
    return np.sort(keys), counts[keys.argsort()]


_SAVED_BY_KINDS = 2_000  # about how many deals are counted by kind in the time of one in turn


def wilds(game: IronCross, board: Array) -> Wilds:
    """What is wild at each deal's showdown."""
    if not game.has_wild_centre:
        return game.wild_rank
    return [game.wild_rule.cards, board[CENTRE] // 4]


def line_value(hand: Array, board: Array, line: str, wild: Wilds = None) -> Array:
    return rank(np.vstack([hand, board[list(LAYOUT.lines[line])]]), wild)


def line_values(hand: Array, board: Array, wild: Wilds = None) -> Array:
    return np.array([line_value(hand, board, line, wild) for line in LAYOUT.lines])


def pairs_the_knowns(hand: Array, board: Array, wild: int | None = None) -> list[Array]:
    """Whether the top card pairs the hand, and whether the left one does, as any wild does."""
    knowns = (board[arm] // 4 for arm in (TOP, LEFT))
    return [(hand // 4 == ranks).any(0) | (wild is not None and ranks == wild) for ranks in knowns]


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
            "Each player's share of the pot if those who haven't chosen stay in and take the line "
            "that their cards suggest"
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
        game, wild = self.game, wilds(self.game, deals.board)

        @cache
        def value(seat: int, line: str) -> Array:
            hand = deals.hands[seat]
            if line:
                return line_value(hand, deals.board, line, wild)
            # The rule of thumb: the knowns with a straight or better, else an arm that pairs.
            made = value(seat, "knowns") > CATEGORIES["three of a kind"]
            made &= not game.has_wild_centre  # which can stand for the other known
            *liked, last = (value(seat, line) for line in ("knowns", "column", "row", "unknowns"))
            return np.select(
                [made, *pairs_the_knowns(hand, deals.board, game.wild_rank)], liked, last
            )

        alone = self.game.alone(self.table)
        board = rank(deals.board, wild) if alone else 0
        for declared in cases:
            wins = winners(np.array([value(seat, line) for seat, line in declared.items()]), board)
            yield wins if alone else shared(wins)

    # Against the pot, the corners are counted by kind, unless cards are wild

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
        return not (rivals or self.game.has_wilds) and hand_known and cross.count(None) <= 3
