"""The words for a hand that is made with one line of the board."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from kit.cards import RANK_NAMES, SUIT_NAMES, Card, Pile, known
from kit.coach.reasons import hands
from kit.coach.reasons.reason import Holding, Reason, lighting
from kit.engine.steps import Spotlight
from kit.hands import Low, ace_low, best_of
from kit.poker.lines import LineGame
from kit.strategy.turn import Turn
from kit.words import a, capital, listed, spelled

GOOD_LOW = 8
"""The highest card in a low that is worth playing for, where the table sets no bar."""
GOOD_DRAW = 8
"""So many outs are worth a mention in the first sentence."""


class LineHand:
    """A seat's cards, and what has turned up on each line. A card at `apart` is no ordinary out."""

    def __init__(self, game: LineGame, turn: Turn, apart: Collection[int] = ()) -> None:
        self.game, self.turn, self.own = game, turn, turn.view.cards
        self.wild, self.deck = game.wild_on(turn.table), hands.unseen(turn.table)
        self.wilds = [card for card in self.own if card.rank == self.wild]
        up = {place: card for place, card in enumerate(turn.table.board) if card in turn.view.board}
        places = game.layout.lines
        self.lines = {name: known(map(up.get, places[name])) for name in places}
        self.hidden = {name: len(places[name]) - len(self.lines[name]) for name in places}
        self.open = [name for name in places if set(places[name]) - {*up, *apart}]
        self.may_change = any(self.hidden.values())
        best = {name: hands.made(self.ways(line), self.wild) for name, line in self.lines.items()}
        self.line = max(best, key=lambda name: (best[name].height, -self.hidden[name]))
        self.hand = best[self.line]

    def ways(self, line: Pile) -> list[Pile]:
        return list(self.game.fives(self.own, line)) or [self.own + line]

    def holding(self, look: str, more: Reason | None = None) -> Holding:
        """`look` is the first step of a hint, and `more` is anything else about the cards."""
        (low, with_low), (draw, out_count) = self._low(), self._draw()
        (threat, weakness), lead, hi_lo = self._threat(), self._lead(), self.game.hi_lo
        hope = f"with {out_count} cards to improve it" if out_count >= GOOD_DRAW else ""
        strength = f"with {_wilds(self.wilds)} in hand" if self.wilds else ""
        if self.wild is not None and not self.wilds:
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
        shared = hands.SHARED if self.hand.is_shared(self.own) else None
        return self.hand.reason(text, line).then(shared, lighting(self.wilds))

    def _draw(self) -> tuple[Reason | None, int]:
        """The line on which most cards would help, and how many they are."""
        if not self.open:
            return None if self.may_change else Reason("cards", "No more cards are coming."), 0
        lifts = {
            shown: hands.outs(self.ways, shown, self.deck, self.hand.level, self.wild)
            for shown in {self.lines[name] for name in self.open}
        }
        found = {
            name: hands.own_outs(lifts[self.lines[name]], self.own, self.wild) for name in self.open
        }
        line = max(found, key=lambda name: len(found[name]))
        if not (cards := found[line]):
            text = "Any card that improves it would help everybody."
            return hands.NO_OUTS._replace(text=text) if any(lifts.values()) else hands.NO_OUTS, 0
        anywhere = len(found) > 1 and all(others == cards for others in found.values())
        sentence = f"{'' if anywhere else f'in the {line}, '}{{}} would improve it"
        where = Reason("cards", "", Spotlight(lines=() if anywhere else (line,)), {"draw": line})
        lit = hands.drawing(self.ways, self.lines[line], cards, self.wild)
        return hands.improving(cards, self.deck, sentence, self.wild).then(where, lit), len(cards)

    def _low(self) -> tuple[Reason | None, str]:
        """What there is for the low half, and a few words on it if it is good."""
        if not self.game.hi_lo:
            return None, ""
        bar = self.game.low_qualifier or GOOD_LOW
        fives = [pile for line in self.lines.values() for pile in self.ways(line) if pile[4:]]
        low = best_of(Low, fives, self.wild) if fives else None
        if low and (low.qualifies(bar) or (self.game.qualifies(low) and not self.may_change)):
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
        ranks = {self.wild, *(card.rank for card in held)}
        cards = [card for card in self.deck if ace_low(card.rank) <= bar and card.rank not in ranks]
        if len(held) < 4 or not cards:
            return said, ""
        sentence = f"in the {line}, {{}} would complete it"
        completing = hands.improving(cards, self.deck, sentence, fact="low_outs")
        return said.then(completing, lighting(held, [line])), " with four cards to a low"

    def _low_cards(self, pile: Pile, bar: int) -> list[Card]:
        tame = {c.rank: c for c in pile if c.rank != self.wild and ace_low(c.rank) <= bar}
        return [*tame.values(), *(card for card in pile if card.rank == self.wild)]

    def _lead(self) -> int:
        """The lead over the best hand possible. It is quick to count only if whole lines play."""
        piles = ((line, pile) for line in self.lines.values() for pile in self.ways(line))
        if self.may_change or not all(set(line) <= set(pile) for line, pile in piles):
            return -1
        best = max(hands.ceiling(line, self.deck, self.wild) for line in self.lines.values())
        return self.game.claim(self.turn.table, self.turn.seat).strength - best

    def _threat(self) -> tuple[Reason | None, str]:
        """The line that offers the others most, and a few words on it."""
        offers = {name: _offer(line, self.wild) for name, line in self.lines.items() if line}
        line = max(offers, key=lambda name: offers[name].worth, default="")
        if not line or not offers[line].worth:
            return None, ""
        _, what, does, cards = offers[line]
        text, light = f"{capital(what)} in the {line} {does}.", Spotlight((), cards, (line,))
        return Reason("others", text, light, {"threat": line}), f"with {what} on the board"


class _Offer(NamedTuple):
    """What a line gives to everybody."""

    worth: int
    what: str
    does: str
    cards: Pile


def _offer(line: Pile, wild: int | None) -> _Offer:
    if wilds := [card for card in line if card.rank == wild]:
        does = f"{'lift' if wilds[1:] else 'lifts'} everybody's hand"
        return _Offer(4 * len(wilds), _wilds(wilds), does, tuple(wilds))
    if (hand := hands.made([line])).level:
        return _Offer(2 * hand.level, hand.words, "could give someone a full house", hand.cards)
    ((suit, count),) = Counter(card.suit for card in line).most_common(1)
    suited = f"{spelled(count)} {SUIT_NAMES[suit]}"
    return _Offer(int(count >= 3), suited, "could give someone a flush", line)


def _wilds(cards: list[Card]) -> str:
    return f"{spelled(len(cards))} wild cards" if cards[1:] else "a wild card"


def _a_low(low: Low) -> str:
    return f"a low of {low.description.removesuffix(' low')}"
