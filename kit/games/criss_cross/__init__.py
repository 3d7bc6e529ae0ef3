"""Criss Cross: its rules, and where its other parts are. Each loads when first wanted."""

from typing import TYPE_CHECKING

from kit.games.criss_cross.rules import CrissCross
from kit.parts import Analysis, Lessons, Parts, Strategy

if TYPE_CHECKING:
    from kit.games.criss_cross.analysis import CrissCrossScorer

__all__ = ["CrissCross"]


def _bot() -> Strategy[CrissCross]:
    from kit.games.criss_cross.bot import CARD, STYLES, guess_share

    return Strategy(guess_share=guess_share, styles=STYLES, card=CARD)


def _analysis() -> "Analysis[CrissCross, CrissCrossScorer]":
    from kit.games.criss_cross.analysis import (
        CrissCrossScorer,
        DecidingCard,
        StartingHands,
        TwoArms,
        forecast,
        make_case,
    )

    return Analysis(CrissCrossScorer, forecast, make_case, [TwoArms, StartingHands, DecidingCard])


def _lessons() -> Lessons:
    from kit.games.criss_cross.lessons import (
        BELIEFS,
        DRILLS,
        EVENTS,
        EXAMPLES,
        EXERCISES,
        LEVELS,
        SAMPLE,
    )

    return Lessons(LEVELS, DRILLS, EXAMPLES, SAMPLE, BELIEFS, EXERCISES, EVENTS)


CrissCross.parts = Parts(bot=_bot, analysis=_analysis, lessons=_lessons, is_stock=True)
