"""Screw Your Neighbor: its rules, and where its other parts are. Each loads when first wanted."""

from typing import TYPE_CHECKING

from kit.engine.parts import Analysis, Lessons, Parts, Strategy
from kit.games.screw_your_neighbor.rules import ScrewYourNeighbor

if TYPE_CHECKING:
    from kit.games.screw_your_neighbor.arrays import ScrewYourNeighborScorer

__all__ = ["ScrewYourNeighbor"]


def _bot() -> Strategy[ScrewYourNeighbor]:
    from kit.games.screw_your_neighbor.strategy import STYLES, choose, gamble
    from kit.games.screw_your_neighbor.thumbs import CARD

    return Strategy(choose=choose, gamble=gamble, styles=STYLES, card=CARD)


def _analysis() -> "Analysis[ScrewYourNeighbor, ScrewYourNeighborScorer]":
    from kit.games.screw_your_neighbor.arrays import ScrewYourNeighborScorer
    from kit.games.screw_your_neighbor.coach import forecast
    from kit.games.screw_your_neighbor.experiments import KeepOrSwap, LeHer, NoLook
    from kit.games.screw_your_neighbor.reasons import make_case

    return Analysis(ScrewYourNeighborScorer, forecast, make_case, [KeepOrSwap, NoLook, LeHer])


def _lessons() -> Lessons:
    from kit.games.screw_your_neighbor.drills import DRILLS
    from kit.games.screw_your_neighbor.levels import LEVELS
    from kit.games.screw_your_neighbor.pooled import EVENTS
    from kit.games.screw_your_neighbor.tab import ScrewYourNeighborTab
    from kit.games.screw_your_neighbor.teaching import BELIEFS, EXAMPLES, EXERCISES, SAMPLE

    return Lessons(
        LEVELS, DRILLS, EXAMPLES, SAMPLE, BELIEFS, EXERCISES, EVENTS, ScrewYourNeighborTab()
    )


ScrewYourNeighbor.parts = Parts(bot=_bot, analysis=_analysis, lessons=_lessons, is_stock=True)
