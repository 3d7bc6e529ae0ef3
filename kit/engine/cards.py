"""Cards, the ways in which people write them, and the seeded shuffle."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from hashlib import sha256
from typing import NamedTuple, Self, TypeAlias

from markupsafe import Markup

from kit.engine.errors import CardError, quoted
from kit.engine.reading import (
    BRACKETS,
    DASHES,
    QUOTES,
    as_int,
    bare,
    short_list,
    tidy,
    whole_number,
)
from kit.engine.words import card_html

# The spellings of a card: 'Th', '10♥', 'H10', '10 h', 'ten of hearts', '🂺' or treys' integer.
# A card is its number here, 4 * rank + suit. `read_cards`, below, makes `Card`s of them.


LONGEST_TEXT = 1_000
HOW = "Write a rank (2 to 10, J, Q, K or A) and then a suit (s, h, d or c), as in Kh or 10♠."


def _numbered(*spellings: str) -> dict[str, int]:
    return {word: number for number, words in enumerate(spellings) for word in words.split()}


def _any_of(words: dict[str, int]) -> str:
    """A pattern in which a name has no letter beside it: 'aces' is not 'ace' and 's'."""
    longest_first = sorted(words, key=len, reverse=True)
    return "|".join(rf"(?<![a-z]){word}(?![a-z])" if word[2:] else word for word in longest_first)


_RANKS = _numbered(
    *("2 two deuce", "3 three trey", "4 four", "5 five", "6 six", "7 seven", "8 eight", "9 nine"),
    *("10 t ten", "j jack", "q queen", "k king", "a ace"),
)
_SUITS = _numbered(
    "s ♠ ♤ spade spades", "h ♥ ♡ ❤ heart hearts", "d ♦ ♢ diamond diamonds", "c ♣ ♧ club clubs"
)
_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)
# treys packs a bit for the rank, a bit for the suit, the rank, and the rank's prime.
_TREYS = {
    1 << 16 + rank | 1 << 12 + suit | rank << 8 | prime: 4 * rank + suit
    for rank, prime in enumerate(_PRIMES)
    for suit in range(4)
}

_RANK, _SUIT = f"(?P<rank>{_any_of(_RANKS)})", f"(?P<suit>{_any_of(_SUITS)})"
_UNKNOWN = r"\?\?|xx|\*\*|^none$|^unknown$"
_RANK_FIRST, _SUIT_FIRST = (
    re.compile(f"{order}|{_UNKNOWN}") for order in (_RANK + _SUIT, _SUIT + _RANK)
)
_PICTURES = "\U0001f0a0-\U0001f0ff"
_PICTURE = re.compile(f"[{_PICTURES}]")

# A card may run across a space or a dash, but never across a comma or the like.
_BETWEEN_CARDS = re.compile(
    rf"[,;:.!、。·•/\\|+&{QUOTES}{re.escape(BRACKETS)}]|\b(?:and|plus)\b", re.IGNORECASE
)
_WORD = re.compile(rf"(?<![^\s_{DASHES}])(?:\*\*)+(?![^\s_{DASHES}])|[^\s*_{DASHES}]+")
_BOLD = re.compile(rf"\*\*([(\[{QUOTES}]*[\w?♠-♧❤{_PICTURES}][^*]*)(?<!\s)\*\*")
# 'A king of hearts' is one card, but 'A K of hearts' is not, and 'an ad' is only English.
_ARTICLE = re.compile(r"(?i:the|an) (?!a[shd]\b)|(?i:a [a-z]{3,} of$)|a \d+ of$")
_PLURAL_OR_SPADE = re.compile("(?:10|[2-9tjqka])s")
_COUNTING = re.compile(r"a \w{4,}(?<!s)|(?:two|three|four|five|six|seven|eight|nine|ten) \w{4,}s")


class Mention(NamedTuple):
    """A piece of text, and the card that it names."""

    typed: str
    number: int | None = None
    """None for an unknown card."""
    fault: str = ""
    """Why it is no card, if it is not."""


def mentions(text: str) -> Iterator[Mention]:
    """Each card in a text, and each word that is none."""
    if len(text) > LONGEST_TEXT:
        fault = f"That is too long for cards: {LONGEST_TEXT:,} characters is the most."
        yield Mention("", fault=fault)
        return
    text = _PICTURE.sub(r",\g<0>,", _BOLD.sub(r" \1 ", tidy(text)))
    for phrase in _BETWEEN_CARDS.split(text):
        yield from _phrase(_WORD.findall(phrase))


def from_number(value: object) -> Mention:
    """One of treys' integers. A small number might be a rank, or anybody's numbering."""
    number, typed = as_int(value), quoted(value)
    if number in _TREYS:
        return Mention(typed, _TREYS[number])
    if number in range(52):
        ways = f"It could be a rank or a card's number: write as in 7h, or kit.Card({number})."
        return Mention(typed, fault=f"{typed} is not a card. {ways}")
    return Mention(typed, fault=f"{typed} is not a card. {HOW}")


def read_rank(text: object) -> int:
    """The rank that '7', 'k', 10, 'queen' or 'deuces wild' stands for: 0 for a two."""
    is_number = as_int(text) in range(2, 11) and not hasattr(text, "suit")  # a Card is an int too
    is_text = isinstance(text, str) and len(text) <= LONGEST_TEXT
    word = re.sub("(?: are)? wild$", "", bare(str(text))) if is_number or is_text else ""
    if _PLURAL_OR_SPADE.fullmatch(word):
        rank = word[:-1].upper()
        raise CardError(f"{quoted(text)} could be every {rank}, or the {rank}♠. A rank is {rank}.")
    for singular in (word, re.sub("(?:'|(?<=x)e)?s$", "", word)):
        if singular in _RANKS:
            return _RANKS[singular]
    raise CardError(f"{quoted(text)} is not a rank. Use 2 to 10, J, Q, K or A.")


def _phrase(words: list[str]) -> Iterator[Mention]:
    """Each word is whole cards, or else half of one."""
    suit_leads = None
    while words:
        if _ARTICLE.match(" ".join(words[:3])):
            words = words[1:]
        first, *rest = (word.lower() for word in words[:3])
        if first in _RANKS and rest[1:] and rest[0] == "of" and rest[1] in _SUITS:
            found, taken = [_card(" ".join(words[:3]), first, rest[1])], 3
        elif rest and first in _RANKS and rest[0] in _SUITS:
            found, taken = [_halves(words[:2], first, rest[0], suit_leads is True)], 2
            suit_leads = False
        elif rest and first in _SUITS and rest[0] in _RANKS:
            found, taken = [_halves(words[:2], rest[0], first, suit_leads is False)], 2
            suit_leads = True
        else:
            found, taken = _whole(words[0]), 1
        yield from found
        words = words[taken:]


def _card(typed: str, rank: str, suit: str) -> Mention:
    return Mention(typed, 4 * _RANKS[rank] + _SUITS[suit])


def _halves(words: list[str], rank: str, suit: str, turns_round: bool) -> Mention:
    typed = " ".join(words)
    if turns_round:  # as in '♠ A K ♥', where the king may be a spade
        ways = "one card, or parts of the cards beside it. Write each card with no space in it"
    elif _COUNTING.fullmatch(typed.lower()):
        name = f"the {'ace' if rank == 'a' else rank} of {suit.removesuffix('s')}s"
        ways = f"{name}, or a count of cards. Write '{name}' if it is one card"
    else:
        return _card(typed, rank, suit)
    return Mention(typed, fault=f"{quoted(typed)} could be {ways}.")


def _whole(word: str) -> list[Mention]:
    """A word that is one card, or several run together the same way round."""
    if _PICTURE.fullmatch(word):
        return [_picture(word)]
    if word.isascii() and word.isdigit() and int(word) in _TREYS:
        return [Mention(word, _TREYS[int(word)])]
    looks_english = len(word) > 2 and word.isalpha() and word[1:].islower()  # 'hack', 'Cast'
    for order in [_RANK_FIRST] if looks_english else [_RANK_FIRST, _SUIT_FIRST]:
        found = list(order.finditer(word.lower()))
        if sum(len(match[0]) for match in found) == len(word.lower()):
            typed = (word[slice(*match.span())] for match in found)
            return [
                _card(piece, match["rank"], match["suit"]) if match["rank"] else Mention(piece)
                for piece, match in zip(typed, found, strict=True)
            ]
    return [Mention(word, fault=f"{quoted(word)} is not a card. {HOW}")]


def _picture(sign: str) -> Mention:
    """One of Unicode's playing cards, by its name."""
    name = unicodedata.name(sign, "unknown sign").lower().removeprefix("playing card ")
    rank, _, suit = name.partition(" of ")
    if rank in _RANKS:
        return _card(sign, rank, suit)
    if name == "back":
        return Mention(sign)
    return Mention(sign, fault=f"{quoted(sign)} is the {name}, which is not in a deck of 52.")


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
    """One of the 52 cards, made from its name or its number, which is 4 * rank + suit.

    >>> kit.Card("10♥") == kit.Card(33)
    True
    >>> card = kit.Card(33)
    >>> card, card.label, card.name, card.rank
    (Th, '10♥', 'ten of hearts', 8)
    """

    __slots__ = ()

    def __new__(cls, number: int | str) -> Self:
        if isinstance(number, str):
            if len(named := read_cards(number)) != 1:
                raise CardError(f"Name one card, not {quoted(number)}.", number)
            (number,) = named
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
        return _LABELS[self]

    @property
    def name(self) -> str:
        """As it is spoken: 'ten of hearts'."""
        return f"{RANK_NAMES[self.rank]} of {SUIT_NAMES[self.suit]}"

    def __bool__(self) -> bool:
        return True  # though the two of spades is number 0

    def __repr__(self) -> str:
        return _TYPED[self]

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


