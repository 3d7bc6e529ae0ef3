"""What a class counts in Screw Your Neighbor."""

from collections.abc import Sequence
from fractions import Fraction

from kit.course.pooling import Event
from kit.engine.steps import Step


def lead_is_blocked(steps: Sequence[Step]) -> list[bool]:
    """Only the lead's neighbor is sure to hold the card that they were dealt."""
    order, arrows = steps[0].table.order, steps[-1].table.arrows
    return [it.kind == "blocked" for it in arrows if it.seat == order[0] and len(order) > 2]


EVENTS = (Event("A king blocks the lead's swap", Fraction(4, 51), lead_is_blocked),)
