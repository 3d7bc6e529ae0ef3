"""A step is data: what happened, which rule caused it, who may know it, and the table after it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from kit.cards import Card, cards_html
from kit.engine.rules import Rule
from kit.engine.table import Table, masked
from kit.engine.wording import Fact, fill
from kit.show import html_table

if TYPE_CHECKING:
    from kit.engine.game import Game


# Steps


class StepKind(StrEnum):
    """What happened in a step, for code to go by. A game of your own may use other words too.

    >>> kit.IronCross().start(seed=1).steps[1].kind is kit.StepKind.DEAL
    True
    >>> kit.StepKind.DEAL == "deal"
    True
    """

    NOTE = "note"
    # Between hands
    BEGIN = "begin"
    SHUFFLE = "shuffle"
    OUT = "out"
    END = "end"
    REPLAY = "replay"
    # Chips
    ANTE = "ante"
    BLIND = "blind"
    CARRY = "carry"
    OPENER = "opener"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"
    FOLD = "fold"
    RETURN = "return"
    POT = "pot"
    # Cards
    DEAL = "deal"
    LAY = "lay"
    TURN = "turn"
    WILD = "wild"
    DEAD = "dead"
    REPEAT = "repeat"
    GAP = "gap"
    DISCARD = "discard"
    POOL = "pool"
    LOOK = "look"
    NO_LOOK = "no look"
    # Other choices
    ASK = "ask"
    DECLARE = "declare"
    REVEAL = "reveal"
    PICK = "pick"
    KEEP = "keep"
    SWAP = "swap"
    BLOCK = "block"
    # The showdown and its verdict
    SHOWDOWN = "showdown"
    CLAIM = "claim"
    LOW = "low"
    LOWEST = "lowest"
    EDGE = "edge"
    TIE = "tie"
    BINGO = "bingo"
    BOARD_WINS = "board wins"
    PIG_FAILS = "pig fails"
    UNCLAIMED = "unclaimed"
    UNSHARED = "unshared"
    EXCUSED = "excused"
    ODD_CHIP = "odd chip"
    WIN = "win"
    PAY = "pay"
    PLAY_ON = "play on"

    def __repr__(self) -> str:
        return repr(self.value)


_STEP_KINDS: dict[str, StepKind] = {kind.value: kind for kind in StepKind}


def read_kind(kind: str) -> StepKind | str:
    """The `StepKind` that a word stands for, or else the word."""
    return _STEP_KINDS.get(kind, kind)


class Spotlight(NamedTuple):
    """What a step is about, for a picture to light up."""

    seats: tuple[int, ...] = ()
    cards: tuple[Card, ...] = ()
    lines: tuple[str, ...] = ()
    became: tuple[tuple[Card, Card], ...] = ()
    """Each wild card with the card that it stands for."""

    @classmethod
    def joining(cls, lights: Iterable["Spotlight"]) -> "Spotlight":
        return cls(*(sum(parts, ()) for parts in zip(*lights, strict=True)))

    def knowing(self, seen: Collection[Card]) -> "Spotlight":
        return self._replace(
            cards=tuple(card for card in self.cards if card in seen),
            became=tuple(pair for pair in self.became if pair[0] in seen),
        )


@dataclass(frozen=True, repr=False)
class Step:
    """One thing that happened in a play: its sentence, the rule behind it, and the table after it.

    >>> step = kit.IronCross().start(seed=7).steps[-1]
    >>> step.kind, step.facts, step.text
    ('lay', {'up': (4c, 5d)}, 'Five cards make the cross, with 4♣ 5♦ face up.')
    """

    game: "Game"
    rule: Rule
    template: str
    """The sentence, with the blanks that `fill` describes."""
    facts: Mapping[str, Fact]
    """The step's fields, which fill those blanks. A tuple is some cards."""
    table: Table
    spotlight: Spotlight = field(default_factory=Spotlight)
    actor: int | None = None
    action: str = ""
    """What `actor` was seen to choose."""
    seen: tuple[frozenset[Card], ...] = ()
    """By seat, the cards seen in private. Empty once the step has been filtered."""
    kind: StepKind | str = StepKind.NOTE
    is_verdict: bool = False
    _filtered: dict[int | None, "Step"] = field(default_factory=dict, init=False, compare=False)

    def but(self, **changes: object) -> "Step":
        """As `dataclasses.replace`, in a fifth of the time."""
        other = object.__new__(Step)
        vars(other).update(vars(self), _filtered={}, **changes)
        return other

    def cards_seen_by(self, seat: int | None) -> frozenset[Card]:
        return self.table.face_up if seat is None else self.table.face_up | self.seen[seat]

    def seen_by(self, seat: int | None) -> "Step":
        """The step as a seat knows it; for None, as a bystander does."""
        if not self.seen:
            return self
        if seat not in self._filtered:
            seen = self.cards_seen_by(seat)
            facts = {
                name: masked(fact, seen) if isinstance(fact, tuple) else fact
                for name, fact in self.facts.items()
            }
            table, light = self.table.knowing(seen), self.spotlight.knowing(seen)
            self._filtered[seat] = self.but(facts=facts, table=table, spotlight=light, seen=())
        return self._filtered[seat]

    @property
    def text(self) -> str:
        """What happened, in one sentence."""
        return fill(self.template, self.facts, self.game)

    @property
    def brief(self) -> str:
        """The sentence without the cards or the sum behind a hand."""
        return fill(self.template, {**self.facts, "detail": ""}, self.game)

    def __repr__(self) -> str:
        return f"{self.text} ({self.rule.label})"

    def _repr_html_(self) -> str:
        table = self.table
        rows = [
            (table.name(number), cards_html(seat.cards), seat.declared or seat.said, seat.chips)
            for number, seat in enumerate(table.seats)
        ]
        middle = ("The middle", cards_html(table.board), "", table.pot)
        return html_table(["", "Cards", "Said", "Chips"], [*rows, middle], repr(self))


def action_counts(steps: Iterable[Step]) -> dict[int, Counter[str]]:
    """How often each seat has made each kind of choice in the open, by its first word."""
    found: dict[int, Counter[str]] = defaultdict(Counter)
    for step in steps:
        if step.actor is not None:
            found[step.actor][step.action.partition(" ")[0]] += 1
    return dict(found)
