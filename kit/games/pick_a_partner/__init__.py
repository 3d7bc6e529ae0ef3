"""Pick a Partner: its rules, and where its other parts are. Each loads when first wanted."""

from typing import TYPE_CHECKING

from kit.engine.parts import Coach, Lessons, Parts, Strategy
from kit.games.pick_a_partner.rules import PickAPartner

if TYPE_CHECKING:
    from kit.course.labs.experiment import Experiment
    from kit.games.pick_a_partner.arrays import PickAPartnerScorer

__all__ = ["PickAPartner"]


def _bot() -> Strategy[PickAPartner]:
    from kit.games.pick_a_partner.strategy import STYLES, choose, guess_share
    from kit.games.pick_a_partner.thumbs import CARD

    return Strategy(guess_share=guess_share, choose=choose, styles=STYLES, card=CARD)


def _scorer() -> "type[PickAPartnerScorer]":
    from kit.games.pick_a_partner.arrays import PickAPartnerScorer

    return PickAPartnerScorer


def _coach() -> "Coach[PickAPartner, PickAPartnerScorer]":
    from kit.games.pick_a_partner.coach import forecast
    from kit.games.pick_a_partner.reasons import make_case

    return Coach(forecast=forecast, make_case=make_case)


def _lessons() -> Lessons:
    from kit.games.pick_a_partner.drills import KINDS
    from kit.games.pick_a_partner.levels import LEVELS
    from kit.games.pick_a_partner.pooled import EVENTS
    from kit.games.pick_a_partner.teaching import BELIEFS, EXAMPLES, EXERCISES, SAMPLE

    return Lessons(
        levels=LEVELS,
        drills=KINDS,
        examples=EXAMPLES,
        sample=SAMPLE,
        beliefs=BELIEFS,
        exercises=EXERCISES,
        events=EVENTS,
    )


def _experiments() -> "list[type[Experiment[PickAPartner]]]":
    from kit.games.pick_a_partner.experiments import WhichCard

    return [WhichCard]


PickAPartner.parts = Parts(
    bot=_bot,
    scorer=_scorer,
    coach=_coach,
    lessons=_lessons,
    experiments=_experiments,
    is_stock=True,
)
