"""Screw Your Neighbor: its rules, and where its other parts are. Each loads when first wanted."""

from typing import TYPE_CHECKING

from kit.games.screw_your_neighbor.rules import ScrewYourNeighbor
from kit.parts import Analysis, Lessons, Parts, Strategy

if TYPE_CHECKING:
    from kit.games.screw_your_neighbor.analysis import ScrewYourNeighborScorer

__all__ = ["ScrewYourNeighbor"]


def _bot() -> Strategy[ScrewYourNeighbor]:
    from kit.games.screw_your_neighbor.bot import CARD, STYLES, choose, gamble

    return Strategy(choose=choose, gamble=gamble, styles=STYLES, card=CARD)


def _analysis() -> "Analysis[ScrewYourNeighbor, ScrewYourNeighborScorer]":
    from kit.games.screw_your_neighbor.analysis import (
        KeepOrSwap,
        LeHer,
        NoLook,
        ScrewYourNeighborScorer,
        forecast,
        make_case,
    )

    return Analysis(ScrewYourNeighborScorer, forecast, make_case, [KeepOrSwap, NoLook, LeHer])


def _lessons() -> Lessons:
    from kit.games.screw_your_neighbor.lessons import (
        BELIEFS,
        DRILLS,
        EVENTS,
        EXAMPLES,
        EXERCISES,
        LEVELS,
        SAMPLE,
        ScrewYourNeighborTab,
    )

    return Lessons(
        LEVELS, DRILLS, EXAMPLES, SAMPLE, BELIEFS, EXERCISES, EVENTS, ScrewYourNeighborTab()
    )


ScrewYourNeighbor.parts = Parts(bot=_bot, analysis=_analysis, lessons=_lessons, is_stock=True)
