"""The parts of a game that has none of its own."""

from typing import TYPE_CHECKING

from kit.engine.game import Game
from kit.engine.parts import Analysis, Lessons, Parts, Strategy

if TYPE_CHECKING:
    from kit.odds.scorer import Scorer


def _bot() -> Strategy[Game]:
    from kit.strategy.steady import usual_bet, usual_choice, usual_gamble, usual_share

    return Strategy(
        guess_share=usual_share,
        bet=usual_bet,
        choose=usual_choice,
        gamble=usual_gamble,
        styles={},
        card=None,
    )


def _analysis() -> "Analysis[Game, Scorer[Game]]":
    from kit.games.any_game.coach import forecast
    from kit.games.any_game.experiments import BestSeat
    from kit.games.any_game.reasons import make_case
    from kit.odds.scorer import Scorer

    return Analysis(Scorer, forecast, make_case, [BestSeat])


def _lessons() -> Lessons:
    from kit.games.any_game.drills import DRILLS
    from kit.games.any_game.levels import LEVELS
    from kit.games.any_game.pooled import EVENTS
    from kit.games.any_game.teaching import BELIEFS, EXAMPLES, EXERCISES, SAMPLE
    from kit.tab.keeping import Tab

    return Lessons(LEVELS, DRILLS, EXAMPLES, SAMPLE, BELIEFS, EXERCISES, EVENTS, Tab())


PARTS = Parts(bot=_bot, analysis=_analysis, lessons=_lessons, is_stock=True)
