"""What a picture shows, as data: a scene of a table, or a figure of some reasoning."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple, Self, TypeAlias

from kit.data import Chart
from kit.engine.cards import Card, Slot, known
from kit.engine.choices import Decision
from kit.engine.game import Game
from kit.engine.scoring import ScoredGame
from kit.engine.table import Layout, Notes, Seat, Spotlight, Step, Table
from kit.engine.verdict import Claim, Verdict, outcome, spotlight

YOU = "You"
Target: TypeAlias = Card | str
"""Something to tap: a card, a player's name, or a word to say."""


@dataclass(frozen=True)
class Targets:
    """What can be tapped, each with the value that it sends to the action."""

    cards: Mapping[Card, str] = field(default_factory=dict)
    lines: Mapping[str, str] = field(default_factory=dict)
    seats: Mapping[int, str] = field(default_factory=dict)
    action: str = "choose"
    picked: Collection[str] = ()
    """The values that have been tapped so far."""
    mistaken: Collection[str] = ()
    """The values that were tapped, and were wrong."""
    toggles: bool = False
    """Whether several are to be picked, so that a tap picks one or lets it go."""

    @classmethod
    def of(cls, decision: Decision, layout: Layout) -> Self:
        lines = {name: name for name in layout.lines if name in decision.options}
        return cls(decision.cards, lines, decision.seats)

    @classmethod
    def among(cls, scene: "Scene", values: Mapping[Target, str], **more: Any) -> Self:
        """Those of these cards and names that are in the scene."""
        cards = {card: value for card, value in values.items() if isinstance(card, Card)}
        seats = {seat: values[name] for seat, name in enumerate(scene.names) if name in values}
        return cls(cards, {}, seats, **more)

    @property
    def values(self) -> set[str]:
        """Whatever a tap can send. None of these needs a button too."""
        return {*self.cards.values(), *self.lines.values(), *self.seats.values()}

    def __bool__(self) -> bool:
        return bool(self.cards or self.lines or self.seats)


@dataclass(frozen=True)
class Chances:
    """Odds to write on the table, already in words."""

    seats: Mapping[int, str] = field(default_factory=dict)
    options: Mapping[str, str] = field(default_factory=dict)
    whose: str = ""


