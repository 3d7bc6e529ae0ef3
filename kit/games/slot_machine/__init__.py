"""Slot Machine: its rules, and where its other parts are. Each loads when first wanted."""

from typing import TYPE_CHECKING

from kit.engine.parts import Coach, Lessons, Parts, Strategy
from kit.games.slot_machine.rules import SlotMachine

if TYPE_CHECKING:
    from kit.course.labs.experiment import Experiment
    from kit.games.slot_machine.arrays import SlotMachineScorer

__all__ = ["SlotMachine"]


def _bot() -> Strategy[SlotMachine]:
    from kit.games.slot_machine.strategy import STYLES, guess_share
    from kit.games.slot_machine.thumbs import CARD

    return Strategy(guess_share=guess_share, styles=STYLES, card=CARD)


def _scorer() -> "type[SlotMachineScorer]":
    from kit.games.slot_machine.arrays import SlotMachineScorer

    return SlotMachineScorer


def _coach() -> "Coach[SlotMachine, SlotMachineScorer]":
    from kit.games.slot_machine.coach import forecast
    from kit.games.slot_machine.reasons import make_case

    return Coach(forecast=forecast, make_case=make_case)


def _lessons() -> Lessons:
    from kit.games.slot_machine.drills import KINDS
    from kit.games.slot_machine.levels import LEVELS
    from kit.games.slot_machine.pooled import EVENTS
    from kit.games.slot_machine.teaching import BELIEFS, EXAMPLES, EXERCISES, SAMPLE

    return Lessons(
        levels=LEVELS,
        drills=KINDS,
        examples=EXAMPLES,
        sample=SAMPLE,
        beliefs=BELIEFS,
        exercises=EXERCISES,
        events=EVENTS,
    )


def _experiments() -> "list[type[Experiment[SlotMachine]]]":
    from kit.games.slot_machine.experiments import BigHands, OrderOfRarity, WhatWins

    return [BigHands, WhatWins, OrderOfRarity]


SlotMachine.parts = Parts(
    bot=_bot,
    scorer=_scorer,
    coach=_coach,
    lessons=_lessons,
    experiments=_experiments,
    is_stock=True,
)
