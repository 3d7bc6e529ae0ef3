"""The parts of a game that has none of its own."""

from typing import TYPE_CHECKING

from kit.engine.game import Game
from kit.parts import Analysis, Lessons, Parts, Strategy

if TYPE_CHECKING:
    from kit.odds.scorer import Scorer


def _bot() -> Strategy[Game]:
    from kit.coach.strategy import usual_bet, usual_choice, usual_gamble, usual_share

    return Strategy(
        guess_share=usual_share,
        bet=usual_bet,
        choose=usual_choice,
        gamble=usual_gamble,
        styles={},
        card=None,
    )


def _analysis() -> "Analysis[Game, Scorer[Game]]":
    from kit.games.any_game.analysis import BestSeat, forecast, make_case
    from kit.odds.scorer import Scorer

    return Analysis(Scorer, forecast, make_case, [BestSeat])


def _lessons() -> Lessons:
    from kit.games.any_game.lessons import (
        BELIEFS,
        DRILLS,
        EVENTS,
        EXAMPLES,
        EXERCISES,
        LEVELS,
        SAMPLE,
    )
    from kit.teaching.prompts import Tab

    return Lessons(LEVELS, DRILLS, EXAMPLES, SAMPLE, BELIEFS, EXERCISES, EVENTS, Tab())


PARTS = Parts(bot=_bot, analysis=_analysis, lessons=_lessons, is_stock=True)
