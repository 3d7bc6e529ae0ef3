"""Find a position's odds: by counting every deal when that is quick, and otherwise by sampling."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np

from kit.batch.tables import Array
from kit.engine.game import LARGEST_SEED, Game
from kit.engine.table import Table
from kit.errors import KitError, TableError, quoted, whole_number
from kit.odds.games import scorer_for, scorer_type
from kit.odds.results import Odds
from kit.odds.scorer import Declared, Scorer

USUAL_TRIALS = 100_000
QUICK_TO_COUNT = 300_000
MOST_DEALS = 100_000_000
_AFTER_A_STOP = 10_000
_SECONDS_OF_SILENCE = 2.0

Progress: TypeAlias = Callable[[int, int], object]
T = TypeVar("T")


class Estimate(NamedTuple):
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
    progress: Progress | None = None,
) -> Odds:
    """Each seat's expected share. `progress(done, total)` may return False to stop the run."""
    scorer = scorer_for(game, table)
    seed = whole_number("seed", seed, 0, LARGEST_SEED, KitError)
    _check_method(trials, exact, progress)
    if exact is None:
        exact = trials is None and scorer.effort <= QUICK_TO_COUNT
    wanted = read_trials(scorer, trials, USUAL_TRIALS // scorer.slowness)

    def result(found: Estimate, deals: int, exact: bool, stopped: bool = False) -> Odds:
        by_seat = np.zeros((2, len(table.seats)))
        by_seat[:, table.live] = found.share[0], found.error[0]
        share, error = map(tuple, by_seat.round(12).clip(0, 1).tolist())
        return Odds(table, share, error, exact, deals, stopped, scorer_type(game).measure)

    if not game.missing(scorer.table):
        shares = np.array(game.settle(scorer.table).shares, float)
        return result(_certain(shares[table.live]), 1, exact=True)
    if exact:
        _check_reach(scorer)
        done, counted = _run(scorer.count(), scorer.size, progress)
        if counted is not None and done == scorer.size:
            return result(_certain(counted), done, exact=True)
    else:
        done, found = _run(sample(scorer, [scorer.declared], wanted, seed), wanted, progress)
        if found:
            return result(found, done, exact=False, stopped=done < wanted)
    # Part of a count is no fair sample, so a short one stands in for it.
    *_, (done, found) = sample(scorer, [scorer.declared], _AFTER_A_STOP // scorer.slowness, seed)
    return result(found, done, exact=False, stopped=True)


def sample(
    scorer: Scorer[Any], cases: Sequence[Declared], trials: int, seed: int
) -> Iterator[tuple[int, Estimate]]:
    """Now and then, the trials so far and what they show. Every case gets the same deals."""
    done, sums = 0, np.zeros((len(cases), 2, len(scorer.declared)))
    for deals in scorer.random_deals(trials, seed):
        sums += [
            (shares.sum(1), (shares * shares).sum(1)) for shares in scorer.shares(deals, cases)
        ]
        done += len(deals.weights)
        # The error imagines two more wins and two more losses, so that no sample looks certain.
        mean, mean_square = (sums.swapaxes(0, 1) + 2) / (done + 4)
        yield done, Estimate(sums[:, 0] / done, np.sqrt((mean_square - mean**2) / (done + 4)))


def read_trials(scorer: Scorer[Any], trials: object, usual: int) -> int:
    most = MOST_DEALS // scorer.slowness
    return usual if trials is None else whole_number("trials", trials, 1, most, KitError)


def _certain(shares: Array) -> Estimate:
    return Estimate(shares[None], np.zeros((1, len(shares))))


def _check_method(trials: object, exact: object, progress: object) -> None:
    if exact is not None and not isinstance(exact, bool | np.bool_):
        raise KitError(f"exact must be True or False, not {quoted(exact)}.")
    if exact and trials is not None:
        raise KitError("Ask for trials or for exact=True, not both: an exact count has no trials.")
    if progress is not None and not callable(progress):
        raise KitError(f"progress must be a function of (done, total), not {quoted(progress)}.")


def _check_reach(scorer: Scorer[Any]) -> None:
    if scorer.effort > MOST_DEALS:
        raise TableError(
            f"Exact odds would take {scorer.size:,} deals, and {MOST_DEALS // scorer.slowness:,} "
            "is the most. Give more of the cards, or leave out exact=True to sample."
        )


def _run(
    work: Iterable[tuple[int, T]], total: int, progress: Progress | None
) -> tuple[int, T | None]:
    """The last that the work gives before it ends, is told to stop or is interrupted."""
    latest: tuple[int, T | None] = 0, None
    with _progress_line() as show, suppress(KeyboardInterrupt):
        for latest in work:
            answer = (progress or show)(latest[0], total)
            if answer is False or answer is np.False_:
                break
    return latest


@contextmanager
def _progress_line() -> Iterator[Progress]:
    """One line, rewritten in place, once a run in a terminal or a notebook has gone on a while."""
    watched = "ipykernel" in sys.modules or (sys.stderr and sys.stderr.isatty())
    due, line = monotonic() + _SECONDS_OF_SILENCE, ""

    def show(done: int, total: int) -> None:
        nonlocal due, line
        if watched and monotonic() >= due:
            due = monotonic() + 0.25
            line = f"{done / total:.0%} of {total:,} deals. Interrupt for the odds so far."
            print("\r" + line, end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if line:
            print("\r" + " " * len(line), end="\r", file=sys.stderr, flush=True)