_LABELS = [rank_label(card.rank) + SUIT_SIGNS[card.suit] for card in DECK]
_TYPED = [RANKS[card.rank] + SUITS[card.suit] for card in DECK]
_NUMBERS = [b"%d" % card for card in DECK]


def rank_plural(rank: int) -> str:
    return RANK_NAMES[rank].replace("six", "sixe") + "s"


def labels(cards: Iterable[Slot]) -> str:
    """Cards for a sentence: 'A♠ 10♥ ??'."""
    return " ".join(["??" if card is None else _LABELS[card] for card in cards])


def as_typed(cards: Iterable[Slot]) -> str:
    """Cards for a text field: 'As 10h ??'."""
    return " ".join(repr(card).replace("T", "10") if card else "??" for card in cards)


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


@cache
def of_rank(rank: int) -> frozenset[Card]:
    """The four cards of a rank."""
    return frozenset(DECK[4 * rank : 4 * rank + 4])


@lru_cache(maxsize=256)
def ranks_and_cards(cards: frozenset[Card]) -> tuple[Sequence[int], Sequence[Card]]:
    """The whole ranks among some cards, and the cards that are left over."""
    ranks = [rank for rank in range(ACE + 1) if of_rank(rank) <= cards]
    return ranks, [card for card in sorted(cards) if card.rank not in ranks]


