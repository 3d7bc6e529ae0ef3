"""Slot Machine: its rules, and where its other parts are. Each loads when first wanted."""

from typing import TYPE_CHECKING

from kit.engine.parts import Analysis, Lessons, Parts, Strategy
from kit.games.slot_machine.rules import SlotMachine

if TYPE_CHECKING:
    from kit.games.slot_machine.arrays import SlotMachineScorer

__all__ = ["SlotMachine"]


def _bot() -> Strategy[SlotMachine]:
    from kit.games.slot_machine.strategy import STYLES, guess_share
    from kit.games.slot_machine.thumbs import CARD

    return Strategy(guess_share=guess_share, styles=STYLES, card=CARD)


def _analysis() -> "Analysis[SlotMachine, SlotMachineScorer]":
    from kit.games.slot_machine.arrays import SlotMachineScorer
    from kit.games.slot_machine.coach import forecast
    from kit.games.slot_machine.experiments import BigHands, OrderOfRarity, WhatWins
    from kit.games.slot_machine.reasons import make_case

    return Analysis(SlotMachineScorer, forecast, make_case, [BigHands, WhatWins, OrderOfRarity])


def _lessons() -> Lessons:
    from kit.games.slot_machine.drills import DRILLS
    from kit.games.slot_machine.levels import LEVELS
    from kit.games.slot_machine.pooled import EVENTS
    from kit.games.slot_machine.teaching import BELIEFS, EXAMPLES, EXERCISES, SAMPLE

    return Lessons(LEVELS, DRILLS, EXAMPLES, SAMPLE, BELIEFS, EXERCISES, EVENTS)


SlotMachine.parts = Parts(bot=_bot, analysis=_analysis, lessons=_lessons, is_stock=True)
