"""What a class counts in Screw Your Neighbor."""

from collections.abc import Sequence
from fractions import Fraction

from kit.cards import KING
from kit.course.pooling import Event
from kit.engine.steps import Step


def lead_meets_a_king(steps: Sequence[Step]) -> list[bool]:
    """Only the lead's neighbor is sure to hold the card that they were dealt.

    A king that is let go counts too, since the lead shows it at the end.
    """
    order, end = steps[0].table.order, steps[-1].table
    has_king = any(card.rank == KING for card in end.cards(order[0]))
    swaps = (arrow for arrow in end.arrows if arrow.seat == order[0] and len(order) > 2)
    return [arrow.kind == "blocked" or has_king for arrow in swaps]


EVENTS = (Event("The lead's swap meets a king", Fraction(4, 51), lead_meets_a_king),)
