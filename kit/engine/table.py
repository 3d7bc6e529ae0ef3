"""The table at one moment, how it is laid out, and the step that led to it."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from kit.engine.cards import DECK, Card, Slot, cards_html, known
from kit.engine.errors import TableError, quoted
from kit.engine.reading import as_int, read_name, short_list
from kit.engine.rules import Fact, Rule, fill
from kit.engine.words import html_table, listed, plain, signed

if TYPE_CHECKING:
    from kit.engine.game import Game

LONGEST_SHORT_NAME = 24


class Seat(NamedTuple):
    """One player's place at a `Table`."""

    name: str
    chips: int = 0
    cards: tuple[Slot, ...] = ()
    discards: tuple[Slot, ...] = ()
    bet: int = 0
    """Chips put in during this betting round."""
    staked: int = 0
    """Chips put in during this hand, which fixes the side pots that the seat is in."""
    status: str = "in"
    """'in', 'folded', 'done' (has no pot left to play for) or 'out' (of the game)."""
    said: str = ""
    """The latest thing that the player did, in a word or two."""
    declared: str = ""
    team: int | None = None
    won: int | None = None
    """The chips that this hand's verdicts have given the seat so far; negative if it has paid."""
    did: str = ""
    """The kind of step in which the player did what is `said`."""

    def knowing(self, seen: frozenset[Card]) -> "Seat":
        if not self.discards and seen.issuperset(self.cards):
            return self
        hands = masked(self.cards, seen), self.discards and masked(self.discards, seen)
        return tuple.__new__(Seat, self[:2] + hands + self[4:])


class Arrow(NamedTuple):
    """One player reaching to another, or to the middle when `to` is None."""

    seat: int
    to: int | None
    kind: Literal["asks", "swap", "blocked"]


class Table(NamedTuple):
    """The cards and chips at one moment. A card that is unknown is None."""

    seats: tuple[Seat, ...]
    dealer: int
    board: tuple[Slot, ...] = ()
    """The cards in the middle, in the order of the layout's places."""
    pot: int = 0
    """All the chips in the middle, this round's bets included."""
    face_up: frozenset[Card] = frozenset()
    turn: int | None = None
    hand_number: int = 0
    """From 1 in a play. A table that was dealt elsewhere has 0, and its stacks mean nothing."""
    final: bool = False
    spent: tuple[Slot, ...] = ()
    """Cards that have left the middle."""
    gaps: tuple[int, ...] = ()
    """Places in the layout that the board skips."""
    arrows: tuple[Arrow, ...] = ()
    exposed: tuple[Card, ...] = ()
    """The players' cards that were dealt or rolled face up, and so are not in the hole."""
    dealt_up: tuple[Card, ...] = ()
    """Each card that was dealt face up to a player in this hand, in order."""
    stage: int = 0
    """How many of a recipe's steps have begun."""

    @property
    def order(self) -> list[int]:
        """The seats dealt into this hand, from the dealer's left."""
        seats = self.seats
        return [
            seat for seat in _from_the_left(self.dealer, len(seats)) if seats[seat].status != "out"
        ]

    @property
    def live(self) -> list[int]:
        """The seats that can still win, from the dealer's left."""
        seats = self.seats
        return [
            seat for seat in _from_the_left(self.dealer, len(seats)) if seats[seat].status == "in"
        ]

    @property
    def teams(self) -> list[tuple[int, ...]]:
        """Each team that has a player in this hand."""
        playing = (seat for seat in self.seats if seat.status != "out")
        numbers = sorted({seat.team for seat in playing if seat.team is not None})
        return [tuple(s for s in self.order if self.seats[s].team == team) for team in numbers]

    @property
    def slots(self) -> tuple[Slot, ...]:
        """Every card on the table, wherever it lies."""
        held = (card for seat in self.seats for card in seat.cards + seat.discards)
        return (*held, *self.board, *self.spent)

    @property
    def unseen(self) -> list[Card]:
        """The cards that the table doesn't show, in order."""
        return sorted(set(DECK).difference(self.slots))

    def cards(self, seat: int) -> tuple[Card, ...]:
        """The seat's cards, leaving out any that are unknown."""
        return known(self.seats[seat].cards)

    def showing(self, cards: Iterable[Slot]) -> tuple[Card, ...]:
        """Those of the cards that lie face up."""
        return tuple([card for card in cards if card in self.face_up])

    def hole_cards(self, seat: int) -> tuple[Slot, ...]:
        """The cards that a seat holds face down, or did before the showdown."""
        return tuple(card for card in self.seats[seat].cards if card not in self.exposed)

    def name(self, seat: int) -> str:
        """The player's name, fit for a sentence."""
        return short_name(self.seats[seat].name)

    def names(self, seats: Iterable[int]) -> str:
        return listed([self.name(seat) for seat in seats])

    def all_face_up(self) -> "Table":
        return self._replace(face_up=frozenset(known(self.slots)), turn=None)

    def all_folded(self) -> "Table":
        """For a game's notes on the cards alone, with nothing about anybody's hand."""
        return self.with_seats(tuple(seat._replace(status="folded") for seat in self.seats))

    def with_seat(self, seat: int, **changes: Any) -> "Table":
        seats = list(self.seats)
        seats[seat] = changed(seats[seat], changes)
        return self.with_seats(tuple(seats))

    def with_seats(self, seats: tuple[Seat, ...]) -> "Table":
        return tuple.__new__(Table, (seats, *self[1:]))  # quicker than `_replace`

    def discarding(self, seat: int, gone: tuple[Card, ...]) -> "Table":
        player = self.seats[seat]
        kept = tuple(card for card in player.cards if card not in gone)
        return self.with_seat(seat, cards=kept, discards=player.discards + gone)

    def among(self, contenders: Collection[int]) -> "Table":
        """The table as one side pot sees it: nobody else can win."""
        table = self
        for seat in set(self.live).difference(contenders):
            table = table.with_seat(seat, status="done")
        return table

    def knowing(self, seen: Collection[Card]) -> "Table":
        """The table with every card that has not been seen made unknown."""
        seen = frozenset(seen)
        seats = tuple([seat.knowing(seen) for seat in self.seats])
        board, spent = masked(self.board, seen), self.spent and masked(self.spent, seen)
        return changed(self, {"seats": seats, "board": board, "spent": spent})


