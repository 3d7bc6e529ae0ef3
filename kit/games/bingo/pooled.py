"""What a class counts in Bingo."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb

from kit.course.pooling import Event
from kit.engine.steps import Step, StepKind


def hit_by_the_first_call(steps: Sequence[Step]) -> list[bool]:
    first = next(step for step in steps if step.kind == StepKind.DEAD)
    *_, table = (step.table for step in steps if step.table.board == first.table.board)
    return [bool(table.seats[seat].discards) for seat in table.order]


EVENTS = (
    Event(
        "The first rank hits a hand", 1 - Fraction(comb(48, 5), comb(51, 5)), hit_by_the_first_call
    ),
)
