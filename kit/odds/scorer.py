"""Scorers: a position made ready to be dealt out and scored many times over."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import accumulate, chain, pairwise
from typing import ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

import numpy as np

from kit.engine.cards import DECK, Slot
from kit.engine.errors import TableError
from kit.engine.game import Game
from kit.engine.play import View
from kit.engine.table import Table, masked
from kit.engine.verdict import Verdict
from kit.odds.batch import Array, count_deals, every_deal, random_deals
from kit.parts import parts_of, table_in_brief, trial_verdicts

G = TypeVar("G", bound=Game)
CHECKED_TABLES, CHECKED_DEALS = 6, 16
"""How much of a scorer's work is done again by `settle`, if the game is not one of ours."""
_SLOWER = "its odds come from its own settle, a deal at a time, which is far slower"

Declared: TypeAlias = Mapping[int, str]
"""What each seat that is still in declares. '' leaves it to the game's rule of thumb."""


class Deals(NamedTuple):
    """Some ways for the cards to fall. Each array has a row a card, and a column a deal."""

    hands: Sequence[Array]
    board: Array
    weights: Array
    """How likely each deal is, beside the others."""


class Prizes(NamedTuple):
    """Who wins or shares each, with a row a seat and a column a deal."""

    whole: Array | bool = False
    high: Array | bool = False
    low: Array | bool = False


class Scorer(Generic[G]):
    """Scores any game, one deal at a time, through its `settle`. Subclasses are the fast ones."""

    slowness: ClassVar[int] = 100
    """Default and greatest numbers of deals are divided by this."""
    measure: ClassVar[str] = "Share of the pot"
    is_a_contest: ClassVar[bool] = True
    """Whether one player's gain is a rival's loss."""
    watcher: Callable[[Deals], None] | None = None
    """It is shown each batch of deals that is scored."""

    def __init__(self, game: G, table: Table) -> None:
        """The table must have been `dealt_out`."""
        self.game, self.table = game, table
        self.deck = table.unseen
        self.declared: Declared = {seat: table.seats[seat].declared for seat in table.live}
        self.at_once = 8_192 // self.slowness
        # Every card has a row: the seats' in turn, and then the board's, whose holder is None.
        piles = [*enumerate(seat.cards for seat in table.seats), (None, table.board)]
        slots = [(holder, place, card) for holder, pile in piles for place, card in enumerate(pile)]
        ends = accumulate((len(pile) for _, pile in piles), initial=0)
        self._piles = [slice(start, end) for start, end in pairwise(ends)]
        self._known = np.array([card or 0 for *_, card in slots], np.uint8)[:, None]
        self._unknown = {
            row: (holder, place)
            for row, (holder, place, card) in enumerate(slots)
            if card is None and (holder is None or self.matters(holder))
        }
        if len(self._unknown) > len(self.deck):
            raise TableError("Too few cards are left in the deck to deal the rest of that table.")

    # What a game's scorer says for itself

    @property
    def assumes(self) -> str:
        """What live odds mean, as the start of a sentence."""
        return "Each player's share of the pot if nobody folds"

    @classmethod
    def seen(cls, game: G, view: View) -> Table | None:
        """The position that a view shows, or None if it has no odds yet."""
        table = view.table
        if game.has_teams and any(table.seats[seat].team is None for seat in table.order):
            return None
        if view.seat is None:  # the odds could not move if they knew the cards to come
            return table._replace(board=masked(table.board, table.face_up))
        return table

    @classmethod
    def dealt_out(cls, game: G, table: Table) -> Table:
        """The table with an unknown card for each that is still to come."""
        for seat in table.live:
            player = table.seats[seat]
            cards = padded(player.cards, game.hand_size - len(player.discards))
            table = table.with_seat(seat, cards=cards)
        return table._replace(board=padded(table.board, game.board_sizes[0]))

    @classmethod
    def through_settle(cls, game: G, table: Table) -> "Scorer[G]":
        """A slow scorer for a table that this one has `dealt_out`."""
        return Scorer(game, table)

    @property
    def half_names(self) -> Sequence[str]:
        """What a verdict calls the halves that are counted as high and as low."""
        return "high", "low"

    def matters(self, seat: int) -> bool:
        """Whether a seat's cards can change who wins."""
        return True

    def role(self, seat: int | None, place: int) -> Hashable:
        """Cards with one role are counted in one order only; with None, not at all."""
        return seat, place

    def options(self, seat: int) -> Sequence[str]:
        """What live odds compare for a seat."""
        return ()

    def shares(self, deals: Deals, cases: Sequence[Declared]) -> Iterator[Array]:
        """For each case, the share of each seat that is still in (a row) in each deal."""
        tables = self.tables(deals)
        for _ in cases:  # there are no options, so each case is the table's own
            shares = np.array([self.game.settle(table).shares for table in tables], float)
            yield shares.T[self.table.live]

    def prizes(self, deals: Deals) -> Prizes:
        return self.prizes_in([self.game.settle(table) for table in self.tables(deals)])

    def prizes_in(self, verdicts: Sequence[Verdict]) -> Prizes:
        def takers(verdict: Verdict, half: str) -> list[bool]:
            awards = [reason for reason in verdict.reasons if reason.half]
            if not (half or awards):
                return [bool(verdict.shares[seat]) for seat in self.table.live]
            named = [reason.spotlight.seats for reason in awards if reason.half == half]
            return [any(seat in seats for seats in named) for seat in self.table.live]

        halves = "", *self.half_names
        found = ([takers(verdict, half) for verdict in verdicts] for half in halves)
        return Prizes(*(np.array(rows).T for rows in found))

    def tables(self, deals: Deals) -> list[Table]:
        """Each deal as a finished table."""
        return [self._table(cards) for cards in np.vstack([*deals.hands, deals.board]).T.tolist()]

    # Dealing

    def random_deals(self, trials: int, seed: int) -> Iterator[Deals]:
        rows = list(self._unknown)
        for cards in random_deals(self.deck, len(rows), trials, seed, self.at_once):
            yield self._deals(rows, cards)

    def every_deal(self) -> Iterator[Deals]:
        groups = self._groups()
        for cards in every_deal(self.deck, list(map(len, groups)), self.at_once):
            yield self._deals(list(chain(*groups)), cards)

    @property
    def size(self) -> int:
        """How many deals an exact answer covers."""
        return count_deals(len(self.deck), list(map(len, self._groups())))

    @property
    def effort(self) -> int:
        """What an exact answer costs, in deals of a fast scorer."""
        return self.size * self.slowness

    def count(self) -> Iterator[tuple[int, Array]]:
        """Now and then, the deals counted so far and the shares, which are exact at the end."""
        done, weight, total = 0, 0.0, np.zeros(len(self.declared))
        for deals in self.every_deal():
            (shares,) = self.shares(deals, [self.declared])
            total += (shares * deals.weights).sum(1)
            if self.watcher:
                self.watcher(deals)
            done, weight = done + len(deals.weights), weight + deals.weights.sum()
            yield done, total / (weight or 1)

    def _groups(self) -> list[list[int]]:
        groups: dict[Hashable, list[int]] = {}
        for row, where in self._unknown.items():
            groups.setdefault(self.role(*where), []).append(row)
        return [rows for role, rows in groups.items() if role is not None]

    def _deals(self, rows: list[int], drawn: Array) -> Deals:
        cards = self._known.repeat(drawn.shape[1], axis=1)
        cards[rows] = drawn
        *hands, board = (cards[pile] for pile in self._piles)
        return Deals(hands, board, np.ones(drawn.shape[1]))

    def _table(self, numbers: list[int]) -> Table:
        *hands, board = (tuple(DECK[number] for number in numbers[pile]) for pile in self._piles)
        table = self.table._replace(board=board)
        for seat, cards in enumerate(hands):
            table = table.with_seat(seat, cards=cards)
        return table.all_face_up()


