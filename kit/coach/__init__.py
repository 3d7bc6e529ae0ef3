"""Advice for a decision."""

from dataclasses import dataclass
from typing import Any

from kit.coach.advice import Advice
from kit.coach.deals import coach_for, scorer_of
from kit.coach.reasons import explain
from kit.coach.weighing import Estimate, Weighing
from kit.engine.view import View
from kit.strategy.steady import steady_choice
from kit.strategy.turn import Turn

__all__ = ["Advice", "Estimate", "advise"]


def advise(view: View) -> Advice:
    """What each option is worth to the seat whose turn it is, which is best, and why.

    >>> kit.advise(kit.IronCross().start(players=4, seed=4).view(0))
    Knowns: the K♣ and K♥ give you three kings.
    """
    turn, found = Turn.of(view), weigh(view)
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
