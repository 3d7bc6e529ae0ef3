"""What one seat knows."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any, overload
from weakref import WeakKeyDictionary

from kit.cards import Card, labels
from kit.engine.decision import Decision
from kit.engine.steps import Step, action_counts
from kit.engine.table import Table

if TYPE_CHECKING:
    from kit.engine.game import Game


# Views


class LazySteps:
    """The first `count` of some steps, which are filtered for the seat only if somebody asks."""

    def __init__(
        self, count: int, recall: Callable[[], Sequence[Step]], seat: int | None = None
    ) -> None:
        self.count, self.seat, _SOURCES[self] = count, seat, recall

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return tuple(self.latest_first())[::-1]

    def latest_first(self) -> Iterator[Step]:
        return self.at(reversed(range(self.count)))

    def at(self, places: Iterable[int]) -> Iterator[Step]:
        steps = map(_SOURCES[self]().__getitem__, places)
        return steps if self.seat is None else (step.seen_by(self.seat) for step in steps)

    @cached_property
    def action_counts(self) -> dict[int, Counter[str]]:
        """Everybody saw these, so they need no filtering."""
        return action_counts(_SOURCES[self]()[: self.count])

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, LazySteps) and self.steps == other.steps)

    def __hash__(self) -> int:
        return id(self)

    def __getstate__(self) -> dict[str, Any]:
        return {"count": self.count, "steps": self.steps}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.count, self.seat, _SOURCES[self] = state["count"], None, lambda: state["steps"]


# The way to those steps is kept outside the view, so that no unseen card hangs from it.
_SOURCES: WeakKeyDictionary[LazySteps, Callable[[], Sequence[Step]]] = WeakKeyDictionary()


class History(Sequence[Step]):
    """An evening's steps, read like a tuple. The last costs the same in any hand."""

    def __init__(self, earlier: LazySteps, this_hand: tuple[Step, ...]) -> None:
        self.earlier, self.this_hand = earlier, this_hand

    def __len__(self) -> int:
        return self.earlier.count + len(self.this_hand)

    @overload
    def __getitem__(self, at: int) -> Step: ...
    @overload
    def __getitem__(self, at: slice) -> tuple[Step, ...]: ...
    def __getitem__(self, at: int | slice) -> Step | tuple[Step, ...]:
        if isinstance(at, slice):
            return tuple(self[place] for place in range(len(self))[at])
        place, start = range(len(self))[at], self.earlier.count
        return next(self.earlier.at([place])) if place < start else self.this_hand[place - start]

    def __iter__(self) -> Iterator[Step]:
        return chain(self.earlier.steps, self.this_hand)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, History | tuple) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __add__(self, later: Iterable[Step]) -> tuple[Step, ...]:
        return (*self, *later)

    def __radd__(self, earlier: Iterable[Step]) -> tuple[Step, ...]:
        return (*earlier, *self)

    def __repr__(self) -> str:
        return repr(tuple(self))


@dataclass(frozen=True, repr=False)
class View:
    """All that one seat knows. Bots and the coach get this, never the play.

    >>> view = kit.IronCross().start(players=3, seed=7).view(0)
    >>> view.cards, view.table.seats[1].cards
    ((Kc, 9d, 6s, 8h), (None, None, None, None))
    """

    game: "Game"
    seat: int | None
    """None is the view of a teacher who sees every card."""
    so_far: LazySteps
    """This hand's steps."""
    table: Table
    decision: Decision | None
    """The question in front of this seat, if it is their turn."""
    earlier: LazySteps = field(default_factory=lambda: LazySteps(0, tuple))
    """The steps before this hand."""

    @property
    def this_hand(self) -> tuple[Step, ...]:
        return self.so_far.steps

    @property
    def steps(self) -> History:
        """All that has happened this evening."""
        return History(self.earlier, self.this_hand)

    @property
    def now(self) -> Step:
        """The latest step, on a table that shows whose turn it is."""
        return replace(self.this_hand[-1], table=self.table)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The seat's own cards."""
        return () if self.seat is None else self.table.cards(self.seat)

    @property
    def board(self) -> tuple[Card, ...]:
        """The middle cards that lie face up."""
        return self.table.showing(self.table.board)

    def __repr__(self) -> str:
        table = self.table
        hands = (f"{table.name(s)}: {labels(table.seats[s].cards)}" for s in table.order)
        middle = [f"Middle: {labels(table.board)}"] if table.board else []
        return "\n".join([self.now.text, *hands, *middle, f"Pot: {table.pot}"])

    def _repr_html_(self) -> str:
        return self.now._repr_html_()
