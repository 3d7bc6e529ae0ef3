"""The odds of a position, or of a seat's view: counted if that is quick, or else sampled."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from time import monotonic
from typing import Any, NamedTuple

import numpy as np

from kit.engine.errors import KitError, TableError
from kit.engine.game import LARGEST_SEED, Game
from kit.engine.play import View
from kit.engine.reading import read_bool, whole_number
from kit.engine.table import Table
from kit.engine.verdict import Chance, Odds, Outcomes
from kit.engine.words import rounded
from kit.odds.batch import Array
from kit.odds.scorer import Deals, Declared, FastScorer, Prizes, Scorer, scorer_for
from kit.parts import parts_of
from kit.work import Progress, Watcher, Work, result, watched


class OutcomeCount:
    """Adds up the `Outcomes` of the deals that a scorer scores."""

    def __init__(self, scorer: Scorer[Any]) -> None:
        self.scorer, table = scorer, scorer.table
        teams = np.array(
            [seat if (team := table.seats[seat].team) is None else team for seat in table.live]
        )
        self.rivals = (teams[:, None] != teams) & scorer.is_a_contest
        self.weight, self.totals = 0.0, np.zeros((len(Outcomes._fields), len(teams)))

    def add(self, deals: Deals) -> None:
        self.tally(self.scorer.prizes(deals), deals.weights)

    def tally(self, winners: Prizes, weights: Array) -> None:
        prizes = np.array(np.broadcast_arrays(*winners), bool)
        shared = np.array([prizes[:, rivals].any(1) for rivals in self.rivals]).swapaxes(0, 1)
        outright, anything = (prizes & ~shared).any(0), prizes.any(0)
        _, high, low = prizes
        cases = [outright, anything & ~outright, high, low, anything & ~shared.any(0)]
        self.totals += np.array(cases) @ weights
        self.weight += weights.sum()

    def found(self, shares: Array) -> Outcomes:
        """A count that saw no single deal is of one player against the board, who can't tie."""
        table = self.scorer.table
        by_seat = np.zeros((len(self.totals), len(table.seats)))
        by_seat[:, table.live] = self.totals / (self.weight or 1)
        if not self.weight:
            by_seat[0, table.live] = shares
        win, tie, *halves = map(tuple, by_seat.round(12).clip(0, 1).tolist())
        return Outcomes(win, tie, *(halves if self.scorer.game.splits_pot else ()))


USUAL_TRIALS, LIVE_TRIALS = 100_000, 8_192
QUICK_TO_COUNT = 300_000
MOST_DEALS = 100_000_000
_AFTER_A_STOP = 10_000
_SECONDS_OF_SILENCE = 2.0


class ShareEstimate(NamedTuple):
    """Shares and their standard errors, with a row a case and a column a seat that is still in."""

    share: Array
    error: Array


def odds(
    game: Game,
    table: Table,
    *,
    trials: int | None = None,
    seed: int = 0,
    exact: bool | None = None,
    progress: Watcher | None = None,
) -> Odds:
    """Each seat's expected share. `progress(done, total)` may return False to stop the run."""
    found = None
    with _progress_line() as show, suppress(KeyboardInterrupt):
        work = estimating(game, table, trials, seed, exact)
        for latest in watched(work, show if progress is None else progress):
            found = latest.so_far
    if found is None:  # part of a count is no fair sample, so a short one stands in for it
        trials = _AFTER_A_STOP // scorer_for(game, table, spot_check=True).slowness
        return replace(result(estimating(game, table, trials, seed)), stopped=True)
    return found


