"""When friends' one device must go to a player who has nothing to choose.

It goes by what everybody knows, so that where the device goes gives no card away.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from kit import Play, Step, StepKind


class Handover(NamedTuple):
    """The device goes to this seat, at this step."""

    step: int
    seat: int


def handovers(play: Play, hand: range, people: Collection[int]) -> Iterator[Handover]:
    """In order. A player who has a real choice at that step gets the device for that instead."""
    choosing = {
        (play.moves[number].step, play.moves[number].seat) for number in play.moves_at(hand)
    }
    if play.decision:
        choosing.add((len(play.steps) - 1, play.decision.seat))
    for number in hand[1:]:
        before, step = play.steps[number - 1], play.steps[number]
        for seat in sorted(people):
            if (number, seat) not in choosing and _concerns(seat, before, step):
                yield Handover(number, seat)


def is_asked(step: Step, seat: int) -> bool:
    """Whether the table waits for a seat, which may or may not turn out to have a say."""
    return step.table.turn == seat and bool(step.seen[seat])


def _concerns(seat: int, before: Step, step: Step) -> bool:
    new_cards = step.seen[seat] - before.seen[seat] - step.table.face_up
    # Everybody sees what they were dealt when their turn comes.
    return is_asked(step, seat) or (bool(new_cards) and step.kind != StepKind.DEAL)
