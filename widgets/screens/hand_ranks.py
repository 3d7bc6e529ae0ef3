"""The order of poker hands, and a place to try any cards."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Self

from markupsafe import Markup

from kit import best_hand, best_low
from kit.cards import RANKS, labels, rank_label
from kit.hands import Hand, Low
from widgets import draw
from widgets.markup import join, prose, tag
from widgets.screens import controls
from widgets.screens.base import Screen
from widgets.screens.codec import Unsaved

# The engine names each of these and puts them in order.
LADDER = {
    "Ks Kh Kd Kc 7s": "needs a wild card",
    "9h 8h 7h 6h 5h": "five in a row, all one suit",
    "Qs Qh Qd Qc 4s": "four of one rank",
    "8s 8h 8d Kc Ks": "three of one rank, two of another",
    "Ad Jd 9d 6d 3d": "all one suit",
    "Tc 9d 8s 7h 6c": "five in a row",
    "5s 5h 5d Kc 2s": "three of one rank",
    "Js Jh 4d 4c 9s": "two pairs of different ranks",
    "As Ah Td 6c 3s": "two of one rank",
    "Kh Jc 8d 5s 2h": "none of the above",
}
WILDS = {"": "nothing"} | {rank: f"every {rank_label(n)}" for n, rank in enumerate(RANKS)}


@dataclass(frozen=True)
class HandRanksScreen(Screen):
    title = "The order of poker hands"

    cards: Unsaved[str] = "Ah Kh Qh 7c 10h 3s 2d"
    """As they were typed, or in any form that a notebook may give."""
    wild: Unsaved[str] = "7"

    @cached_property
    def high(self) -> Hand:
        return best_hand(self.cards, self.wild or None)

    @cached_property
    def low(self) -> Low:
        return best_low(self.cards, self.wild or None)

    def with_cards(self, cards: str) -> Self:
        return replace(self, cards=cards)

    def on_try(self, fields: dict[str, str]) -> Self:
        return replace(self, cards=fields["cards"], wild=fields["wild"])

    def body(self) -> Markup:
        fields = (
            controls.text_field("Try five to nine cards of your own", "cards", self.cards),
            controls.select("Wild", "", WILDS, self.wild, "wild"),
            controls.submit("What have I got?", "kt-main"),
        )
        found = [
            _rung(draw.card_row(hand.cards, hand), f"Best {half}", prose(hand.description))
            for half, hand in (("high", self.high), ("low", self.low))
        ]
        return join(
            controls.form("try", fields, cls="kt-row kt-grow kt-try-cards"),
            tag("ul", found, cls="kt-ladder"),
            controls.sentence("Every kind of hand, the best first"),
            _ladder(),
        )

    def announcement(self) -> str:
        return f"Best high: {self.high!r}. Best low: {self.low!r}."

    def picture(self) -> str:
        return draw.card_row(self.high.cards, self.high)


@cache
def order_of_hands() -> Markup:
    """The ladder in words, which is light enough to go with every page of another screen."""
    rungs = (
        tag(
            "li",
            tag("b", hand.category.capitalize()),
            f": {words}",
            tag("span", prose(labels(hand.cards))),
        )
        for hand, words in _best_first()
    )
    return tag("ol", rungs, cls="kt-order", aria_label="Poker hands, the best first")


def _best_first() -> list[tuple[Hand, str]]:
    hands = (
        (best_hand(cards, "7" if "wild" in words else None), words)
        for cards, words in LADDER.items()
    )
    return sorted(hands, reverse=True)


def _ladder() -> Markup:
    rungs = [
        _rung(draw.card_row(hand.cards, hand), f"{place}. {hand.category.capitalize()}", words)
        for place, (hand, words) in enumerate(_best_first(), 1)
    ]
    return tag("ol", rungs, cls="kt-ladder")


def _rung(cards: Markup, title: str, words: str) -> Markup:
    return tag("li", cards, tag("span", tag("b", title), tag("span", words, cls="kt-small")))