def estimating(
    game: Game,
    table: Table,
    trials: int | None = None,
    seed: int = 0,
    exact: bool | None = None,
    with_outcomes: bool = False,
) -> Work[Odds]:
    """The same odds, a batch of deals at a time."""
    scorer = scorer_for(game, table, spot_check=True)
    outcomes = OutcomeCount(scorer)
    scorer.watcher = outcomes.add if with_outcomes else None
    seed = whole_number("seed", seed, 0, LARGEST_SEED, KitError)
    _check_method(trials, exact)
    wanted = read_trials(scorer, trials, USUAL_TRIALS // scorer.slowness)

    def worded(found: ShareEstimate, deals: int, exact: bool) -> Odds:
        by_seat = np.zeros((2, len(table.seats)))
        by_seat[:, table.live] = found.share[0], found.error[0]
        share, error = map(tuple, by_seat.round(12).clip(0, 1).tolist())
        stopped = not exact and deals < wanted
        again = partial(_outcomes, game, table, None if exact else deals, seed, exact)
        recount = outcomes.found(found.share[0]) if with_outcomes else again
        return Odds(
            table, share, error, exact, deals, stopped, parts_of(game).scorer.measure, recount
        )

    if not game.missing(scorer.table):
        verdict = game.settle(scorer.table)
        shares = np.array(verdict.shares, float)
        outcomes.tally(scorer.prizes_in([verdict]), np.ones(1))
        yield Progress(1, 1, worded(_certain(shares[table.live]), 1, exact=True))
    elif exact or (exact is None and trials is None and scorer.effort <= QUICK_TO_COUNT):
        _check_reach(scorer)
        size = scorer.size
        for done, shares in scorer.count():
            yield Progress(
                done, size, worded(_certain(shares), size, True) if done == size else None
            )
    else:
        for done, _, found in sample(scorer, [scorer.declared], wanted, seed):
            yield Progress(done, wanted, found and worded(found, done, exact=False))


def _outcomes(game: Game, table: Table, trials: int | None, seed: int, exact: bool) -> Outcomes:
    return result(estimating(game, table, trials, seed, exact, with_outcomes=True)).outcomes


def sample(
    scorer: Scorer[Any], cases: Sequence[Declared], trials: int, seed: int
) -> Work[ShareEstimate]:
    """Now and then, the trials so far and what they show. Every case gets the same deals."""
    done, sums = 0, np.zeros((len(cases), 2, len(scorer.declared)))
    for deals in scorer.random_deals(trials, seed):
        sums += [
            (shares.sum(1), (shares * shares).sum(1)) for shares in scorer.shares(deals, cases)
        ]
        done += len(deals.weights)
        if scorer.watcher:
            scorer.watcher(deals)
        # The error imagines two more wins and two more losses, so that no sample looks certain.
        mean, mean_square = (sums.swapaxes(0, 1) + 2) / (done + 4)
        error = np.sqrt((mean_square - mean**2) / (done + 4))
        yield Progress(done, trials, ShareEstimate(sums[:, 0] / done, error))


def read_trials(scorer: Scorer[Any], trials: object, usual: int) -> int:
    """The number of deals to sample, within this scorer's limit."""
    most = MOST_DEALS // scorer.slowness
    return usual if trials is None else whole_number("trials", trials, 1, most, KitError)


def _certain(shares: Array) -> ShareEstimate:
    return ShareEstimate(shares[None], np.zeros((1, len(shares))))


def _check_method(trials: object, exact: object) -> None:
    if exact is not None and read_bool("exact", exact, KitError) and trials is not None:
        raise KitError("Ask for trials or for exact=True, not both: an exact count has no trials.")


def _check_reach(scorer: Scorer[Any]) -> None:
    if scorer.effort > MOST_DEALS:
        raise TableError(
            f"Exact odds would take {scorer.size:,} deals, and {MOST_DEALS // scorer.slowness:,} "
            "is the most. Give more of the cards, or leave out exact=True to sample."
        )


@contextmanager
def _progress_line() -> Iterator[Watcher]:
    """One line, rewritten in place, once a run in a terminal or a notebook has gone on a while."""
    in_sight = "ipykernel" in sys.modules or (sys.stderr and sys.stderr.isatty())
    due, line = monotonic() + _SECONDS_OF_SILENCE, ""

    def show(done: int, total: int) -> None:
        nonlocal due, line
        if in_sight and monotonic() >= due:
            due = monotonic() + 0.25
            share = rounded(done / total, ".0%")
            line = f"{share} of {total:,} deals. Interrupt for the odds so far."
            print("\r" + line, end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if line:
            print("\r" + " " * len(line), end="\r", file=sys.stderr, flush=True)


@dataclass(frozen=True)
class Live:
    """The odds at one step of a hand. A part is empty when there is nothing to say."""

    seats: Mapping[int, Chance] = field(default_factory=dict)
    """For each seat that is still in, what `Odds.share` would be."""
    options: Mapping[str, Chance] = field(default_factory=dict)
    """The same for `seat` alone, with each declaration, payline or move."""
    seat: int | None = None
    assumes: str = ""
    reads_players: bool = False
    """Whether it rests on a guess at how the others play, which no error of sampling covers."""


def live(view: View, seed: int = 0, trials: int | None = None) -> Live:
    """The odds as a view has them. Unseen cards, and those face down in the middle, are random.

    >>> list(kit.odds.live(kit.IronCross().start(seed=7).view(0)).options)
    ['knowns', 'unknowns', 'row', 'column']
    """
    seed = whole_number("seed", seed, 0, LARGEST_SEED, KitError)
    if not (scorer := live_scorer(view)):
        return Live()
    seats, seat = scorer.table.live, _viewer(view)
    options = scorer.options(seat) if seat in seats else ()
    cases = [scorer.declared, *({**scorer.declared, seat: option} for option in options)]
    trials = read_trials(scorer, trials, LIVE_TRIALS // scorer.slowness)
    found = _estimate(scorer, cases, trials, seed)
    free_to_choose = options and seat == view.seat and not scorer.declared[seat]
    expected = int(found.share[:, seats.index(seat)].argmax()) if free_to_choose else 0

    def chance(case: int, seat: int) -> Chance:
        return Chance(*(round(float(part[case, seats.index(seat)]), 12) for part in found))

    return Live(
        {seat: chance(expected, seat) for seat in sorted(seats)},
        {option: chance(case, seat) for case, option in enumerate(options, 1)},
        seat,
        f"{scorer.assumes}, with unseen cards dealt at random.",
    )


def live_scorer(view: View) -> Scorer[Game] | None:
    """The scorer for the position that a view shows, if that has odds."""
    game = view.game
    table = parts_of(game).scorer.seen(game, view) if _in_play(view) else None
    if table is None:
        return None
    scorer = scorer_for(game, table)
    needs_a_rule_of_thumb = game.declarations and "" in scorer.declared.values()
    return None if needs_a_rule_of_thumb and not isinstance(scorer, FastScorer) else scorer


def _in_play(view: View) -> bool:
    """Whether cards are out, and there is still something to decide."""
    table = view.table
    paid = any(s.won is not None and s.status != "done" for s in table.seats)
    unopposed = view.game.uncontested(table)
    return any(table.seats[seat].cards for seat in table.live) and not paid and not unopposed


def _viewer(view: View) -> int:
    return next(s for s in (view.seat, view.table.turn, view.table.live[0]) if s is not None)


def _estimate(scorer: Scorer[Any], cases: list[Declared], trials: int, seed: int) -> ShareEstimate:
    """Count every deal if that takes no longer than the usual sample."""
    if scorer.size > LIVE_TRIALS // scorer.slowness:
        return result(sample(scorer, cases, trials, seed))
    (deals,) = scorer.every_deal()
    shares = np.average(list(scorer.shares(deals, cases)), axis=2, weights=deals.weights)
    return ShareEstimate(shares, np.zeros_like(shares))