class FastScorer(Scorer[G]):
    """Scores all the deals at once. Only hands that are still in count, each in any order."""

    slowness = 1

    def matters(self, seat: int) -> bool:
        return seat in self.declared

    def role(self, seat: int | None, place: int) -> Hashable:
        return (None, place) if seat is None else seat

    def prizes(self, deals: Deals) -> Prizes:
        """One that splits the pot must say who takes each half."""
        (shares,) = self.shares(deals, [self.declared])
        return Prizes(shares > 0)


def scorer_for(game: Game, table: Table, spot_check: bool = False) -> Scorer[Game]:
    """The fastest scorer that agrees with the game's own `settle`.

    A variant may differ from its parent only in hands too rare for `scorer_holds` to meet. So if
    everyone has declared, ask for a `spot_check` of a few deals of this very table as well.
    """
    parts = parts_of(game)
    table = parts.scorer.dealt_out(game, table)
    is_right = scorer_holds(game) and not (spot_check and _is_caught_out(game, [table]))
    return (parts.scorer if is_right else parts.scorer.through_settle)(game, table)


@lru_cache(maxsize=256)
def scorer_holds(game: Game) -> bool:
    """Whether a game can use its own scorer, or its parent's. If not, its author is told."""
    parts = parts_of(game)
    if type(game) is game.stock_game or parts.scorer is Scorer:
        return True
    if parts.scorer_misfit:
        parts.warn(parts.scorer_misfit, f"{_SLOWER}, and it has the coach of a new game")
        return False
    unknown = (verdict.table.knowing(()) for verdict in trial_verdicts(game)[:CHECKED_TABLES])
    return not _is_caught_out(game, (parts.scorer.dealt_out(game, table) for table in unknown))


