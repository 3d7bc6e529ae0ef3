"""A coach for every decision, from one seat's view alone.

It imagines many ways for the unseen cards to lie, weighs each by how well it explains what the
others have done, and plays every option out on those same deals.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from kit.coach.advice import Advice, Estimate, weigh_up
from kit.coach.deals import scorer_of
from kit.engine.game import Game
from kit.engine.parts import true_part
from kit.engine.view import View
from kit.odds.scorer import NOT_SCORING, FastScorer
from kit.strategy.steady import steady_choice
from kit.strategy.turn import Turn

__all__ = ["Advice", "Estimate", "advise"]


def advise(view: View) -> Advice:
    """What each option is worth to the seat whose turn it is, and which is best."""
    turn, scorer = Turn.of(view), scorer_of(view)
    known = view.game if isinstance(scorer, FastScorer) else Game
    forecast = true_part(known, "coach", "forecast", despite=NOT_SCORING)
    advice = weigh_up(turn.decision, forecast(scorer, turn), steady_choice(view.game, turn))
    return replace(advice, _estimate=_Estimator(view, advice.__getitem__))


@dataclass
class _Estimator:
    """Weighs a bet of any size. A pickle holds only the view, which gives the same deals again."""

    view: View
    estimate: Callable[[str], Estimate] | None = None

    def __call__(self, choice: str) -> Estimate:
        self.estimate = self.estimate or advise(self.view).__getitem__
        return self.estimate(choice)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Estimator, (self.view,)
