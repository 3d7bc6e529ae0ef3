"""The odds on a table, which are the coach's own chances wherever it has something to go by."""

import numpy as np

from kit.coach.advice import weigh
from kit.coach.strategy import Turn, chance_means
from kit.coach.weighing import Forecast, coach_for, effective_sample_size
from kit.engine.betting import STAYS
from kit.engine.choices import Decision
from kit.engine.play import View
from kit.engine.verdict import Chance
from kit.odds.batch import Array
from kit.odds.estimate import Live, live, live_scorer


def chances_in(view: View) -> Live:
    """As `kit.odds.live`, but with the others' hidden cards weighed by what they have done."""
    seat = view.seat
    if seat is None or seat not in view.table.live:
        return live(view)
    if view.decision and view.decision.kind != "bet":
        return _for_each_choice(view, seat, view.decision)
    if _is_unread(view) or not (scorer := live_scorer(view)):
        return live(view)
    # Between its turns, a seat's chance is what it would be if it were asked to check.
    asked = view.decision or Decision(seat, ("check",), "", view.now.rule, "bet")
    forecast = coach_for(view.game).forecast(scorer, Turn(view, view.table, seat, asked))
    own = _chance(forecast, forecast.outcome(asked.options[0]).share)
    seats = {other: Chance(share, own.error) for other, share in forecast.seats.items()}
    options = {}
    if forecast.deals and (names := scorer.options(seat)) and not view.game.declarations:
        cases = scorer.shares(forecast.deals, [{**scorer.declared, seat: name} for name in names])
        row = view.table.live.index(seat)
        options = {
            name: _chance(forecast, case[row]) for name, case in zip(names, cases, strict=True)
        }
    return Live(seats | {seat: own}, options, seat, chance_means(view.game), reads_players=True)


def _is_unread(view: View) -> bool:
    """Whether the seat isn't being asked, and no bet says anything of a card that is hidden."""
    has_bets = any(step.kind in STAYS for step in view.this_hand)
    return not view.decision and not (has_bets and view.game.missing(view.table))


def _for_each_choice(view: View, seat: int, asked: Decision) -> Live:
    weighing = weigh(view)
    stays, best = weighing.ways_to_stay, weighing.best_way_to_stay
    found = {one: _chance(weighing.forecast, weighing.outcome(one).share) for one in stays}
    # Cards and partners have no place on the table for a figure each.
    has_places = not (asked.piles or asked.cards or asked.seats) and stays[1:]
    options = found if has_places else {}
    return Live({seat: found[best]}, options, seat, chance_means(view.game), reads_players=True)


def _chance(forecast: Forecast, shares: Array) -> Chance:
    weights = forecast.weights / forecast.weights.sum()
    mean = round(float((shares * weights).sum()), 9)
    spread = float((np.square(shares - mean) * weights).sum())
    size = effective_sample_size(weights)
    return Chance(mean, ((spread + 1 / size) / size) ** 0.5)
