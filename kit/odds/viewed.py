"""Live odds: the numbers on the table at any step of a hand, from one view alone."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from kit.engine.game import LARGEST_SEED
from kit.engine.odds import Chance
from kit.engine.parts import parts_of
from kit.engine.view import View
from kit.errors import KitError, whole_number
from kit.odds.estimate import ShareEstimate, read_trials, sample
from kit.odds.scorer import Declared, FastScorer, Scorer, scorer_for
from kit.work import result


@dataclass(frozen=True)
class Live:
    """The odds at one step of a hand. A part is empty when there is nothing to say."""

    seats: Mapping[int, Chance] = field(default_factory=dict)
    """For each seat that is still in, what `Odds.share` would be."""
    options: Mapping[str, Chance] = field(default_factory=dict)
    """The same for `seat` alone, with each declaration, payline or move."""
    seat: int | None = None
    assumes: str = ""


def live(view: View, seed: int = 0, trials: int | None = None) -> Live:
    """The odds as a view has them. Unseen cards, and those face down in the middle, are random.

    >>> list(kit.odds.live(kit.IronCross().start(seed=7).view(0)).options)
    ['knowns', 'unknowns', 'row', 'column']
    """
    seed = whole_number("seed", seed, 0, LARGEST_SEED, KitError)
    game = view.game
    table = parts_of(game).scorer.seen(game, view) if _in_play(view) else None
    if table is None:
        return Live()
    scorer = scorer_for(game, table)
    if game.declarations and "" in scorer.declared.values() and not isinstance(scorer, FastScorer):
        return Live()  # there is no rule of thumb for somebody's own game

    seats, seat = table.live, _viewer(view)
    options = scorer.options(seat) if seat in seats else ()
    cases = [scorer.declared, *({**scorer.declared, seat: option} for option in options)]
    found = _estimate(scorer, cases, read_trials(scorer, trials, scorer.at_once), seed)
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


def _in_play(view: View) -> bool:
    """Whether cards are out, and there is still something to decide."""
    table = view.table
    paid = any(s.won is not None and s.status != "done" for s in table.seats)
    unopposed = view.game.uncontested(table)
    return any(table.seats[seat].cards for seat in table.live) and not paid and not unopposed


def _viewer(view: View) -> int:
    return next(s for s in (view.seat, view.table.turn, view.table.live[0]) if s is not None)


def _estimate(scorer: Scorer[Any], cases: list[Declared], trials: int, seed: int) -> ShareEstimate:
    """Count every deal if they fit in one batch, and otherwise sample."""
    if scorer.size > scorer.at_once:
        return result(sample(scorer, cases, trials, seed))
    (deals,) = scorer.every_deal()
    shares = np.average(list(scorer.shares(deals, cases)), axis=2, weights=deals.weights)
    return ShareEstimate(shares, np.zeros_like(shares))
