"""Bingo: its rules, and where its other parts are. Each loads when first wanted."""

from typing import TYPE_CHECKING

from kit.engine.parts import Analysis, Lessons, Parts, Strategy
from kit.games.bingo.rules import Bingo

if TYPE_CHECKING:
    from kit.games.bingo.arrays import BingoScorer

__all__ = ["Bingo"]


def _bot() -> Strategy[Bingo]:
    from kit.games.bingo.strategy import STYLES, choose, guess_share
    from kit.games.bingo.thumbs import CARD

    return Strategy(guess_share=guess_share, choose=choose, styles=STYLES, card=CARD)


def _analysis() -> "Analysis[Bingo, BingoScorer]":
    from kit.games.bingo.arrays import BingoScorer
    from kit.games.bingo.coach import forecast
    from kit.games.bingo.experiments import GoingPig, RunningOut
    from kit.games.bingo.reasons import make_case

    return Analysis(BingoScorer, forecast, make_case, [RunningOut, GoingPig])


def _lessons() -> Lessons:
    from kit.games.bingo.drills import DRILLS
    from kit.games.bingo.levels import LEVELS
    from kit.games.bingo.pooled import EVENTS
    from kit.games.bingo.teaching import BELIEFS, EXAMPLES, EXERCISES, SAMPLE

    return Lessons(LEVELS, DRILLS, EXAMPLES, SAMPLE, BELIEFS, EXERCISES, EVENTS)


Bingo.parts = Parts(bot=_bot, analysis=_analysis, lessons=_lessons, is_stock=True)
