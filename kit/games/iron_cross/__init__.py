"""Iron Cross: its rules, and where its other parts are. Each loads when first wanted."""

from typing import TYPE_CHECKING

from kit.games.iron_cross.rules import IronCross
from kit.parts import Analysis, Lessons, Parts, Strategy

if TYPE_CHECKING:
    from kit.games.iron_cross.analysis import IronCrossScorer

__all__ = ["IronCross"]


def _bot() -> Strategy[IronCross]:
    from kit.games.iron_cross.bot import CARD, STYLES, choose, gamble

    return Strategy(choose=choose, gamble=gamble, styles=STYLES, card=CARD)


def _analysis() -> "Analysis[IronCross, IronCrossScorer]":
    from kit.games.iron_cross.analysis import IronCrossScorer, forecast, make_case
    from kit.games.iron_cross.lab import BeatTheBoard, BestDeclaration, GrowingPot

    return Analysis(
        IronCrossScorer, forecast, make_case, [BeatTheBoard, BestDeclaration, GrowingPot]
    )


def _lessons() -> Lessons:
    from kit.games.iron_cross.lessons import (
        BELIEFS,
        DRILLS,
        EVENTS,
        EXAMPLES,
        EXERCISES,
        LEVELS,
        SAMPLE,
        IronCrossTab,
    )

    return Lessons(LEVELS, DRILLS, EXAMPLES, SAMPLE, BELIEFS, EXERCISES, EVENTS, IronCrossTab())


IronCross.parts = Parts(bot=_bot, analysis=_analysis, lessons=_lessons, is_stock=True)
