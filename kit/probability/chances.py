"""The sums that several chapters use."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import comb

from kit.cards import DECK, Card
from kit.chart import Axes, Chart, Value


def none_among(drawn: int, wanted: int = 4, deck: int = 52) -> Fraction:
    """The chance that so many cards from a deck all miss the wanted ones."""
    return Fraction(comb(deck - wanted, drawn), comb(deck, drawn))


def at_least_one(drawn: int, wanted: int = 4, deck: int = 52) -> Fraction:
    return 1 - none_among(drawn, wanted, deck)


def cards_where(fits: Callable[[Card], object]) -> set[Card]:
    return set(filter(fits, DECK))


def bars(measure: str, figures: Mapping[str, Fraction | float], **axes: str) -> Chart:
    about = Axes(measure, "", tuple(figures), **axes)  # type: ignore[arg-type]
    return Chart(about, (tuple(Value(float(figure)) for figure in figures.values()),))
