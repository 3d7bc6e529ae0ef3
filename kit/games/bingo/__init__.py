"""Bingo: its rules, and where its other parts are. Each loads when first wanted."""

from typing import TYPE_CHECKING

from kit.engine.parts import Coach, Lessons, Parts, Strategy
from kit.games.bingo.rules import Bingo

if TYPE_CHECKING:
    from kit.course.labs.experiment import Experiment
    from kit.games.bingo.arrays import BingoScorer

__all__ = ["Bingo"]


def _bot() -> Strategy[Bingo]:
    from kit.games.bingo.strategy import STYLES, choose, guess_share
    from kit.games.bingo.thumbs import CARD

    return Strategy(guess_share=guess_share, choose=choose, styles=STYLES, card=CARD)


def _scorer() -> "type[BingoScorer]":
    from kit.games.bingo.arrays import BingoScorer

    return BingoScorer


def _coach() -> "Coach[Bingo, BingoScorer]":
    from kit.games.bingo.coach import forecast
    from kit.games.bingo.reasons import make_case

    return Coach(forecast=forecast, make_case=make_case)


def _lessons() -> Lessons:
    from kit.games.bingo.drills import KINDS
    from kit.games.bingo.levels import LEVELS
    from kit.games.bingo.pooled import EVENTS
    from kit.games.bingo.teaching import BELIEFS, EXAMPLES, EXERCISES, SAMPLE

    return Lessons(
        levels=LEVELS,
        drills=KINDS,
        examples=EXAMPLES,
        sample=SAMPLE,
        beliefs=BELIEFS,
        exercises=EXERCISES,
        events=EVENTS,
    )


def _experiments() -> "list[type[Experiment[Bingo]]]":
    from kit.games.bingo.experiments import GoingPig, RunningOut

    return [RunningOut, GoingPig]


Bingo.parts = Parts(
    bot=_bot,
    scorer=_scorer,
    coach=_coach,
    lessons=_lessons,
    experiments=_experiments,
    is_stock=True,
)