def read_wilds(wild: object) -> frozenset[Card]:
    """The cards that are wild, from None, a rank, one card, or a list of ranks and cards."""
    if wild is None:
        return frozenset()
    if isinstance(wild, set | frozenset):
        wild = sorted(wild, key=quoted)
    is_list = isinstance(wild, list | tuple)
    entries = short_list("wild", wild, len(DECK), CardError) if is_list else [wild]
    singles = [_one_card(entry) for entry in entries]
    # '3s' may be a spade or the threes. Beside a card of another suit, it is a spade.
    spades_are_cards = any(card and card.suit for card in singles)
    found: set[Card] = set()
    for entry, card in zip(entries, singles, strict=True):
        may_be_plural = isinstance(entry, str) and _PLURAL_OR_SPADE.fullmatch(bare(entry[:20]))
        is_card = card and (spades_are_cards or not may_be_plural)
        found |= {card} if card and is_card else of_rank(read_rank(entry))
    return frozenset(found)


def _one_card(entry: object) -> Slot:
    if not isinstance(entry, str):
        return entry if isinstance(entry, Card) else None
    numbers = [mention.number for mention in mentions(entry)]
    return DECK[numbers[0]] if len(numbers) == 1 and numbers[0] is not None else None


def in_dealing_order(hands: Iterable[Sequence[Card]]) -> list[Card]:
    """The top of a deck that deals these hands, one card at a time."""
    return [card for lap in zip(*hands, strict=True) for card in lap]


def shuffled(cards: Iterable[Card], seed: int, shuffle: int) -> list[Card]:
    """The cards, top first. Ordering by a hash keeps a seed's deal the same in every Python."""
    start = b"%d:%d:" % (seed, shuffle)
    hashes = [sha256(start + number).digest() for number in _NUMBERS]
    return sorted(cards, key=hashes.__getitem__)


def seed_from(*words: object) -> int:
    """One seed for each combination of numbers and words, the same in every Python."""
    return int.from_bytes(sha256(repr(words).encode()).digest()[:8])
