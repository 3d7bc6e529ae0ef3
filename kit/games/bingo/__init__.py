"""Bingo: its rules, and where its other parts are. Each loads when first wanted."""

from typing import TYPE_CHECKING

from kit.games.bingo.rules import Bingo
from kit.parts import Analysis, Lessons, Parts, Strategy

if TYPE_CHECKING:
    from kit.games.bingo.analysis import BingoScorer

__all__ = ["Bingo"]


def _bot() -> Strategy[Bingo]:
    from kit.games.bingo.bot import CARD, STYLES, choose, guess_share

    return Strategy(guess_share=guess_share, choose=choose, styles=STYLES, card=CARD)


def _analysis() -> "Analysis[Bingo, BingoScorer]":
    from kit.games.bingo.analysis import BingoScorer, GoingPig, RunningOut, forecast, make_case

    return Analysis(BingoScorer, forecast, make_case, [RunningOut, GoingPig])


def _lessons() -> Lessons:
    from kit.games.bingo.lessons import BELIEFS, DRILLS, EVENTS, EXAMPLES, EXERCISES, LEVELS, SAMPLE

    return Lessons(LEVELS, DRILLS, EXAMPLES, SAMPLE, BELIEFS, EXERCISES, EVENTS)


Bingo.parts = Parts(bot=_bot, analysis=_analysis, lessons=_lessons, is_stock=True)