def _is_caught_out(game: Game, tables: Iterable[Table]) -> bool:
    """Whether the scorer and `settle` disagree on a few deals of these tables."""
    parts = parts_of(game)
    if type(game) is game.stock_game or parts.scorer is Scorer:
        return False
    try:
        wrong = [deal for table in tables for deal in _disagreements(parts.scorer(game, table))]
        why = f"on {table_in_brief(wrong[0])}" if wrong else ""
    except (LookupError, ValueError, TypeError, AttributeError) as error:
        why = f"so far that one of them fails ({type(error).__name__}: {error})"
    if why:
        parts.warn(f"has a settle that disagrees with {parts.scorer.__name__} {why}", _SLOWER)
    return bool(why)


def _disagreements(fast: Scorer[Game]) -> list[Table]:
    if not fast.game.missing(fast.table):
        return []  # there is nothing to deal, so its odds come from `settle` anyway
    deals, slow = (
        next(fast.random_deals(CHECKED_DEALS, 0)),
        fast.through_settle(fast.game, fast.table),
    )
    (found,), (right,) = (scorer.shares(deals, [fast.declared]) for scorer in (fast, slow))
    is_wrong = np.abs(found - right).max(0) > 1e-6
    return [table for table, wrong in zip(slow.tables(deals), is_wrong, strict=True) if wrong]


def padded(cards: tuple[Slot, ...], size: int) -> tuple[Slot, ...]:
    """The cards, made up to a size with unknown ones."""
    return cards + (None,) * (size - len(cards))


_NOTHING = np.int16(-(2**15))


def best(strengths: Array, running: Array | None = None) -> Array:
    """Who has the greatest strength, among those in the running."""
    if running is None:
        tops: Array = strengths == strengths.max(0)
        return tops
    return best(np.where(running, strengths, _NOTHING)) & running


def shared(*prizes: Array) -> Array:
    """Equal prizes, each divided among its winners. One that nobody wins goes with the others."""
    parts = reduce(np.add, map(_divided, prizes))
    if len(prizes) > 1:
        parts /= np.maximum(sum(winners.any(0).view(np.uint8) for winners in prizes), 1)
    return parts


def _divided(winners: Array) -> Array:
    parts: Array = winners.astype(float)  # quicker than leaving the casts to the division
    parts /= np.maximum(winners.sum(0, dtype=np.uint8), 1).astype(float)
    return parts


def leans_high(high: Array, low: Array, par: int) -> Array:
    """Whether a hand's two totals average par or more."""
    return np.asarray(high + low >= 2 * par)


def half_winners(
    high: Array,
    low: Array,
    goes_high: Array,
    goes_low: Array,
    pig_may_tie: bool,
    low_counts: Array | bool = True,
) -> list[Array]:
    """The failed pigs who share the whole pot, and then the winners of each half.

    A pig goes both ways, and a folded hand neither.
    """
    halves, pigs = ((high, goes_high), (-low, goes_low & low_counts)), goes_high & goes_low
    failed = np.zeros(high.shape, bool)
    for strengths, running in halves if pigs.any() else ():
        tops = best(strengths, running)
        failed |= pigs & ~(tops & (pig_may_tie | (tops.sum(0) == 1)))
    only_failed_pigs = failed & (failed | ~(goes_high | goes_low)).all(0)
    return [only_failed_pigs, *(best(s, running & ~failed) for s, running in halves)]


def declared_winners(
    high: Array, low: Array, declared: Declared, par: int, pig_may_tie: bool
) -> list[Array]:
    """The same, with anyone undeclared going the way that their totals lean."""
    words = np.array(list(declared.values()))[:, None]
    pigs = words == "pig"
    goes_high = pigs | (words == "high") | (words == "") & leans_high(high, low, par)
    return half_winners(high, low, goes_high, pigs | ~goes_high, pig_may_tie)


class SplitScorer(FastScorer[G]):
    """The fast scorer of a game whose pot may have two halves, given the `winners` of each."""

    @property
    def assumes(self) -> str:
        return (
            "Each player's share of the pot if nobody folds and those who haven't declared choose "
            "the half that suits their total"
        )

    def winners(self, deals: Deals, cases: Sequence[Declared]) -> Iterator[Prizes]:
        raise NotImplementedError

    def options(self, seat: int) -> Sequence[str]:
        return self.game.declarations

    def shares(self, deals: Deals, cases: Sequence[Declared]) -> Iterator[Array]:
        for prizes in self.winners(deals, cases):
            yield shared(*(prize for prize in prizes if not isinstance(prize, bool)))

    def prizes(self, deals: Deals) -> Prizes:
        return next(self.winners(deals, [self.declared]))
