"""What a game tells the drawing, so that the drawing never asks which game it is."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from kit.cards import Card
from kit.words import signed

# What a game tells the drawing


@dataclass(frozen=True)
class Layout:
    """Where the middle cards lie, and the named lines through them.

    >>> kit.Layout(". 0 . / 1 2 3", lines={"row": (1, 2, 3)}).places
    ((0, 1), (1, 0), (1, 1), (1, 2))
    """

    grid: str = ""
    """Rows split by '/'. A number is a card, in dealing order from 0, and '.' is a space."""
    lines: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    line_style: Literal["outline", "payline"] = "outline"
    pile: bool = False
    """Whether an empty place is the deck itself."""
    passes_left: bool = False
    """Whether cards pass to the player on the left, who is then drawn on the left."""

    @cached_property
    def places(self) -> tuple[tuple[int, int], ...]:
        """The row and column of each middle card."""
        spots = {
            int(mark): (row, column)
            for row, marks in enumerate(self.grid.split("/"))
            for column, mark in enumerate(marks.split())
            if mark != "."
        }
        return tuple(spots[number] for number in sorted(spots))


@dataclass(frozen=True)
class Notes:
    """What a friend would point out on a table. Made from a seat's view, so it can't leak."""

    tags: Mapping[Card, str] = field(default_factory=dict)
    """A word on a card."""
    captions: Mapping[int, str] = field(default_factory=dict)
    """A few words under a seat."""
    spans: Mapping[int, tuple[int, int]] | None = None
    """Each seat's low and high, for a number line."""
    dead_ranks: tuple[int, ...] | None = None
    middle: str = ""
    """A few words about the middle of the table."""
    values: Mapping[Card, int] = field(default_factory=dict)
    """What each card counts. Unlike a tag, that is something for a learner to work out."""

    def on(self, card: Card) -> str:
        return signed(self.values[card]) if card in self.values else self.tags.get(card, "")
