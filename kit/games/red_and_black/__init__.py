"""Red and Black: its rules, and where its other parts are. Each loads when first wanted."""

from typing import TYPE_CHECKING

from kit.engine.parts import Analysis, Lessons, Parts, Strategy
from kit.games.red_and_black.rules import RedAndBlack

if TYPE_CHECKING:
    from kit.games.red_and_black.arrays import RedAndBlackScorer

__all__ = ["RedAndBlack"]


def _bot() -> Strategy[RedAndBlack]:
    from kit.games.red_and_black.strategy import STYLES, choose, guess_share
    from kit.games.red_and_black.thumbs import CARD

    return Strategy(guess_share=guess_share, choose=choose, styles=STYLES, card=CARD)


def _analysis() -> "Analysis[RedAndBlack, RedAndBlackScorer]":
    from kit.games.red_and_black.arrays import RedAndBlackScorer
    from kit.games.red_and_black.coach import forecast
    from kit.games.red_and_black.experiments import GoodEnough, Spread
    from kit.games.red_and_black.reasons import make_case

    return Analysis(RedAndBlackScorer, forecast, make_case, [Spread, GoodEnough])


def _lessons() -> Lessons:
    from kit.games.red_and_black.drills import DRILLS
    from kit.games.red_and_black.levels import LEVELS
    from kit.games.red_and_black.pooled import EVENTS
    from kit.games.red_and_black.teaching import BELIEFS, EXAMPLES, EXERCISES, SAMPLE

    return Lessons(LEVELS, DRILLS, EXAMPLES, SAMPLE, BELIEFS, EXERCISES, EVENTS)


RedAndBlack.parts = Parts(bot=_bot, analysis=_analysis, lessons=_lessons, is_stock=True)
