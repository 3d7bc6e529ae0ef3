"""Red and Black: its rules, and where its other parts are. Each loads when first wanted."""

from typing import TYPE_CHECKING

from kit.games.red_and_black.rules import RedAndBlack
from kit.parts import Analysis, Lessons, Parts, Strategy

if TYPE_CHECKING:
    from kit.games.red_and_black.analysis import RedAndBlackScorer

__all__ = ["RedAndBlack"]


def _bot() -> Strategy[RedAndBlack]:
    from kit.games.red_and_black.bot import CARD, STYLES, choose, guess_share

    return Strategy(guess_share=guess_share, choose=choose, styles=STYLES, card=CARD)


def _analysis() -> "Analysis[RedAndBlack, RedAndBlackScorer]":
    from kit.games.red_and_black.analysis import (
        GoodEnough,
        RedAndBlackScorer,
        Spread,
        forecast,
        make_case,
    )

    return Analysis(RedAndBlackScorer, forecast, make_case, [Spread, GoodEnough])


def _lessons() -> Lessons:
    from kit.games.red_and_black.lessons import (
        BELIEFS,
        DRILLS,
        EVENTS,
        EXAMPLES,
        EXERCISES,
        LEVELS,
        SAMPLE,
    )

    return Lessons(LEVELS, DRILLS, EXAMPLES, SAMPLE, BELIEFS, EXERCISES, EVENTS)


RedAndBlack.parts = Parts(bot=_bot, analysis=_analysis, lessons=_lessons, is_stock=True)
