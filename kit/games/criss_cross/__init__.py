"""Criss Cross: its rules, and where its other parts are. Each loads when first wanted."""

from typing import TYPE_CHECKING

from kit.engine.parts import Analysis, Lessons, Parts, Strategy
from kit.games.criss_cross.rules import CrissCross

if TYPE_CHECKING:
    from kit.games.criss_cross.arrays import CrissCrossScorer

__all__ = ["CrissCross"]


def _bot() -> Strategy[CrissCross]:
    from kit.games.criss_cross.strategy import STYLES, guess_share
    from kit.games.criss_cross.thumbs import CARD

    return Strategy(guess_share=guess_share, styles=STYLES, card=CARD)


def _analysis() -> "Analysis[CrissCross, CrissCrossScorer]":
    from kit.games.criss_cross.arrays import CrissCrossScorer
    from kit.games.criss_cross.coach import forecast
    from kit.games.criss_cross.experiments import DecidingCard, StartingHands, TwoArms
    from kit.games.criss_cross.reasons import make_case

    return Analysis(CrissCrossScorer, forecast, make_case, [TwoArms, StartingHands, DecidingCard])


def _lessons() -> Lessons:
    from kit.games.criss_cross.drills import DRILLS
    from kit.games.criss_cross.levels import LEVELS
    from kit.games.criss_cross.pooled import EVENTS
    from kit.games.criss_cross.teaching import BELIEFS, EXAMPLES, EXERCISES, SAMPLE

    return Lessons(LEVELS, DRILLS, EXAMPLES, SAMPLE, BELIEFS, EXERCISES, EVENTS)


CrissCross.parts = Parts(bot=_bot, analysis=_analysis, lessons=_lessons, is_stock=True)
