"""Cards, the ways people type them, and the seeded shuffle."""

import re
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Self, TypeAlias

from kit import show
from kit.errors import CardError, as_int, quoted, short_list, whole_number

RANKS = "23456789TJQKA"
SUITS = "shdc"
SUIT_SIGNS = "♠♥♦♣"
RANK_NAMES = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
SUIT_NAMES = ("spades", "hearts", "diamonds", "clubs")
KING, ACE = 11, 12
LONGEST_TEXT = 1_000


class Card(int):
    """One of the 52 cards, numbered 4 * rank + suit."""

    __slots__ = ()

    def __new__(cls, number: int) -> Self:
        return super().__new__(cls, whole_number("A card's number", number, 0, 51, CardError))

    @property
    def rank(self) -> int:
        """From 0 for a two up to 12 for an ace."""
        return self // 4

    @property
    def suit(self) -> int:
        """From 0 to 3: spades, hearts, diamonds, clubs."""
        return self % 4

    @property
    def is_red(self) -> bool:
        return self.suit in (1, 2)

    @property
    def pips(self) -> int:
        """What the card counts in a sum: an ace 1, a face card 10, the others their number."""
        return 1 if self.rank == ACE else min(self.rank + 2, 10)

    @property
    def label(self) -> str:
        """As it is printed on the card: '10♥'."""
        return rank_label(self.rank) + SUIT_SIGNS[self.suit]

    @property
    def name(self) -> str:
        """As it is spoken: 'ten of hearts'."""
        return f"{RANK_NAMES[self.rank]} of {SUIT_NAMES[self.suit]}"

    def __bool__(self) -> bool:
        return True  # though the two of spades is number 0

    def __repr__(self) -> str:
        return RANKS[self.rank] + SUITS[self.suit]

    def _repr_html_(self) -> str:
        return show.card(self.label)


DECK = tuple(Card(number) for number in range(52))

Slot: TypeAlias = Card | None
"""A card, or None where its face is unknown."""

Cards: TypeAlias = str | Iterable[str | Card | None]
"""Cards as people type them: one string, or a list."""

# Quotes, brackets and invisible marks come along when cards are pasted from a chat or a sheet.
_GAP = re.compile(
    r"""[\s,;.，、*_/|"'`‘’‚“”„«»()\[\]\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]+"""
)
_CARD = re.compile(r"(10|[2-9TJQKAtjqka])([shdcSHDC♠♥♦♣♤♡♢♧])[\ufe0e\ufe0f]?|\?\?")
_WORD = re.compile(f"(?:{_CARD.pattern})+")
_SUIT_SPELLINGS = "shdcSHDC♠♥♦♣♤♡♢♧"
_HOW = "Write a rank (2 to 10, J, Q, K or A) and then a suit (s, h, d or c), as in Kh or 10♠."


def rank_label(rank: int) -> str:
    return RANKS[rank].replace("T", "10")


def rank_plural(rank: int) -> str:
    return RANK_NAMES[rank].replace("six", "sixe") + "s"


def labels(cards: Iterable[Slot]) -> str:
    """Cards for a sentence: 'A♠ 10♥ ??'."""
    return " ".join(card.label if card else "??" for card in cards)


def known(slots: Iterable[Slot]) -> tuple[Card, ...]:
    """The cards whose faces are known."""
    return tuple(card for card in slots if card is not None)


def cards_html(cards: Iterable[Slot]) -> show.Html:
    return show.Html("".join(show.card(labels([card])) for card in cards))


def read_rank(text: object) -> int:
    """The rank that '7', 'k', 'T' or '10' stands for."""
    if isinstance(text, str) or (as_int(text) in range(2, 11) and not isinstance(text, Card)):
        letter = str(text).strip().upper().replace("10", "T")
        if len(letter) == 1 and letter in RANKS:
            return RANKS.index(letter)
    raise CardError(f"{quoted(text)} is not a rank. Use 2 to 10, J, Q, K or A.")


def read_slots(cards: Cards, taken: Iterable[Slot] = ()) -> tuple[Slot, ...]:
    """Cards in which '??' marks an unknown one. None may repeat, or be among those `taken`."""
    used = set(taken)
    slots = []
    for typed, card in _tokens(cards):
        if card and card in used:
            raise CardError(f"{card!r} ({card.label}) appears twice, but a deck has one.", typed)
        used.add(card)
        slots.append(card)
    return tuple(slots)


def read_cards(cards: Cards) -> tuple[Card, ...]:
    """Cards as people type them: 'As Kd', 'askd', '10♥️, J♣' or a list."""
    slots = read_slots(cards)
    if None in slots:
        raise CardError("'??' is an unknown card, and every card has to be known here.", "??")
    return known(slots)


def _tokens(cards: Cards) -> Iterator[tuple[str, Slot]]:
    if isinstance(cards, str | Card):
        cards = [cards]
    if isinstance(cards, set | frozenset):
        cards = sorted(cards, key=quoted)  # a set's own order changes from run to run
    if isinstance(cards, bytes) or not isinstance(cards, Iterable):
        raise CardError(f"{quoted(cards)} is not a list of cards. {_HOW}")
    for item in short_list("A list of cards", cards, 2 * len(DECK), CardError):
        if item is None or isinstance(item, Card):
            yield repr(item), item
        elif isinstance(item, str):
            yield from _typed_tokens(item)
        else:
            raise CardError(f"{quoted(item)} is not a card. {_HOW}")


def _typed_tokens(text: str) -> Iterator[tuple[str, Slot]]:
    if len(text) > LONGEST_TEXT:
        raise CardError(f"That is too long for cards: {LONGEST_TEXT:,} characters is the most.")
    for word in filter(None, _GAP.split(text)):
        if not _WORD.fullmatch(word):
            raise CardError(f"{quoted(word)} is not a card. {_HOW}", word)
        for match in _CARD.finditer(word):
            typed, rank, suit = match.group(0, 1, 2)
            if typed == "??":
                yield typed, None
            else:
                yield typed, DECK[4 * read_rank(rank) + _SUIT_SPELLINGS.index(suit) % 4]


def shuffled(cards: Iterable[Card], seed: int, shuffle: int) -> list[Card]:
    """The cards, top first. Ordering by a hash keeps a seed's deal the same in every Python."""
    return sorted(cards, key=lambda card: sha256(b"%d:%d:%d" % (seed, shuffle, card)).digest())
