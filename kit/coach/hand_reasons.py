"""The coach's words for a seat's cards: a poker hand, its outs, and the lines that it may use."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from kit.coach.reasons import Holding, Reason, lighting
from kit.coach.strategy import Turn
from kit.engine.cards import RANK_NAMES, SUIT_NAMES, Card, Pile, known
from kit.engine.hands import CATEGORIES, Hand, Low, Ranks, Wild, ace_low, any_mix, as_cards, best_of
from kit.engine.scoring import Half, ScoredGame
from kit.engine.table import Spotlight, Table
from kit.engine.words import a, capital, counted, listed, spelled
from kit.odds.batch import categories, every_deal, rank

Ways = Callable[[Pile], Iterable[Pile]]
"""Given some shared cards, the piles of up to five that a seat may play."""

LEVELS = list(CATEGORIES)
SHARED = Reason("cards", "That comes from the middle, so everybody has it.")
NO_OUTS = Reason("cards", "No single card would make it a better kind of hand.", facts={"outs": 0})
HIGH_CARD, PAIR, TWO_PAIR, THREE, STRAIGHT, FLUSH, FULL_HOUSE, FOUR = range(8)
_DECIDING_CARDS = {HIGH_CARD: 1, PAIR: 2, TWO_PAIR: 4, THREE: 3, FOUR: 4}


class Made(NamedTuple):
    """The best poker hand in some cards, which may be fewer than five."""

    level: int
    ranks: Ranks
    """The most important first."""
    words: str
    """'a pair of nines', 'a flush, ace high'."""
    cards: Pile
    """Those that make it what it is, without the kickers."""
    became: tuple[tuple[Card, Card], ...] = ()

    @property
    def height(self) -> tuple[int, Ranks]:
        """The greater is the better hand."""
        return self.level, self.ranks

    @property
    def name(self) -> str:
        """Short and singular, to follow 'your': 'pair of nines', 'flush'."""
        return self.words.removeprefix("a ") if self.level <= PAIR else LEVELS[self.level]

    def is_shared(self, own: Pile) -> bool:
        """Whether none of these cards has a part in it."""
        return not set(self.cards) & set(own)

    def reason(self, text: str, line: str = "") -> Reason:
        light = Spotlight((), self.cards, (line,) if line else (), self.became)
        return Reason("cards", text, light, {"hand": self.words, "line": line})


def adding_to(own: Pile) -> Ways:
    """The ways of a game in which any five of a seat's own cards and the shared ones play."""
    return lambda shared: any_mix(own + shared)


def made(piles: Iterable[Pile], wild: Wild = None) -> Made:
    """The best of some piles."""
    hand = best_of(Hand, piles, wild)
    level = LEVELS.index(hand.category)
    cards = hand.cards[: _DECIDING_CARDS.get(level, 5)]
    return Made(level, hand.ranks, hand.description, cards, tuple(hand.became.items()))


def outs(
    ways: Ways, shared: Pile, deck: Sequence[Card], level: int, wild: Wild = None
) -> dict[Card, int]:
    """The cards that would lift a hand above a level by joining the shared ones, and to what."""
    blank = deck[0]
    piles = [[c for c in pile if c != blank] for pile in ways((*shared, blank)) if blank in pile]
    hands = np.vstack([np.array(piles, int).T.repeat(len(deck), 1), np.tile(deck, len(piles))])
    values = rank(hands.astype(np.uint8), wild).reshape(len(piles), -1).max(0)
    levels = categories(values).tolist()
    return {card: new for card, new in zip(deck, levels, strict=True) if new > level}


def own_outs(found: dict[Card, int], own: Pile, wild: Wild = None) -> list[Card]:
    """Without those that do as much for everybody: a wild, or one that pairs a shared card."""
    held = {card.rank for card in own}
    tame = (card for card in found if card not in as_cards(wild))
    return [card for card in tame if card.rank in held or found[card] > THREE]


