"""Iron Cross: its rules, and where its other parts are. Each loads when first wanted."""

from typing import TYPE_CHECKING

from kit.engine.parts import Coach, Lessons, Parts, Strategy
from kit.games.iron_cross.rules import IronCross

if TYPE_CHECKING:
    from kit.course.labs.experiment import Experiment
    from kit.games.iron_cross.arrays import IronCrossScorer

__all__ = ["IronCross"]


def _bot() -> Strategy[IronCross]:
    from kit.games.iron_cross.strategy import STYLES, choose, gamble
    from kit.games.iron_cross.thumbs import CARD

    return Strategy(choose=choose, gamble=gamble, styles=STYLES, card=CARD)


def _scorer() -> "type[IronCrossScorer]":
    from kit.games.iron_cross.arrays import IronCrossScorer

    return IronCrossScorer


def _coach() -> "Coach[IronCross, IronCrossScorer]":
    from kit.games.iron_cross.coach import forecast
    from kit.games.iron_cross.reasons import make_case

    return Coach(forecast=forecast, make_case=make_case)


def _lessons() -> Lessons:
    from kit.games.iron_cross.drills import KINDS
    from kit.games.iron_cross.levels import LEVELS
    from kit.games.iron_cross.pooled import EVENTS
    from kit.games.iron_cross.tab import IronCrossTab
    from kit.games.iron_cross.teaching import BELIEFS, EXAMPLES, EXERCISES, SAMPLE

    return Lessons(
        levels=LEVELS,
        drills=KINDS,
        examples=EXAMPLES,
        sample=SAMPLE,
        beliefs=BELIEFS,
        exercises=EXERCISES,
        events=EVENTS,
        tab=IronCrossTab(),
    )


def _experiments() -> "list[type[Experiment[IronCross]]]":
    from kit.games.iron_cross.experiments import BeatTheBoard, BestDeclaration, GrowingPot

    return [BeatTheBoard, BestDeclaration, GrowingPot]


IronCross.parts = Parts(
    bot=_bot,
    scorer=_scorer,
    coach=_coach,
    lessons=_lessons,
    experiments=_experiments,
    is_stock=True,
)
