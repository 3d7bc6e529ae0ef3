"""Slot Machine: its rules, and where its other parts are. Each loads when first wanted."""

from typing import TYPE_CHECKING

from kit.games.slot_machine.rules import SlotMachine
from kit.parts import Analysis, Lessons, Parts, Strategy

if TYPE_CHECKING:
    from kit.games.slot_machine.analysis import SlotMachineScorer

__all__ = ["SlotMachine"]


def _bot() -> Strategy[SlotMachine]:
    from kit.games.slot_machine.bot import CARD, STYLES, guess_share

    return Strategy(guess_share=guess_share, styles=STYLES, card=CARD)


def _analysis() -> "Analysis[SlotMachine, SlotMachineScorer]":
    from kit.games.slot_machine.analysis import (
        BigHands,
        OrderOfRarity,
        SlotMachineScorer,
        WhatWins,
        forecast,
        make_case,
    )

    return Analysis(SlotMachineScorer, forecast, make_case, [BigHands, WhatWins, OrderOfRarity])


def _lessons() -> Lessons:
    from kit.games.slot_machine.lessons import (
        BELIEFS,
        DRILLS,
        EVENTS,
        EXAMPLES,
        EXERCISES,
        LEVELS,
        SAMPLE,
    )

    return Lessons(LEVELS, DRILLS, EXAMPLES, SAMPLE, BELIEFS, EXERCISES, EVENTS)


SlotMachine.parts = Parts(bot=_bot, analysis=_analysis, lessons=_lessons, is_stock=True)
