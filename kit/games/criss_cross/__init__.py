"""Criss Cross: its rules, and where its other parts are. Each loads when first wanted."""

from typing import TYPE_CHECKING

from kit.engine.parts import Coach, Lessons, Parts, Strategy
from kit.games.criss_cross.rules import CrissCross

if TYPE_CHECKING:
    from kit.course.labs.experiment import Experiment
    from kit.games.criss_cross.arrays import CrissCrossScorer

__all__ = ["CrissCross"]


def _bot() -> Strategy[CrissCross]:
    from kit.games.criss_cross.strategy import STYLES, guess_share
    from kit.games.criss_cross.thumbs import CARD

    return Strategy(guess_share=guess_share, styles=STYLES, card=CARD)


def _scorer() -> "type[CrissCrossScorer]":
    from kit.games.criss_cross.arrays import CrissCrossScorer

    return CrissCrossScorer


def _coach() -> "Coach[CrissCross, CrissCrossScorer]":
    from kit.games.criss_cross.coach import forecast
    from kit.games.criss_cross.reasons import make_case

    return Coach(forecast=forecast, make_case=make_case)


def _lessons() -> Lessons:
    from kit.games.criss_cross.drills import KINDS
    from kit.games.criss_cross.levels import LEVELS
    from kit.games.criss_cross.pooled import EVENTS
    from kit.games.criss_cross.teaching import BELIEFS, EXAMPLES, EXERCISES, SAMPLE

    return Lessons(
        levels=LEVELS,
        drills=KINDS,
        examples=EXAMPLES,
        sample=SAMPLE,
        beliefs=BELIEFS,
        exercises=EXERCISES,
        events=EVENTS,
    )


def _experiments() -> "list[type[Experiment[CrissCross]]]":
    from kit.games.criss_cross.experiments import DecidingCard, StartingHands, TwoArms

    return [TwoArms, StartingHands, DecidingCard]


CrissCross.parts = Parts(
    bot=_bot,
    scorer=_scorer,
    coach=_coach,
    lessons=_lessons,
    experiments=_experiments,
    is_stock=True,
)