@dataclass(frozen=True)
class Scene:
    """A table, with what is lit, what is written on it, and what can be tapped.

    Every card in it is drawn, so filter a step for a seat before making its scene. Each method that
    changes something returns a new scene.
    """

    table: Table
    layout: Layout = field(default_factory=Layout)
    notes: Notes = field(default_factory=Notes)
    spotlight: Spotlight = field(default_factory=Spotlight)
    heading: str = ""
    """A few words over a close-up, such as the size of the pot."""
    face_down: frozenset[Card] = frozenset()
    """Cards that can be tapped without being seen."""
    struck: frozenset[Card] = frozenset()
    """Cards that are crossed out where they lie."""
    targets: Targets = field(default_factory=Targets)
    chances: Chances | None = None
    you: int | None = None
    narrow: bool = False
    """Whether it is for a screen as narrow as a phone."""
    step: Step | None = None
    """The step that it shows. A close-up has none, since it is only a part of a table."""

    @classmethod
    def of(cls, step: Step, notes: Notes | None = None, **more: Any) -> Self:
        """A step's whole table. `notes` replaces the game's."""
        game, table = step.game, step.table
        return cls(
            table, game.layout, notes or game.notes(table), step.spotlight, step=step, **more
        )

    @classmethod
    def closeup(cls, *seats: Seat, board: tuple[Slot, ...] = (), **more: Any) -> Self:
        """A few players, or any other named heaps of cards."""
        return cls(Table(seats, 0, board), **more)

    @classmethod
    def closeup_of(cls, game: Game, table: Table, heading: str = "") -> Self:
        """The hands and the board, with the game's tags, such as 'wild', but nothing worked out."""
        seats = (
            Seat(table.name(number), cards=seat.cards, said=_said(seat))
            for number, seat in enumerate(table.seats)
        )
        notes = Notes(game.notes(table.all_folded()).tags)
        return cls.closeup(
            *seats, board=table.board, layout=game.layout, notes=notes, heading=heading
        )

    @property
    def hand_size(self) -> int:
        """How many cards each seat keeps room for."""
        return self.step.game.cards_dealt if self.step else 0

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.table.seats)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The board's, and then each player's."""
        held = (card for seat in self.table.seats for card in seat.cards)
        return known([*self.table.board, *held])

    @property
    def rows(self) -> dict[str, tuple[Slot, ...]]:
        """The board's cards and each player's, by name, as `CardRows` has them."""
        board = {"The middle": self.table.board} if self.table.board else {}
        return board | {seat.name: seat.cards for seat in self.table.seats}

    def held(self, name: str = YOU) -> tuple[Card, ...]:
        return self.table.cards(self.names.index(name))

    def line(self, name: str) -> tuple[Card, ...]:
        return known(self.table.board[place] for place in self.layout.lines[name])

    def line_of(self, cards: Iterable[Card]) -> str:
        """The first line that has all of these cards, or ''."""
        wanted = set(cards)
        return next((name for name in self.layout.lines if wanted <= set(self.line(name))), "")

    def may_tap(self, slots: Iterable[Slot]) -> bool:
        return any(slot in self.targets.cards for slot in slots)

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def with_board(self, board: tuple[Slot, ...]) -> Self:
        return self.but(table=self.table._replace(board=board))

    def with_seats(self, seats: Iterable[Seat]) -> Self:
        """With other players, or the same in another order. A caption follows its player."""
        captions = {self.names[seat]: words for seat, words in self.notes.captions.items()}
        table, notes = self.table.with_seats(tuple(seats)), replace(self.notes, captions={})
        return self.but(table=table, notes=notes).noting(captions)

    def changing(self, name: str, **changes: Any) -> Self:
        """With some of one player's `Seat` replaced."""
        return self.but(table=self.table.with_seat(self.names.index(name), **changes))

    def tagging(self, tags: Mapping[Card, str]) -> Self:
        """With these words on cards, and no others."""
        return self.but(notes=replace(self.notes, tags=tags))

    def marking_hole(self, table: Table) -> Self:
        """With a word on each card that was dealt face down, where others were dealt face up."""
        return self.tagging({**hole_tags(table), **self.notes.tags})

    def noting(self, captions: Mapping[str, str]) -> Self:
        """With a few words under each of these players."""
        new = {seat: captions[name] for seat, name in enumerate(self.names) if name in captions}
        return self.but(notes=replace(self.notes, captions={**self.notes.captions, **new}))

    def lighting(self, *targets: Target, lines: Sequence[str] = ()) -> Self:
        """With these cards and players lit. Lit lines stay, unless others are named."""
        light = self.spotlight._replace(
            seats=tuple(seat for seat, name in enumerate(self.names) if name in targets),
            cards=tuple(dict.fromkeys(card for card in targets if isinstance(card, Card))),
            lines=tuple(lines) or self.spotlight.lines,
        )
        return self.but(spotlight=light)

    def under(self, light: Spotlight) -> Self:
        """With a step's cards and lines lit, and its wild cards explained."""
        return self.but(spotlight=self.spotlight._replace(became=light.became)).lighting(
            *light.cards, lines=light.lines
        )

    def showing(self, claim: Claim, name: str = YOU) -> Self:
        """With a player's hand lit and named."""
        return self.under(spotlight((), [claim])).noting({name: short_title(claim)})

    def boiled_down(self, claims: Mapping[str, Claim]) -> Self:
        """With no board, and each player's five cards named. The others' lie face down."""
        seats = (
            seat._replace(
                cards=claims[seat.name].cards if seat.name in claims else (None,) * len(seat.cards)
            )
            for seat in self.table.seats
        )
        titles = {name: short_title(claim) for name, claim in claims.items()}
        return self.with_seats(seats).with_board(()).noting(titles)

    def paid(self, table: Table) -> Self:
        """With what each player has won or paid written beside them."""
        seats = zip(self.names, table.seats, strict=False)
        return self.noting({name: _winnings(name, seat.won) for name, seat in seats if seat.won})

    def after(self, verdict: Verdict) -> Self:
        """With the winning cards lit, the discards crossed out, and the chips counted."""
        end = outcome(verdict.steps)
        gone = known(card for seat in end.table.seats for card in seat.discards)
        return self.under(end.spotlight).paid(end.table).but(struck=frozenset(gone))


@lru_cache(maxsize=4)  # the test shows one table before and after several questions
def bare_notes(game: Game, table: Table) -> Notes:
    """The game's labels, such as 'wild', with no card's value and nothing about anybody's hand."""
    notes = replace(game.notes(table.all_folded()), captions={}, spans=None, values={})
    # Once the hands are shown, nothing else would say which cards had been face down.
    if isinstance(game, ScoredGame) and any(half.suit is not None for half in game.halves):
        return replace(notes, tags={**notes.tags, **hole_tags(table)})
    if isinstance(game, ScoredGame) and game.wild_rule.low_hole:
        return replace(notes, tags={**hole_tags(table), **notes.tags})
    return notes


def hole_tags(table: Table) -> dict[Card, str]:
    hole = known(card for seat in table.order for card in table.hole_cards(seat))
    return dict.fromkeys(hole if table.exposed else (), "down")


def short_title(claim: Claim) -> str:
    """'two pair', without its ranks, to fit under the cards."""
    return claim.title.partition(",")[0]


def _winnings(name: str, won: int) -> str:
    verb = "win" if won > 0 else "pay"
    return f"{verb if name == YOU else verb + 's'} {abs(won):,}"


def _said(seat: Seat) -> str:
    if seat.status == "folded":
        return "folded"
    return seat.declared or (f"bet {seat.bet:,}" if seat.bet else "")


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
    """Branches that fork from one root."""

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


Drawing: TypeAlias = CardRows | WholeDeck | Square | ProbabilityTree | Histogram | Chart
Figure: TypeAlias = Drawing | TwoWay
