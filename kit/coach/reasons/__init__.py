"""Why: what you hold, what the others suggest, and the sum.

A game's `Analysis` has a `make_case(game, turn, weighing)`, built from the pieces here.
"""

from kit.coach.deals import coach_for
from kit.coach.reasons.reason import Reason
from kit.coach.weighing import Weighing
from kit.strategy.turn import Turn
from kit.words import capital, listed

__all__ = ["Reason", "explain"]
ROOM = 130
"""The letters that fit on three lines of a phone."""


def explain(turn: Turn, weighing: Weighing) -> tuple[str, Reason, tuple[Reason, ...]]:
    """The sentence that stands alone, what to look at first, and the three reasons."""
    game = turn.view.game
    case = coach_for(game).make_case(game, turn, weighing)
    choice = capital(turn.decision.said(weighing.best))
    whys = [f"{choice}: {because}{_doubt(weighing)}." for because in case.because]
    why = next((why for why in whys if len(why) < ROOM), whys[-1])
    return why, case.look, (case.cards, case.others, case.sum)


def _doubt(weighing: Weighing) -> str:
    decision = weighing.decision
    close = [choice for choice in weighing.too_close if choice in decision.sensible]
    if not close:
        return ""
    if close[1:] and {weighing.best, *close} <= decision.bets.keys():
        return " (the size is too close to call)"
    if close[2:]:
        return " (several choices are too close to call)"
    return f" (or {listed(map(decision.said, close), 'or')}: too close to call)"
