"""Cards, lists of them as people give them, and the seeded shuffle."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Self, TypeAlias

from markupsafe import Markup

from kit.errors import CardError, as_int, quoted, short_list, whole_number
from kit.reading.cards import HOW, Mention, from_number, mentions
from kit.show import card_html

# Cards

RANKS = "23456789TJQKA"
SUITS = "shdc"
SUIT_SIGNS = "♠♥♦♣"
RANK_NAMES = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
SUIT_NAMES = ("spades", "hearts", "diamonds", "clubs")
KING, ACE = 11, 12


class Card(int):
    """One of the 52 cards, numbered 4 * rank + suit.

    >>> card = kit.Card(33)
    >>> card, card.label, card.name, card.rank
    (Th, '10♥', 'ten of hearts', 8)
    """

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
        return card_html(self.label)


DECK = tuple(Card(number) for number in range(52))

Slot: TypeAlias = Card | None
"""A card, or None where its face is unknown."""

Pile: TypeAlias = tuple[Card, ...]
Cards: TypeAlias = str | Iterable[str | int | None]
"""Cards as people type them: one string, or a list of strings, `Card`s or treys' integers."""


def rank_label(rank: int) -> str:
    return RANKS[rank].replace("T", "10")


def rank_plural(rank: int) -> str:
    return RANK_NAMES[rank].replace("six", "sixe") + "s"


def labels(cards: Iterable[Slot]) -> str:
    """Cards for a sentence: 'A♠ 10♥ ??'."""
    return " ".join(["??" if card is None else card.label for card in cards])


def known(slots: Iterable[Slot]) -> tuple[Card, ...]:
    """The cards whose faces are known."""
    return tuple([card for card in slots if card is not None])


def cards_html(cards: Iterable[Slot]) -> Markup:
    return Markup().join(card_html(labels([card])) for card in cards)


def read_slots(cards: Cards, taken: Iterable[Slot] = ()) -> tuple[Slot, ...]:
    """Cards in which '??' marks an unknown one. None may repeat, or be among those `taken`."""
    used = set(taken)
    slots = []
    for typed, number, fault in _mentioned(cards):
        if fault:
            raise CardError(fault, typed)
        card = None if number is None else DECK[number]
        if card and card in used:
            raise CardError(f"{card!r} ({card.label}) appears twice, but a deck has one.", typed)
        used.add(card)
        slots.append(card)
    return tuple(slots)


def read_cards(cards: Cards) -> tuple[Card, ...]:
    """Cards as people type them: 'As Kd', 'askd', '♥10, jack of clubs' or a list."""
    if isinstance(cards, str) and cards.startswith("** ") and cards.endswith(" **"):
        cards = cards[2:-2]  # bold, since no card can be unknown here
    slots = read_slots(cards)
    if None in slots:
        raise CardError("'??' is an unknown card, and every card has to be known here.", "??")
    return known(slots)


def _mentioned(cards: Cards) -> Iterator[Mention]:
    if isinstance(cards, str) or as_int(cards) is not None:
        cards = [cards]  # type: ignore[list-item]
    if isinstance(cards, set | frozenset):
        cards = sorted(cards, key=quoted)  # a set's own order changes from run to run
    if isinstance(cards, bytes) or not isinstance(cards, Iterable):
        raise CardError(f"{quoted(cards)} is not a list of cards. {HOW}")
    for item in short_list("A list of cards", cards, 2 * len(DECK), CardError):
        if item is None or isinstance(item, Card):
            yield Mention(repr(item), item)
        elif isinstance(item, str):
            yield from mentions(item)
        else:
            yield from_number(item)


def shuffled(cards: Iterable[Card], seed: int, shuffle: int) -> list[Card]:
    """The cards, top first. Ordering by a hash keeps a seed's deal the same in every Python."""
    start = b"%d:%d:%%d" % (seed, shuffle)
    return sorted(cards, key=lambda card: sha256(start % card).digest())
