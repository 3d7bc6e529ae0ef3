"""Coding exercises. Each is a generator, named as the learner's function is, of right answers."""

from collections.abc import Iterator
from typing import Any

from kit.cards import DECK, Card, read_cards, shuffled
from kit.hands import best_hand

Cases = Iterator[tuple[tuple[Any, ...], object]]
"""Arguments, each with the answer that the engine gives."""


def deals(*sizes: int) -> Iterator[tuple[list[Card], ...]]:
    for seed in range(60):
        deck = iter(shuffled(DECK, seed, 0))
        yield tuple([next(deck) for _ in range(size)] for size in sizes)


def _is(category: str) -> Cases:
    rare = ["Ad Jd 9d 6d 3d", "Tc 9d 8s 7h 6c", "Ah 2c 3d 4s 5h", "Qh Kc Ad 2s 3h"]
    rare += ["As Kd Qh Jc Ts", "9h 8h 7h 6h 5h", "9h 9c 7h 6h 5h"]
    for cards in [*(list(read_cards(text)) for text in rare), *(deal[0] for deal in deals(5))]:
        yield (cards,), best_hand(cards).category in (category, "straight flush")


def is_flush() -> Cases:
    return _is("flush")


def is_straight() -> Cases:
    return _is("straight")


BASIC_EXERCISES = (is_flush, is_straight)