def any_of(cards: Collection[Card], deck: Sequence[Card], wild: Wild = None) -> str:
    """'any queen or heart'. No single card is named, as that might look like a peek."""
    spoilt = {card.suit for card in deck if card not in cards and card not in as_cards(wild)}
    suits = sorted({card.suit for card in cards} - spoilt)
    rest = {card.rank for card in cards if card.suit not in suits}
    ranks = rest - {card.rank for card in deck if card not in cards}
    kinds = [RANK_NAMES[number] for number in sorted(ranks, reverse=True)]
    kinds += [SUIT_NAMES[suit].removesuffix("s") for suit in suits]
    if rest != ranks:  # only one hand asks for both a rank and a suit
        kinds.append("card that makes a straight flush")
    return "any " + listed(kinds, "or")


def improving(
    cards: Collection[Card],
    deck: Sequence[Card],
    sentence: str = "{} would improve it",
    wild: Wild = None,
    fact: str = "outs",
) -> Reason:
    """'Any queen or heart would improve it: 11 cards.'"""
    before, _, after = sentence.rpartition("{}")  # a line's name may have braces of its own
    text = capital(before + any_of(cards, deck, wild) + after)
    return Reason("cards", f"{text}: {counted(len(cards), 'card')}.", facts={fact: len(cards)})


def drawing(ways: Ways, shared: Pile, cards: Iterable[Card], wild: Wild = None) -> Reason:
    """Lights the cards that those outs would go with."""
    samples = {card.rank: card for card in cards}.values()
    hands = ((new, made(ways((*shared, new)), wild)) for new in samples)
    return lighting(card for new, hand in hands for card in hand.cards if card != new)


def draw_to(
    own: Pile, shared: Pile, table: Table, level: int, held: Pile, wild: int | None = None
) -> Reason | None:
    """The outs where any five cards play, if there are some that pair what is `held` or better."""
    ways, deck = adding_to(own), table.unseen
    wilds = tuple(card for card in deck if card.rank == wild)
    cards = own_outs(outs(ways, shared, deck, level, wild), held + wilds)
    if not cards:
        return None
    return improving(cards, deck, wild=wild).then(drawing(ways, shared, cards, wild))


def ceiling(showing: Pile, deck: Sequence[Card], wild: Wild = None) -> int:
    """The value of the best hand that unseen cards could make of these, by filling them to five."""
    shown = np.array(showing, np.uint8)[:, None]
    return max(
        int(rank(np.vstack([shown.repeat(more.shape[1], 1), more]), wild).max())
        for more in every_deal(deck, [5 - len(showing)])
    )


GOOD_LOW = 8
"""The highest card in a low that is worth playing for, where the table sets no bar."""
GOOD_DRAW = 8
"""So many outs are worth a mention in the first sentence."""


