"""Iron Cross: its rules, and where its other parts are. Each loads when first wanted."""

from typing import TYPE_CHECKING

from kit.engine.parts import Analysis, Lessons, Parts, Strategy
from kit.games.iron_cross.rules import IronCross

if TYPE_CHECKING:
    from kit.games.iron_cross.arrays import IronCrossScorer

__all__ = ["IronCross"]


def _bot() -> Strategy[IronCross]:
    from kit.games.iron_cross.strategy import STYLES, choose, gamble
    from kit.games.iron_cross.thumbs import CARD

    return Strategy(choose=choose, gamble=gamble, styles=STYLES, card=CARD)


def _analysis() -> "Analysis[IronCross, IronCrossScorer]":
    from kit.games.iron_cross.arrays import IronCrossScorer
    from kit.games.iron_cross.coach import forecast
    from kit.games.iron_cross.experiments import BeatTheBoard, BestDeclaration, GrowingPot
    from kit.games.iron_cross.reasons import make_case

    return Analysis(
        IronCrossScorer, forecast, make_case, [BeatTheBoard, BestDeclaration, GrowingPot]
    )


def _lessons() -> Lessons:
    from kit.games.iron_cross.drills import DRILLS
    from kit.games.iron_cross.levels import LEVELS
    from kit.games.iron_cross.pooled import EVENTS
    from kit.games.iron_cross.tab import IronCrossTab
    from kit.games.iron_cross.teaching import BELIEFS, EXAMPLES, EXERCISES, SAMPLE

    return Lessons(LEVELS, DRILLS, EXAMPLES, SAMPLE, BELIEFS, EXERCISES, EVENTS, IronCrossTab())


IronCross.parts = Parts(bot=_bot, analysis=_analysis, lessons=_lessons, is_stock=True)