@cache
def _from_the_left(dealer: int, seats: int) -> tuple[int, ...]:
    return tuple((dealer + step) % seats for step in range(1, seats + 1))


def masked(cards: tuple[Slot, ...], seen: frozenset[Card]) -> tuple[Slot, ...]:
    """The cards, with None for each that has not been seen."""
    if seen.isdisjoint(cards):
        return (None,) * len(cards)
    return tuple([card if card in seen else None for card in cards])


@lru_cache(maxsize=256)
def short_name(name: str) -> str:
    """A name cut to length, and isolated if it could turn the words around it backwards."""
    if len(name) > LONGEST_SHORT_NAME:
        name = name[: LONGEST_SHORT_NAME - 1] + "…"
    name = "".join(letter for letter in name if not "\u2066" <= letter <= "\u2069")
    backwards = {"R", "AL", "RLE", "RLO"} & set(map(unicodedata.bidirectional, name))
    return f"\u2068{name}\u2069" if backwards else name


# Who sits at a table

DEFAULT_NAMES = (
    *("Ann", "Ben", "Cleo", "Dev", "Eve", "Finn"),
    *("Gus", "Hana", "Ivy", "Joe", "Kim", "Lou"),
)


def table_sizes_in_words(sizes: Sequence[int]) -> str:
    """'2 to 10', or '4, 6, 8 or 10'."""
    unbroken = len(sizes) > 2 and sizes[-1] - sizes[0] == len(sizes) - 1
    return f"{sizes[0]} to {sizes[-1]}" if unbroken else listed(sizes, "or")


def read_names(players: object, title: str, sizes: Sequence[int]) -> tuple[str, ...]:
    """A name for each seat, from a number of players or a list of names."""
    names: Sequence[object] = DEFAULT_NAMES
    count = as_int(players)
    if count is None and isinstance(players, Iterable) and not isinstance(players, str | bytes):
        names = short_list("players", players, 52)
        players = count = len(names)
    if count is None or count not in sizes:
        allowed = table_sizes_in_words(sizes)
        raise TableError(f"{title} is for {allowed} players, not {quoted(players)}.")
    spare = (f"Player {number}" for number in range(len(names) + 1, count + 1))
    seated = [read_name(name) for name in [*names, *spare][:count]]
    for place, name in enumerate(seated):
        if plain(name) in map(plain, seated[:place]):
            raise TableError(f"Two players are called {quoted(name)}. Give each their own name.")
    return tuple(seated)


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

    @cached_property
    def playable(self) -> Mapping[str, tuple[int, ...]]:
        """The lines that a hand may use. If none is named, the whole board is one."""
        return self.lines or {"": tuple(range(len(self.places)))}

    @property
    def longest_line(self) -> int:
        return max(map(len, self.playable.values()))

    def in_reading_order(self, board: Iterable[Slot]) -> list[Slot]:
        return [card for _, card in sorted(zip(self.places, board, strict=False))]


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
    wild: str = ""
    """What is wild for everybody just now, in a few signs: 'Q 5'."""

    def on(self, card: Card) -> str:
        return signed(self.values[card]) if card in self.values else self.tags.get(card, "")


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
    DRAW = "draw"
    PASS = "pass"
    ROLL = "roll"
    EXTRA = "extra"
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
        object.__setattr__(other, "__dict__", {**self.__dict__, "_filtered": {}, **changes})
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
        elif "in_or_out" in step.facts:
            for number, seat in enumerate(step.table.seats):
                found[number].update({seat.said} & {"in", "out"})
    return dict(found)


# Making values quickly. A hand of four players makes some hundreds


T = TypeVar("T")
Record = TypeVar("Record", bound=NamedTuple)


def changed(record: Record, changes: Mapping[str, object]) -> Record:
    """As `_replace`, in half the time."""
    fields, places = [*record], _places(type(record))
    for name in changes:
        if name not in places:
            raise ValueError(f"A {type(record).__name__} has no field called {name!r}.")
        fields[places[name]] = changes[name]
    return tuple.__new__(type(record), fields)


@cache
def _places(kind: Any) -> dict[str, int]:
    return {name: place for place, name in enumerate(kind._fields)}


def frozen(kind: type[T], /, **fields: object) -> T:
    """A frozen dataclass, in half the time of its `__init__`. A plain default may be left out."""
    value = object.__new__(kind)
    object.__setattr__(value, "__dict__", fields)
    return value
