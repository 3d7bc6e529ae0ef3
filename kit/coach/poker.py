"""The coach of a betting game: read the others' hands from their bets, then choose."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from kit.batch import Array
from kit.coach.betting import Rivals, betting
from kit.coach.deals import actions, imagine, likely, scorer_of
from kit.coach.weighing import Forecast, Outcome
from kit.engine.steps import Step
from kit.odds.scorer import Deals, Declared, Scorer
from kit.poker.declaring import HALVES
from kit.strategy.turn import Turn

DEALS = 2048
GRADES = 16
LOOSE = 0.2
"""How many players are taken, at first sight, to bet and call with anything."""
MEMORY = (1.0, 0.7, 0.5, 0.35)
"""How much each of a player's actions counts, the latest first: hands change as cards come."""
ASSUMES = (
    "The coach assumes that the others mostly bet good hands, that each declares the half that "
    "suits their cards, and that there is no more betting."
)

Glance = Callable[[Any, Deals, int], Array]
"""Given a game's scorer: one number that sums up what a seat holds now, in each deal."""


def forecast_by(
    glance: Glance, scorer: Scorer[Any], turn: Turn, deals: Deals | None = None
) -> Forecast:
    deals = deals or imagine(scorer, DEALS)
    rivals, declared = read_rivals(glance, scorer, deals, turn)
    said, me = scorer.declared[turn.seat], turn.table.live.index(turn.seat)
    words = [said] if said else ["", *scorer.game.declarations]
    cases = [{**declared, turn.seat: word} for word in words]
    shares = dict(zip(words, scorer.shares(deals, cases), strict=True))
    if turn.decision.kind == "bet":
        return betting(turn, max(shares.values(), key=lambda s: s[me] @ rivals.weights), rivals)

    pot = turn.table.pot
    return Forecast(lambda c: Outcome(shares[c][me], shares[c][me] * pot), rivals.weights, ASSUMES)


def read_rivals(
    glance: Glance, scorer: Scorer[Any], deals: Deals, turn: Turn
) -> tuple[Rivals, Declared]:
    """What the others expect in each deal, how well that explains them, and how they declare."""
    # They can't see this seat's cards, so their hopes are learnt from deals that a bystander makes.
    table, live = turn.table, turn.table.live
    bystander = scorer_of(replace(turn.view, table=table.knowing(table.face_up)))
    lessons = imagine(bystander, DEALS, seed=1)
    declared = likely_declarations(bystander, lessons)
    (shares,) = bystander.shares(lessons, [declared])
    hunches, loose = np.zeros((2, len(live), DEALS))
    weights = np.ones(DEALS)
    for row, seat in enumerate(live):
        if seat != turn.seat:
            glances = glance(bystander, lessons, seat)
            grades = glances.argsort(kind="stable").reshape(GRADES, -1)
            curve = glances[grades].mean(1), shares[row][grades].mean(1)
            hunches[row] = np.interp(glance(scorer, deals, seat), *curve)
            if_sensible, if_loose = np.full(DEALS, 1 - LOOSE), LOOSE
            for step, say in zip(actions(turn.view, seat), MEMORY, strict=False):
                sensibly, loosely = chance_of(step, hunches[row] * len(live))
                if_sensible, if_loose = if_sensible * sensibly**say, if_loose * loosely**say
            loose[row] = if_loose / (if_sensible + if_loose)
            weights *= if_sensible + if_loose
    return Rivals(hunches, loose, weights * deals.weights), declared


def likely_declarations(bystander: Scorer[Any], deals: Deals) -> Declared:
    """A player goes the way that their total leans, unless the table plainly favours one half."""
    said = bystander.declared
    waiting = [seat for seat in said if bystander.game.declarations and not said[seat]]
    trials = [(seat, word) for seat in waiting for word in ("", *HALVES)]
    shares = bystander.shares(deals, [{**said, seat: word} for seat, word in trials])
    hopes = {t: s[list(said).index(t[0])].sum() for t, s in zip(trials, shares, strict=True)}
    return {**said, **{s: max(("", *HALVES), key=lambda word: hopes[s, word]) for s in waiting}}


def chance_of(step: Step, edge: Array) -> tuple[Array, float]:
    """How likely an action is from a sensible player with so many fair shares, and a loose one."""
    verb, table = step.kind, step.table
    size = max(seat.bet for seat in table.seats) / max(table.pot, 1)
    if verb in ("bet", "raise"):
        return 0.02 + 0.8 * likely(edge - (1.0 if verb == "bet" else 1.35) - 0.7 * size, 0.15), 0.5
    if verb == "check":
        return 0.95 - 0.75 * likely(edge - 1.25, 0.15), 0.5
    if verb == "call":
        return 0.05 + 0.85 * likely(edge - 0.3 - size, 0.15), 0.5
    return np.ones_like(edge), 1.0
