"""A hand as a dealer remembers it: antes, a deal, a round of betting, and so on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from kit.cards import Card, known
from kit.engine.decision import Decision
from kit.engine.steps import Step, StepKind
from kit.engine.table import Table

Asked = Mapping[int, Sequence[Decision]]
"""By the number of a step, the decisions that led straight to it."""

BEAT_OF_CHOICE = {"bet": "bet", "declare": "declare", "show": "show", "partner": "partner"}
BEAT_OF_CHOICE |= {"swap": "swap", "block": "swap"}
BEAT_OF_STEP: dict[str, str] = {
    StepKind.BLIND: "ante",
    StepKind.POOL: "pool",
    StepKind.SHOWDOWN: "showdown",
}
ANNOUNCEMENTS = (StepKind.ASK, StepKind.OPENER)
"""Steps that announce what is coming, and so belong with it."""


class Beat(NamedTuple):
    """Steps in a row that a dealer thinks of as one thing."""

    name: str
    before: Step
    steps: tuple[Step, ...]
    opening: tuple[Decision, ...]
    """The decisions that it begins with: more than one if they are sealed."""

    @property
    def after(self) -> Step:
        return self.steps[-1]

    @property
    def changes(self) -> dict[str, tuple[Card, ...]]:
        return changes(self.before.table, self.after.table)


def changes(before: Table, after: Table) -> dict[str, tuple[Card, ...]]:
    """What has been done with cards between two tables, and with which."""
    old, turned = set(before.slots), after.face_up - before.face_up
    held = known(card for seat in after.seats for card in seat.cards)
    laid = tuple(card for card in known(after.board) if card not in old)
    gone = known(card for seat in after.seats for card in seat.discards)
    found = {
        "deal": tuple(card for card in held if card not in old),
        "lay" if len(after.board) > len(before.board) else "replace": laid,
        "turn": tuple(card for card in known(before.board) if card in turned),
        "discard": tuple(c for c in gone if not any(c in seat.discards for seat in before.seats)),
        "expose": tuple(card for card in held if card in old and card in turned),
    }
    return {name: cards for name, cards in found.items() if cards}


def beats(empty: Step, steps: Sequence[Step], asked: Asked) -> list[Beat]:
    """Group a hand's steps, going by their kinds, their decisions and what moves on the table."""
    found: list[Beat] = []
    announced: tuple[Step, ...] = ()
    for step, decisions in _one_thing_each(empty, steps, asked):
        last = found[-1] if found else Beat("", empty, (empty,), ())
        if step.kind in ANNOUNCEMENTS and not decisions:
            announced += (step,)
            continue
        name = _name(last, step, decisions)
        if name not in ("", last.name):
            found.append(Beat(name, last.after, (*announced, step), decisions))
        elif found:
            found[-1] = last._replace(steps=(*last.steps, *announced, step))
        announced = ()
    return found


def _one_thing_each(
    empty: Step, steps: Sequence[Step], asked: Asked
) -> Iterator[tuple[Step, tuple[Decision, ...]]]:
    """A step that deals the hands and lays the middle too is taken as two."""
    for number, (before, step) in enumerate(zip([empty, *steps], steps, strict=False)):
        if number not in asked and {"deal", "lay"} <= set(changes(before.table, step.table)):
            yield replace(step, table=step.table._replace(board=before.table.board)), ()
        yield step, tuple(asked.get(number, ()))


def _name(last: Beat, step: Step, decisions: Sequence[Decision]) -> str:
    """What a step is part of, or '' if it only adds to what went before."""
    before, after = last.after.table, step.table
    if decisions:
        first = decisions[0]
        if first.kind == "swap" and first.seat == after.dealer and step.game.layout.pile:
            return "draw"
        return BEAT_OF_CHOICE.get(first.kind, "pool" if last.name == "pool" else "choose")
    if step.kind in BEAT_OF_STEP:
        return BEAT_OF_STEP[step.kind]
    if all(after.seats[seat].chips < before.seats[seat].chips for seat in after.live):
        return "ante"
    return next(iter(changes(before, after)), "")
