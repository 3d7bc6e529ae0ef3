"""The words for a hand that is made with one line of the board."""

from collections import Counter
from collections.abc import Collection

from kit.cards import RANK_NAMES, SUIT_NAMES, Card, labels
from kit.coach.reasons.chances import a
from kit.coach.reasons.hands import (
    HIGH_CARD,
    Made,
    ceiling,
    drawing,
    improving,
    made,
    outs,
    own_outs,
    unseen,
)
from kit.coach.reasons.reason import Holding, Reason
from kit.engine.steps import Spotlight
from kit.hands import Low, ace_low, best_of
from kit.poker.lines import LineGame, Pile
from kit.strategy.turn import Turn
from kit.words import capital, counted, spelled

GOOD_LOW = 8
"""The highest card in a low that is worth playing for, where the table sets no bar."""
GOOD_DRAW = 8
"""So many outs are worth a mention in the first sentence."""


class LineHand:
    """A seat's cards, and what has turned up on each line. A card at `apart` is no ordinary out."""

    def __init__(self, game: LineGame, turn: Turn, apart: Collection[int] = ()) -> None:
        self.game, self.turn, self.own = game, turn, turn.view.cards
        table, lines = turn.table, game.layout.lines
        self.wild, self.deck = game.wild_on(table), unseen(table)
        up = {place: card for place, card in enumerate(table.board) if card in table.face_up}
        self.lines = {
            name: table.showing(up.get(place) for place in places) for name, places in lines.items()
        }
        self.open = [name for name, places in lines.items() if set(places) - {*up, *apart}]
        self.may_change = len(up) < len(game.layout.places)
        hands = {name: made(self.ways(line), self.wild) for name, line in self.lines.items()}
        self.line = max(hands, key=lambda name: hands[name][:2])
        self.hand = hands[self.line]

    def ways(self, line: Pile) -> list[Pile]:
        return list(self.game.fives(self.own, line)) or [self.own + line]

    def holding(self, look: str, *more: Reason | None) -> Holding:
        """`look` is the first step of a hint, and `more` is anything else about the cards."""
        (low, with_low), (draw, count) = self._low(), self._draw()
        threat, danger = self._threat()
        lead = self._lead()
        strength = f"with {count} cards to improve it" if count >= GOOD_DRAW else ""
        if wilds := [card for card in self.own if card.rank == self.wild]:
            strength = f"with {_wilds(wilds)} in hand"
        elif self.wild is not None:
            danger = danger or "with no wild card"
        if not set(self.hand.cards) & set(self.own):
            danger = "which everybody shares"
        return Holding(
            f"your {self.hand.name}{with_low}",
            Reason("look", look, Spotlight(cards=self.own + self.turn.view.board)),
            self._now(wilds).then(draw, *more, self._unbeatable(lead), low),
            threat,
            "which nothing can beat" if lead == 0 else strength,
            danger,
            self.game.hi_lo,
            (lead > 0) / (1 + self.game.hi_lo),
            self.may_change,
        )

    def _now(self, wilds: list[Card]) -> Reason:
        line = "" if set(self.hand.cards) <= set(self.own) else self.line
        text = f"With the {line} you have" if line else "Your own cards make"
        text += f" {self.hand.words}{' so far' * self.may_change}."
        if wilds:
            text += f" Your {labels(wilds)} {'are' if wilds[1:] else 'is'} wild."
        elif not set(self.hand.cards) & set(self.own):
            text += " So does everybody else, at the least."
        return self.hand.reason(text, line).then(Reason("cards", "", Spotlight(cards=(*wilds,))))

    def _draw(self) -> tuple[Reason | None, int]:
        """The line on which most cards would help, and how many they are."""
        if not self.open:
            return None if self.may_change else Reason("cards", "No more cards are coming."), 0
        lifts = {
            shown: outs(self.ways, shown, self.deck, self.hand.level, self.wild)
            for shown in {self.lines[name] for name in self.open}
        }
        found = {it: own_outs(lifts[self.lines[it]], self.own, self.wild) for it in self.open}
        line = max(found, key=lambda name: len(found[name]))
        if not (cards := found[line]):
            but = ", unless it helps everybody" if any(lifts.values()) else ""
            text = f"No one card would make it a better kind of hand{but}."
            return Reason("cards", text, facts={"outs": 0}), 0
        anywhere = len(found) > 1 and all(others == cards for others in found.values())
        would = f"would improve it{'' if anywhere else f' in the {line}'}"
        where = Reason("cards", "", Spotlight(lines=() if anywhere else (line,)), {"draw": line})
        lit = drawing(self.ways, self.lines[line], cards, self.wild)
        return improving(cards, self.deck, would, self.wild).then(where, lit), len(cards)

    def _low(self) -> tuple[Reason | None, str]:
        """What there is for the low half, and a few words on it if it is good."""
        if not self.game.hi_lo:
            return None, ""
        bar = self.game.low_qualifier or GOOD_LOW
        piles = [pile for line in self.lines.values() for pile in self.ways(line)]
        fives = [pile for pile in piles if len(pile) == 5]
        low = best_of(Low, fives, self.wild) if fives else None
        if low and (low.qualifies(bar) or (self.game.qualifies(low) and not self.may_change)):
            text, light = f"For low you have {low.description[:-4]}.", Spotlight(cards=low.cards)
            name = f" with {a(RANK_NAMES[low.ranks[0]])} low" * low.qualifies(bar)
            return Reason("cards", text, light, {"low": low.description}), name
        if not self.may_change:
            return Reason("cards", "You have no low that counts.", facts={"low": ""}), ""
        held = max((self._low_cards(pile, bar) for pile in piles), key=len)
        text = f"A good low takes five different cards of {bar} or under, and you have {len(held)}."
        name = " with four cards to a low" * (len(held) == 4)
        return Reason("cards", text, facts={"low_bar": bar, "low_cards": len(held)}), name

    def _low_cards(self, pile: Pile, bar: int) -> list[Card]:
        tame = {c.rank: c for c in pile if c.rank != self.wild and ace_low(c.rank) <= bar}
        return [*tame.values(), *(card for card in pile if card.rank == self.wild)]

    def _lead(self) -> int:
        """The lead over the best hand possible, where whole lines play and that is soon counted."""
        piles = [(line, pile) for line in self.lines.values() for pile in self.ways(line)]
        if self.may_change or not all(set(line) <= set(pile) for line, pile in piles):
            return -1
        best = max(ceiling(line, self.deck, self.wild) for line in self.lines.values())
        return self.game.claim(self.turn.table, self.turn.seat).strength - best

    def _unbeatable(self, lead: int) -> Reason | None:
        text = f"Nobody can beat it{' for high' * self.game.hi_lo}{' or tie it' * (lead > 0)}."
        return Reason("cards", text, facts={"unbeatable": True}) if lead >= 0 else None

    def _threat(self) -> tuple[Reason | None, str]:
        """The line that offers the others most, and a few words on it."""
        offers = {name: _offer(line, self.wild) for name, line in self.lines.items() if line}
        line = max(offers, key=lambda name: offers[name][0], default="")
        if not line or not offers[line][0]:
            return None, ""
        _, what, so, cards = offers[line]
        text = f"{capital(what)} in the {line} {so}."
        light = Spotlight(cards=cards, lines=(line,))
        return Reason("others", text, light, {"threat": line}), f"with {what} there for everybody"


def _offer(line: Pile, wild: int | None) -> tuple[int, str, str, Pile]:
    """How much a line gives to everybody, what that is, what follows, and the cards."""
    wilds = [card for card in line if card.rank == wild]
    if wilds:
        so = f"lift{'s' * (not wilds[1:])} everybody's hand"
        return 4 * len(wilds), _wilds(wilds), so, tuple(wilds)
    shared: Made = made([line])
    if shared.level > HIGH_CARD:
        so = "could give someone a full house"
        return 2 * shared.level, shared.words, so, shared.cards
    ((suit, count),) = Counter(card.suit for card in line).most_common(1)
    return count >= 3, f"{spelled(count)} {SUIT_NAMES[suit]}", "could give someone a flush", line


def _wilds(cards: list[Card]) -> str:
    return counted(len(cards), "wild card") if cards[1:] else "a wild card"
