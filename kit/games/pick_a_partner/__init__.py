"""Pick a Partner: its rules, and where its other parts are. Each loads when first wanted."""

from typing import TYPE_CHECKING

from kit.engine.parts import Analysis, Lessons, Parts, Strategy
from kit.games.pick_a_partner.rules import PickAPartner

if TYPE_CHECKING:
    from kit.games.pick_a_partner.arrays import PickAPartnerScorer

__all__ = ["PickAPartner"]


def _bot() -> Strategy[PickAPartner]:
    from kit.games.pick_a_partner.strategy import STYLES, choose, guess_share
    from kit.games.pick_a_partner.thumbs import CARD

    return Strategy(guess_share=guess_share, choose=choose, styles=STYLES, card=CARD)


def _analysis() -> "Analysis[PickAPartner, PickAPartnerScorer]":
    from kit.games.pick_a_partner.arrays import PickAPartnerScorer
    from kit.games.pick_a_partner.coach import forecast
    from kit.games.pick_a_partner.experiments import WhichCard
    from kit.games.pick_a_partner.reasons import make_case

    return Analysis(PickAPartnerScorer, forecast, make_case, [WhichCard])


def _lessons() -> Lessons:
    from kit.games.pick_a_partner.drills import DRILLS
    from kit.games.pick_a_partner.levels import LEVELS
    from kit.games.pick_a_partner.pooled import EVENTS
    from kit.games.pick_a_partner.teaching import BELIEFS, EXAMPLES, EXERCISES, SAMPLE

    return Lessons(LEVELS, DRILLS, EXAMPLES, SAMPLE, BELIEFS, EXERCISES, EVENTS)


PickAPartner.parts = Parts(bot=_bot, analysis=_analysis, lessons=_lessons, is_stock=True)
