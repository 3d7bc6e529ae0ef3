"""The part of a table that a level is about, as data for a picture."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self, TypeAlias

from kit.cards import Card, Slot, known, read_slots
from kit.course.scene import Scene
from kit.engine.game import Game
from kit.engine.layout import Layout
from kit.engine.steps import Spotlight
from kit.engine.table import Seat, Table
from kit.engine.verdict import Claim, Verdict, outcome, spotlight

YOU = "You"
POT = 12
Target: TypeAlias = Card | str
"""Something to tap: a card, a player's name, or a word to say."""


class Holding(NamedTuple):
    """A player, or any other named heap of cards."""

    name: str
    cards: tuple[Slot, ...] = ()
    said: str = ""
    note: str = ""
    chips: int = 0
    """A bet, for a player who is drawn without cards."""


@dataclass(frozen=True)
class Closeup:
    holdings: tuple[Holding, ...] = ()
    board: tuple[Slot, ...] = ()
    layout: Layout = field(default_factory=Layout)
    heading: str = ""
    """A few words over it all, such as the size of the pot."""
    tags: Mapping[Card, str] = field(default_factory=dict)
    face_down: frozenset[Card] = frozenset()
    """Cards that can be tapped without being seen."""
    struck: frozenset[Card] = frozenset()
    lit: frozenset[Target] = frozenset()
    lines: tuple[str, ...] = ()
    became: Mapping[Card, Card] = field(default_factory=dict)

    @classmethod
    def of(cls, game: Game, table: Table, heading: str = "") -> Self:
        """A whole table, with the game's tags, such as 'wild', but nothing worked out."""
        holdings = tuple(
            Holding(table.name(number), seat.cards, _said(seat))
            for number, seat in enumerate(table.seats)
        )
        return cls(holdings, table.board, game.layout, heading, game.notes(table.all_folded()).tags)

    @property
    def scene(self) -> Scene:
        seats = (
            Seat(one.name, cards=one.cards, said=one.said, bet=one.chips) for one in self.holdings
        )
        scene = Scene.closeup(
            *seats,
            board=self.board,
            layout=self.layout,
            heading=self.heading,
            face_down=self.face_down,
            struck=self.struck,
            spotlight=Spotlight(became=tuple(self.became.items())),
        )
        captions = {one.name: one.note for one in self.holdings}
        return scene.tagging(self.tags).noting(captions).lighting(*self.lit, lines=self.lines)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(holding.name for holding in self.holdings)

    @property
    def cards(self) -> tuple[Card, ...]:
        return known([*self.board, *(card for it in self.holdings for card in it.cards)])

    def held(self, name: str = YOU) -> tuple[Card, ...]:
        return known(self.holdings[self.names.index(name)].cards)

    def line(self, name: str) -> tuple[Card, ...]:
        return known(self.board[place] for place in self.layout.lines[name])

    def line_of(self, cards: Iterable[Card]) -> str:
        """The first line that has all of these cards, or ''."""
        wanted = set(cards)
        return next((name for name in self.layout.lines if wanted <= set(self.line(name))), "")

    def boiled_down(self, claims: Mapping[str, Claim]) -> Self:
        """With no board, and each player's five cards named. The others' lie face down."""
        holdings = (
            it._replace(cards=claims[it.name].cards, note=short_title(claims[it.name]))
            if it.name in claims
            else it._replace(cards=(None,) * len(it.cards))
            for it in self.holdings
        )
        return self.but(holdings=tuple(holdings), board=())

    def but(self, **changes: object) -> Self:
        return replace(self, **changes)  # type: ignore[arg-type]

    def changing(self, name: str, **changes: object) -> Self:
        """With one holding's cards, or words, replaced."""
        return self.but(
            holdings=tuple(
                it._replace(**changes) if it.name == name else it  # type: ignore[arg-type]
                for it in self.holdings
            )
        )

    def noting(self, notes: Mapping[str, str]) -> Self:
        holdings = (it._replace(note=notes.get(it.name, it.note)) for it in self.holdings)
        return self.but(holdings=tuple(holdings))

    def lighting(self, *targets: Target, lines: Sequence[str] = ()) -> Self:
        return self.but(lit=frozenset(targets), lines=tuple(lines) or self.lines)

    def under(self, light: Spotlight) -> Self:
        return self.lighting(*light.cards, lines=light.lines).but(became=dict(light.became))

    def showing(self, claim: Claim, name: str = YOU) -> Self:
        """With a player's hand lit and named."""
        return self.under(spotlight((), [claim])).noting({name: short_title(claim)})

    def paid(self, table: Table) -> Self:
        """With what each player has won or paid written beside them."""
        return self.noting(
            {
                name: f"{'win' if won > 0 else 'pay'}{'s' * (name != YOU)} {abs(won):,}"
                for name, seat in zip(self.names, table.seats, strict=False)
                if (won := seat.won)
            }
        )

    def after(self, verdict: Verdict) -> Self:
        end = outcome(verdict.steps)
        gone = known(card for seat in end.table.seats for card in seat.discards)
        return self.under(end.spotlight).paid(end.table).but(struck=frozenset(gone))


def laid(game: Game, board: str = "", **hands: str) -> Table:
    """A table as a teacher would set it out, with the last player dealing.

    The board is in reading order, and a hand may end in what its player said: 'As Kd: row'.
    """
    seats = []
    taken = read_slots(board)
    middle = game.read_board(taken) if board else ()
    for name, hand in hands.items():
        typed, _, said = hand.partition(": ")
        seat = Seat(name, game.starting_chips, read_slots(typed, taken))
        taken += seat.cards
        folded = said == "fold"
        seats.append(seat._replace(status="folded") if folded else seat._replace(declared=said))
    return Table(tuple(seats), len(seats) - 1, middle, POT).all_face_up()


def short_title(claim: Claim) -> str:
    """'two pair', without its ranks, to fit under the cards."""
    return claim.title.partition(",")[0]


def _said(seat: Seat) -> str:
    if seat.status == "folded":
        return "folded"
    return seat.declared or (f"bet {seat.bet:,}" if seat.bet else "")
