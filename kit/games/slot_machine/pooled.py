"""What a class counts in Slot Machine."""

from fractions import Fraction
from math import comb

from kit.cards import RANKS
from kit.course.pooling import Event, first_turned


def a_seven_among(count: int, where: str) -> Event:
    has_one = first_turned(count, lambda cards: any(RANKS[card.rank] == "7" for card in cards))
    return Event(f"A seven in {where}", 1 - Fraction(comb(48, count), comb(52, count)), has_one)


EVENTS = a_seven_among(3, "the left column"), a_seven_among(9, "the whole square")
