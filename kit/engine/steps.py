"""A step is data: what happened, which rule caused it, who may know it, and the table after it."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from kit import show
from kit.cards import Card, Slot, cards_html, labels
from kit.engine.decision import Decision
from kit.engine.rules import Rule
from kit.engine.table import Table, masked

if TYPE_CHECKING:
    from kit.engine.game import Game

Fact: TypeAlias = str | int | tuple[Slot, ...]

_BLANK = re.compile(r"\{(\w+)\}")
_ASIDE = re.compile(r"\[([^\[\]]*\{\w+\}[^\[\]]*)\]")


class Spotlight(NamedTuple):
    """What a step is about, for a picture to light up."""

    seats: tuple[int, ...] = ()
    cards: tuple[Card, ...] = ()
    lines: tuple[str, ...] = ()
    became: tuple[tuple[Card, Card], ...] = ()
    """Each wild card with the card that it stands for."""

    def knowing(self, seen: Collection[Card]) -> "Spotlight":
        return self._replace(
            cards=tuple(card for card in self.cards if card in seen),
            became=tuple(pair for pair in self.became if pair[0] in seen),
        )


@dataclass(frozen=True, repr=False)
class Step:
    game: "Game"
    rule: Rule
    template: str
    """The sentence, with {blanks} for facts. An [aside] is dropped if it names an unseen card."""
    facts: Mapping[str, Fact]
    table: Table
    spotlight: Spotlight = field(default_factory=Spotlight)
    actor: int | None = None
    action: str = ""
    """What `actor` was seen to choose."""
    seen: tuple[frozenset[Card], ...] = ()
    """By seat, the cards seen in private. Empty once the step has been filtered."""
    _filtered: dict[int | None, "Step"] = field(default_factory=dict, init=False, compare=False)

    def seen_by(self, seat: int | None) -> "Step":
        """The step as a seat knows it; for None, as a bystander does."""
        if not self.seen:
            return self
        if seat not in self._filtered:
            seen = self.table.face_up if seat is None else self.table.face_up | self.seen[seat]
            facts = {
                name: masked(fact, seen) if isinstance(fact, tuple) else fact
                for name, fact in self.facts.items()
            }
            table, spotlight = self.table.knowing(seen), self.spotlight.knowing(seen)
            self._filtered[seat] = Step(
                self.game,
                self.rule,
                self.template,
                facts,
                table,
                spotlight,
                self.actor,
                self.action,
            )
        return self._filtered[seat]

    @property
    def is_verdict(self) -> bool:
        """Whether this is a sentence of a verdict."""
        return "verdict" in self.facts

    @property
    def text(self) -> str:
        """What happened, in one sentence."""

        def aside(match: re.Match[str]) -> str:
            facts = (self.facts.get(name) for name in _BLANK.findall(match[1]))
            return "" if any(isinstance(f, tuple) and None in f for f in facts) else match[1]

        def blank(match: re.Match[str]) -> str:
            fact = self.facts.get(match[1], match[0])
            return labels(fact) if isinstance(fact, tuple) else str(fact)

        return _BLANK.sub(blank, _ASIDE.sub(aside, self.template))

    def __repr__(self) -> str:
        return f"{self.text} ({self.rule.label})"

    def _repr_html_(self) -> str:
        table = self.table
        rows = [
            (table.name(number), cards_html(seat.cards), seat.declared or seat.said, seat.chips)
            for number, seat in enumerate(table.seats)
        ]
        middle = ("The middle", cards_html(table.board), "", table.pot)
        return show.table(["", "Cards", "Said", "Chips"], [*rows, middle], repr(self))


@dataclass(frozen=True, repr=False)
class View:
    """All that one seat knows. Bots and the coach get this, never the play."""

    game: "Game"
    seat: int | None
    """None is the view of a teacher who sees every card."""
    steps: tuple[Step, ...]
    table: Table
    decision: Decision | None
    """The question in front of this seat, if it is their turn."""

    @property
    def now(self) -> Step:
        """The latest step, on a table that shows whose turn it is."""
        return replace(self.steps[-1], table=self.table)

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
        return "\n".join([self.steps[-1].text, *hands, *middle, f"Pot: {table.pot}"])

    def _repr_html_(self) -> str:
        return self.steps[-1]._repr_html_()
