"""Sizing up a hand at a glance."""

from collections.abc import Sequence
from math import exp

from kit.cards import ACE, Card
from kit.hands import CATEGORIES
from kit.strategy.turn import Turn


def hand_score(value: int) -> float:
    """A hand's category as a number, from 0 for high card; a high pair is nearly 2."""
    floor = 0
    for number, ceiling in enumerate(map(int, CATEGORIES.values())):
        if value <= ceiling:
            return number + (value - floor - 1) / (ceiling - floor)
        floor = ceiling
    return len(CATEGORIES)


def short_hand_score(cards: Sequence[Card]) -> float:
    """A level for fewer than five cards, from their pairs and their height."""
    ranks = [card.rank for card in cards]
    return len(ranks) - len(set(ranks)) + max(ranks, default=ACE) / 13


def logistic(lead: float, spread: float) -> float:
    """The chance that a lead holds up: a half at no lead, and about 3 in 4 at one spread."""
    return 1 / (1 + exp(-lead / spread))


def chance_to_beat_all(turn: Turn, lead: float, spread: float = 1) -> float:
    """The chance that a lead over a typical hand holds up against every rival."""
    chance = logistic(lead, spread)
    # Beating one rival is a sign of a good hand, so each further one counts for less.
    return chance / (chance + (1 - chance) * float(len(turn.rivals) ** 1.3))
