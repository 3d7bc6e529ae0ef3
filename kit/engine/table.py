"""The table at one moment. The same type is a step's snapshot, a seat's view and a position."""

import unicodedata
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple

from kit.cards import Card, Slot, known
from kit.words import listed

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

    def knowing(self, seen: Collection[Card]) -> "Seat":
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

    def cards(self, seat: int) -> tuple[Card, ...]:
        """The seat's cards, leaving out any that are unknown."""
        return known(self.seats[seat].cards)

    def showing(self, cards: Iterable[Slot]) -> tuple[Card, ...]:
        """Those of the cards that lie face up."""
        return tuple(card for card in known(cards) if card in self.face_up)

    def name(self, seat: int) -> str:
        """The player's name, fit for a sentence."""
        return short_name(self.seats[seat].name)

    def names(self, seats: Iterable[int]) -> str:
        return listed(map(self.name, seats))

    def all_face_up(self) -> "Table":
        return self._replace(face_up=frozenset(known(self.slots)), turn=None)

    def all_folded(self) -> "Table":
        """For a game's notes on the cards alone, with nothing about anybody's hand."""
        return self.with_seats(tuple(seat._replace(status="folded") for seat in self.seats))

    def with_seat(self, seat: int, **changes: Any) -> "Table":
        seats = list(self.seats)
        seats[seat] = seats[seat]._replace(**changes)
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
        seats = tuple([seat.knowing(seen) for seat in self.seats])
        board, spent = masked(self.board, seen), masked(self.spent, seen)
        return self._replace(seats=seats, board=board, spent=spent)


@cache
def _from_the_left(dealer: int, seats: int) -> tuple[int, ...]:
    return tuple((dealer + step) % seats for step in range(1, seats + 1))


def masked(cards: tuple[Slot, ...], seen: Collection[Card]) -> tuple[Slot, ...]:
    """The cards, with None for each that has not been seen."""
    return cards and tuple([card if card in seen else None for card in cards])


@lru_cache(maxsize=256)
def short_name(name: str) -> str:
    """A name cut to length, and isolated if it could turn the words around it backwards."""
    if len(name) > LONGEST_SHORT_NAME:
        name = name[: LONGEST_SHORT_NAME - 1] + "…"
    name = "".join(letter for letter in name if not "\u2066" <= letter <= "\u2069")
    backwards = {"R", "AL", "RLE", "RLO"} & set(map(unicodedata.bidirectional, name))
    return f"\u2068{name}\u2069" if backwards else name
