"""What a class's tables can count together: events that everybody saw, with their chances."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from math import comb
from typing import NamedTuple

from kit.cards import Card
from kit.course.examples import lessons_of
from kit.engine.game import Game
from kit.engine.play import Play
from kit.engine.steps import Step


class Event(NamedTuple):
    """Something that may happen in a hand, with its true chance."""

    words: str
    chance: Fraction
    observe: Callable[[Sequence[Step]], Iterable[bool]]
    """Given a hand as a bystander saw it: whether it happened, each time that it could have."""


def events(game: Game | type[Game]) -> Sequence[Event]:
    return tuple(lessons_of(game() if isinstance(game, type) else game).events)


def observed(play: Play, steps: int | None = None) -> Iterator[tuple[int, bool]]:
    """Each event's place among the game's, and whether it happened: in all steps, or so many."""
    for _, hand in groupby(play.steps[:steps], lambda step: step.table.hand_number):
        seen = [step.seen_by(None) for step in hand]
        for number, event in enumerate(events(play.game)):
            yield from ((number, happened) for happened in event.observe(seen))


def first_turned(
    count: int, has: Callable[[Sequence[Card]], bool]
) -> Callable[[Sequence[Step]], list[bool]]:
    """Looks at the middle when it first has so many cards face up, if it ever does."""

    def observe(steps: Sequence[Step]) -> list[bool]:
        boards = (step.table.showing(step.table.board) for step in steps)
        board = next((cards for cards in boards if len(cards) == count), None)
        return [has(board)] if board else []

    return observe


def first_shown(has: Callable[[Card], bool]) -> Callable[[Sequence[Step]], list[bool]]:
    """Looks at each player's first face-up card."""

    def observe(steps: Sequence[Step]) -> list[bool]:
        shown = (
            [card for seat in step.table.order for card in step.table.cards(seat)] for step in steps
        )
        return [has(card) for card in next(filter(None, shown), [])]

    return observe


def a_pair_among(count: int, where: str) -> Event:
    chance = 1 - Fraction(comb(13, count) * 4**count, comb(52, count))
    pairs = first_turned(count, lambda cards: len({card.rank for card in cards}) < count)
    return Event(f"Two of one rank in {where}", chance, pairs)
