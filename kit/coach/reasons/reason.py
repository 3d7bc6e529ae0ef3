"""What the coach's words are made of."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from kit.cards import Card
from kit.engine.steps import Spotlight


class Reason(NamedTuple):
    """A sentence or two of advice, with what to light on the table beside them."""

    topic: str
    """'look', 'cards', 'others' or 'sum'."""
    text: str
    light: Spotlight = Spotlight()
    facts: Mapping[str, object] = {}
    """The computed things that the text cites."""

    def then(self, *more: "Reason | None") -> "Reason":
        """This, followed by whichever of the others have anything to say."""
        parts = [self, *filter(None, more)]
        lit = Spotlight.joining(part.light for part in parts)
        return Reason(
            self.topic,
            " ".join(part.text for part in parts if part.text),
            Spotlight._make(tuple(dict.fromkeys(things)) for things in lit),
            {name: fact for part in parts for name, fact in part.facts.items()},
        )


def lighting(cards: Iterable[Card] = (), lines: Iterable[str] = ()) -> Reason:
    """More to light up, with nothing more to say."""
    return Reason("", "", Spotlight(cards=tuple(cards), lines=tuple(lines)))


class Case(NamedTuple):
    """All that a game has to say for the best choice."""

    because: Sequence[str]
    """The main reason, to follow the choice and a colon; then shorter ways to put it."""
    look: Reason
    cards: Reason
    others: Reason
    sum: Reason


class Holding(NamedTuple):
    """What a game says about a seat's cards. None of it depends on the advice."""

    name: str
    """A singular subject: 'your pair of nines'."""
    look: Reason
    cards: Reason
    showing: Reason | None = None
    """What the face-up cards say about the others."""
    strength: str = ""
    """An aside on what is good about it now: 'which looks the lowest'."""
    hope: str = ""
    """An aside on what it may become: 'with 11 cards to improve it'."""
    weakness: str = ""
    """An aside against it: 'which everybody shares'."""
    splits: bool = False
    """Whether a win is often only a part of the pot."""
    sure: float = 0.0
    """The part of the pot that no unseen card can take away."""
    may_change: bool = False

    def saying(self, aside: str, endings: Sequence[str]) -> list[str]:
        """Each ending after the name and the aside; then without the aside, to save room."""
        subjects = [f"{self.name}, {aside},", self.name] if aside else [self.name]
        return [f"{subject} {ending}" for subject in subjects for ending in endings]
