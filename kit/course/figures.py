"""Pictures of reasoning, as data. `widgets.draw.figure` draws any of them."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from kit.cards import Card, Slot
from kit.chart import Chart


class CardRows(NamedTuple):
    """Some rows of cards, each under its name."""

    rows: Mapping[str, Sequence[Slot]]
    lit: Collection[Card] = ()
    wild: int | None = None
    across: int = 9
    """The most cards side by side."""


class WholeDeck(NamedTuple):
    """All 52 cards in a grid."""

    lit: Collection[Card]
    gone: Collection[Card] = ()


class Square(NamedTuple):
    """Nine places with lines through them. A tap on one flips its bit in the dial."""

    cards: Sequence[Slot]
    lit_lines: Sequence[Sequence[int]]
    dial: str


class Branch(NamedTuple):
    """One fork of a probability tree."""

    label: str
    chance: str
    then: Sequence["Branch"] = ()
    worth: str = ""
    """At a tip, what the whole path comes to."""
    lit: bool = False


class ProbabilityTree(NamedTuple):
    """A probability tree."""

    branches: Sequence[Branch]


class TwoWay(NamedTuple):
    """A two-way table of counts."""

    caption: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    """Each starts with its own heading."""
    lit: Collection[tuple[int, int]] = ()
    """By row and column, not counting the headings."""


class Histogram(NamedTuple):
    """A distribution, as bars along a scale."""

    along: str
    shares: Mapping[float, float]
    """The chance of each value."""
    span: tuple[float, float]
    """The ends of the scale, which stay put while a dial moves."""
    step: float = 1
    lit: Collection[float] = ()
    mean: float | None = None


Figure: TypeAlias = CardRows | WholeDeck | Square | ProbabilityTree | TwoWay | Histogram | Chart