class LineHand:
    """A seat's cards, and what has turned up on each line. A card at `apart` is no ordinary out."""

    def __init__(
        self, game: ScoredGame, turn: Turn, apart: Collection[int] = (), to_come: int = 0
    ) -> None:
        """`to_come` is how many cards the seat is still to be dealt."""
        self.game, self.turn, self.own = game, turn, turn.view.cards
        self.wild, self.deck = game.wild_cards(turn.table, turn.seat), turn.table.unseen
        self.wilds = [card for card in self.own if card in self.wild]
        up = {place: card for place, card in enumerate(turn.table.board) if card in turn.view.board}
        places = game.layout.playable
        self.lines = {name: known(map(up.get, places[name])) for name in places}
        self.hidden = {name: to_come + len(places[name]) - len(self.lines[name]) for name in places}
        self.open = [name for name in places if to_come or set(places[name]) - {*up, *apart}]
        self.may_change = any(self.hidden.values())
        best = {name: made(self.ways(line), self.wild) for name, line in self.lines.items()}
        self.line = max(best, key=lambda name: (best[name].height, -self.hidden[name]))
        self.hand = best[self.line]

    def ways(self, line: Pile) -> list[Pile]:
        return list(self.game.fives(self.own, line)) or [self.own + line]

    def holding(self, look: str, more: Reason | None = None) -> Holding:
        """`look` is the first step of a hint, and `more` is anything else about the cards."""
        (low, with_low), (draw, out_count) = self._low(), self._draw()
        (threat, weakness), lead, hi_lo = self._threat(), self._lead(), self.game.splits_pot
        hope = f"with {out_count} cards to improve it" if out_count >= GOOD_DRAW else ""
        strength = f"with {_wilds(self.wilds)} in hand" if self.wilds else ""
        if self.wild and not self.wilds:
            weakness = "with no wild card of your own"
        if self.hand.is_shared(self.own):
            weakness = "which everybody shares"
        if with_low:  # those asides are all about the high hand
            strength = hope = weakness = ""
        cards = self._now().then(draw, more)
        if lead >= 0:
            strength = "the best high hand possible" if hi_lo else "the best hand possible"
            beat = "beat or tie" if lead > 0 else "beat"
            text = f"Nobody can {beat} it for high." if hi_lo else f"Nobody can {beat} it."
            cards = cards.then(Reason("cards", text, facts={"unbeatable": True}))
        return Holding(
            f"your {self.hand.name}{with_low}",
            Reason("look", look, Spotlight(cards=self.own + self.turn.view.board)),
            cards.then(low),
            threat,
            strength,
            hope,
            weakness,
            splits=hi_lo,
            sure=(lead > 0) / (1 + hi_lo),
            may_change=self.may_change,
        )

    def _now(self) -> Reason:
        line = "" if set(self.hand.cards) <= set(self.own) else self.line
        text = f"the {line} gives you" if line else "you have"
        text = capital(f"{'so far ' if self.may_change else ''}{text} {self.hand.words}.")
        if self.wilds:
            wilds = listed(card.label for card in self.wilds)
            text += f" Your {wilds} {'are' if self.wilds[1:] else 'is'} wild."
        shared = SHARED if self.hand.is_shared(self.own) else None
        return self.hand.reason(text, line).then(shared, lighting(self.wilds))

    def _draw(self) -> tuple[Reason | None, int]:
        """The line on which most cards would help, and how many they are."""
        if not self.open:
            return None if self.may_change else Reason("cards", "No more cards are coming."), 0
        lifts = {
            shown: outs(self.ways, shown, self.deck, self.hand.level, self.wild)
            for shown in {self.lines[name] for name in self.open}
        }
        found = {name: own_outs(lifts[self.lines[name]], self.own, self.wild) for name in self.open}
        line = max(found, key=lambda name: len(found[name]))
        if not (cards := found[line]):
            text = "Any card that improves it would help everybody."
            text = text if self.game.layout.places else "Only a wild card would improve it."
            return NO_OUTS._replace(text=text) if any(lifts.values()) else NO_OUTS, 0
        anywhere = not line or (len(found) > 1 and all(each == cards for each in found.values()))
        sentence = f"{'' if anywhere else f'in the {line}, '}{{}} would improve it"
        where = Reason("cards", "", Spotlight(lines=() if anywhere else (line,)), {"draw": line})
        lit = drawing(self.ways, self.lines[line], cards, self.wild)
        return improving(cards, self.deck, sentence, self.wild).then(where, lit), len(cards)

    def _low(self) -> tuple[Reason | None, str]:
        """What there is for the low half, and a few words on it if it is good."""
        half = next((h for h in self.game.halves if h.is_low and h.suit is None), None)
        if half is None:
            return None, ""
        bar = half.bar or GOOD_LOW
        fives = [pile for line in self.lines.values() for pile in self.ways(line) if pile[4:]]
        low = best_of(Low, fives, self.wild) if fives else None
        if low and (low.qualifies(bar) or (half.allows(low) and not self.may_change)):
            text, facts = f"You also have {_a_low(low)}.", {"low": low.description}
            name = f" with {a(RANK_NAMES[low.ranks[0]])} low" if low.qualifies(bar) else ""
            return Reason("cards", text, Spotlight(cards=low.cards), facts), name
        return self._low_draw(bar)

    def _low_draw(self, bar: int) -> tuple[Reason, str]:
        draws = [
            (line, held)
            for line, shown in self.lines.items()
            for pile in self.ways(shown)
            if len(held := self._low_cards(pile, bar)) + self.hidden[line] >= 5
        ]
        if not draws:
            text = f"You can't make a low of {bar} or better."
            return Reason("cards", text, facts={"low_bar": bar}), ""
        line, held = max(draws, key=lambda draw: len(draw[1]))
        text = f"A good low takes five different cards of {bar} or under, and you have {len(held)}."
        said = Reason("cards", text, facts={"low_bar": bar, "low_cards": len(held)})
        ranks, tame = {c.rank for c in held if c not in self.wild}, set(self.deck) - self.wild
        cards = sorted(c for c in tame if ace_low(c.rank) <= bar and c.rank not in ranks)
        if len(held) < 4 or not cards:
            return said, ""
        sentence = f"{f'in the {line}, ' if line else ''}{{}} would complete your low"
        completing = improving(cards, self.deck, sentence, fact="low_outs")
        return said.then(
            completing, lighting(held, filter(None, [line]))
        ), " with four cards to a low"

    def _low_cards(self, pile: Pile, bar: int) -> list[Card]:
        tame = {c.rank: c for c in pile if c not in self.wild and ace_low(c.rank) <= bar}
        return [*tame.values(), *(card for card in pile if card in self.wild)]

    def _lead(self) -> float:
        """The lead over the best hand possible. It is quick to count only if whole lines play."""
        piles = ((line, pile) for line in self.lines.values() for pile in self.ways(line))
        is_plain = self.game.halves[0] == Half() and not self.game.wild_rule.low_hole
        fills = (len(pile) == 5 > len(line) > 2 and set(line) <= set(pile) for line, pile in piles)
        if self.may_change or not (is_plain and all(fills)) or self.game.declarations:
            return -1
        best = max(ceiling(line, self.deck, self.wild) for line in self.lines.values())
        return self.game.claim(self.turn.table, self.turn.seat).strength - best

    def _threat(self) -> tuple[Reason | None, str]:
        """The line that offers the others most, and a few words on it."""
        offers = {name: _offer(line, self.wild) for name, line in self.lines.items() if line}
        line = max(offers, key=lambda name: offers[name].worth, default="")
        if not offers or not offers[line].worth:
            return None, ""
        _, what, does, cards = offers[line]
        text = f"{capital(what)} in the {line or 'middle'} {does}."
        light = Spotlight((), cards, (line,) if line else ())
        return Reason("others", text, light, {"threat": line}), f"with {what} on the board"


class _Offer(NamedTuple):
    """What a line gives to everybody."""

    worth: int
    what: str
    does: str
    cards: Pile


def _offer(line: Pile, wild: Wild) -> _Offer:
    if wilds := [card for card in line if card in as_cards(wild)]:
        does = f"{'help' if wilds[1:] else 'helps'} everybody's hand"
        return _Offer(4 * len(wilds), _wilds(wilds), does, tuple(wilds))
    if PAIR <= (hand := made(any_mix(line))).level <= THREE:
        return _Offer(2 * hand.level, hand.words, "could give someone a full house", hand.cards)
    ((suit, count),) = Counter(card.suit for card in line).most_common(1)
    suited = f"{spelled(count)} {SUIT_NAMES[suit]}"
    return _Offer(
        int(count >= 3),
        suited,
        "could give someone a flush",
        tuple(c for c in line if c.suit == suit),
    )


def _wilds(cards: list[Card]) -> str:
    return f"{spelled(len(cards))} wild cards" if cards[1:] else "a wild card"


def _a_low(low: Low) -> str:
    return f"a low of {low.description.removesuffix(' low')}"
