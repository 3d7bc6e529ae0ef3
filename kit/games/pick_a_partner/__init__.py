"""Pick a Partner: its rules, and where its other parts are. Each loads when first wanted."""

from typing import TYPE_CHECKING

from kit.games.pick_a_partner.rules import PickAPartner
from kit.parts import Analysis, Lessons, Parts, Strategy

if TYPE_CHECKING:
    from kit.games.pick_a_partner.analysis import PickAPartnerScorer

__all__ = ["PickAPartner"]


def _bot() -> Strategy[PickAPartner]:
    from kit.games.pick_a_partner.bot import CARD, STYLES, choose, guess_share

    return Strategy(guess_share=guess_share, choose=choose, styles=STYLES, card=CARD)


def _analysis() -> "Analysis[PickAPartner, PickAPartnerScorer]":
    from kit.games.pick_a_partner.analysis import PickAPartnerScorer, WhichCard, forecast, make_case

    return Analysis(PickAPartnerScorer, forecast, make_case, [WhichCard])


def _lessons() -> Lessons:
    from kit.games.pick_a_partner.lessons import (
        BELIEFS,
        DRILLS,
        EVENTS,
        EXAMPLES,
        EXERCISES,
        LEVELS,
        SAMPLE,
    )

    return Lessons(LEVELS, DRILLS, EXAMPLES, SAMPLE, BELIEFS, EXERCISES, EVENTS)


PickAPartner.parts = Parts(bot=_bot, analysis=_analysis, lessons=_lessons, is_stock=True)
