"""The coach's answer: numbers for every option, reasons for the best, and the odds on a table."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from kit.coach.reasons import Case, Reason
from kit.coach.strategy import Turn, chance_means, is_stranger, steady_choice
from kit.coach.weighing import (
    Detail,
    Estimate,
    Forecast,
    Grade,
    Weighing,
    coach_for,
    effective_sample_size,
    scorer_of,
)
from kit.engine.betting import STAYS
from kit.engine.choices import Decision
from kit.engine.play import View
from kit.engine.verdict import Chance
from kit.engine.words import capital, html_table, listed, rounded
from kit.odds.batch import Array
from kit.odds.estimate import Live, live, live_scorer

MOST_LISTED = 6
ROOM = 130
"""The letters that fit on three lines of a phone."""
HIGH_CHANCE, HOPEFUL = 0.6, "Against good players, your chance may be lower."


def explain(turn: Turn, weighing: Weighing) -> tuple[str, Reason, tuple[Reason, ...]]:
    """The sentence that stands alone, what to look at first, and the three reasons."""
    game = turn.view.game
    case = coach_for(game).make_case(game, turn, weighing)
    choice = capital(turn.decision.said(weighing.best))
    whys = [f"{choice}: {because}{_doubt(weighing)}." for because in case.because]
    why = next((why for why in whys if len(why) < ROOM), whys[-1])
    return why, case.look, (case.cards, case.others, case.sum.then(_caution(turn, weighing, case)))


def _caution(turn: Turn, weighing: Weighing, case: Case) -> Reason | None:
    """High chances come true least often against good players whom the coach doesn't know."""
    chance = weighing.mean(weighing.outcome(weighing.best).share)
    has_strangers = any(is_stranger(turn.view, seat) for seat in turn.rivals)
    is_doubtful = has_strangers and turn.view.game.can_fold and "sure" not in case.sum.facts
    return Reason("sum", HOPEFUL) if is_doubtful and chance >= HIGH_CHANCE else None


def _doubt(weighing: Weighing) -> str:
    decision = weighing.decision
    close = [choice for choice in weighing.too_close if choice in decision.sensible]
    if not close:
        return ""
    if close[1:] and {weighing.best, *close} <= decision.bets.keys():
        return " (other sizes are about as good)"
    if close[2:]:
        return " (several choices are about as good)"
    return f" (or {listed(map(decision.said, close), 'or')}: about as good)"


@dataclass(frozen=True, repr=False)
class Advice:
    """The coach's answer for one decision. Index it by a choice for that choice's `Estimate`."""

    options: tuple[Estimate, ...]
    """In the order of the decision's options. Of many ways to choose cards, only the likeliest."""
    best: str
    too_close: tuple[str, ...]
    """The other choices that are within their error of the best."""
    why: str
    """One sentence that stands alone."""
    assumes: str
    decision: Decision
    look_at: Reason
    """What to think about, without the answer."""
    reasons: tuple[Reason, ...]
    """Your cards, the others, and the sum."""
    _weighing: "_Weighed" = field(compare=False)

    def __getitem__(self, choice: str) -> Estimate:
        """The estimate for any choice that is allowed, whether or not it is listed."""
        choice = self.decision.read(choice)
        known = {option.choice: option for option in self.options}
        return known[choice] if choice in known else self._weighing().estimate(choice)

    @property
    def view(self) -> View:
        """The one that this is advice on."""
        return self._weighing.view

    def detail(self, choice: str) -> Detail:
        return self._weighing().detail(self.decision.read(choice))

    @property
    def shortlist(self) -> list[Estimate]:
        """The options worth showing. Of the many ways to choose cards, those are the best few."""
        sensible = [option for option in self.options if option.choice in self.decision.sensible]
        if not self.decision.piles:
            return sensible
        return sorted(sensible, key=lambda o: (o.choice != self.best, -o.value))[:MOST_LISTED]

    def cost(self, choice: str) -> float:
        """The chips that a choice gives up beside the best, or 0 if that is within the error."""
        gap = self[self.best].value - self[choice].value
        return gap if gap > self[choice].error else 0.0

    def grade(self, choice: str) -> Grade:
        """'best'; 'close' to it; a 'guess' about the others; or a 'mistake' however they play."""
        return self._weighing().grade(self.decision.read(choice))

    def __repr__(self) -> str:
        return self.why

    def _repr_html_(self) -> str:
        rows = (
            (
                self.decision.said(o.choice),
                rounded(o.chance, ".0%"),
                rounded(o.value, "+.2f"),
                f"± {rounded(o.error, '.2f')}",
            )
            for o in self.shortlist
        )
        words = " ".join([self.why, *(reason.text for reason in self.reasons), self.assumes])
        return html_table(["Choice", "Chance", "Chips", "Error"], rows, words)


def advise(view: View) -> Advice:
    """What each option is worth to the seat whose turn it is, which is best, and why.

    >>> kit.advise(kit.IronCross().start(players=4, seed=4).view(0))
    Knowns: the K♣ and K♥ give you three kings.
    """
    return advice_from(view, weigh(view))


def advice_from(view: View, found: Weighing) -> Advice:
    """The words for numbers that have been worked out already."""
    turn = Turn.of(view)
    why, look_at, reasons = explain(turn, found)
    return Advice(
        options=tuple(found.options.values()),
        best=found.best,
        too_close=found.too_close,
        why=why,
        assumes=found.forecast.assumes,
        decision=turn.decision,
        look_at=look_at,
        reasons=reasons,
        _weighing=_Weighed(view, found),
    )


def weigh(view: View) -> Weighing:
    """The numbers alone, which is all that a bot needs."""
    turn, scorer = Turn.of(view), scorer_of(view)
    forecast = coach_for(view.game).forecast(scorer, turn)
    stake = turn.table.pot if view.game.can_fold else 1
    return Weighing(turn.decision, forecast, steady_choice(turn), stake)


@dataclass
class _Weighed:
    """A pickle holds only the view, which gives the same deals again."""

    view: View
    weighing: Weighing | None = None

    def __call__(self) -> Weighing:
        self.weighing = self.weighing or weigh(self.view)
        return self.weighing

    def __reduce__(self) -> tuple[Any, ...]:
        return _Weighed, (self.view,)


# The odds on a table, which are the coach's own chances wherever it has something to go by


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
