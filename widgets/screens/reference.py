"""Screens to look things up in: the order of poker hands, and a game's source beside its rules."""

import ast
import inspect
import keyword
import re
from dataclasses import dataclass, replace
from functools import cache, cached_property
from textwrap import dedent
from typing import Self

from markupsafe import Markup

from kit import Rule, best_hand, best_low
from kit.engine.cards import RANKS, labels, rank_label
from kit.engine.errors import RuleError
from kit.engine.hands import Hand, Low
from kit.games import is_from_recipe
from widgets import draw
from widgets.markup import join, prose, tag
from widgets.screens import controls
from widgets.screens.codec import Unsaved
from widgets.screens.screen import ReadingScreen, Screen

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
    plain: Unsaved[bool] = False
    """For a beginner: no wild cards and no low hands, and the order of hands first."""

    @property
    def wild_rank(self) -> str | None:
        return None if self.plain else self.wild or None

    @cached_property
    def high(self) -> Hand:
        return best_hand(self.cards, self.wild_rank)

    @cached_property
    def low(self) -> Low:
        return best_low(self.cards, self.wild_rank)

    def with_cards(self, cards: str) -> Self:
        return replace(self, cards=cards)

    def on_try(self, fields: dict[str, str]) -> Self:
        return replace(self, cards=fields["cards"], wild="" if self.plain else fields["wild"])

    def body(self) -> Markup:
        fields = (
            controls.text_field("Try five to nine cards of your own", "cards", self.cards),
            None if self.plain else controls.select("Wild", "", WILDS, self.wild, "wild"),
            controls.submit("What have I got?", "kt-main"),
        )
        best: dict[str, Hand | Low] = (
            {"hand": self.high} if self.plain else {"high": self.high, "low": self.low}
        )
        found = [
            _rung(draw.card_row(hand.cards, hand), f"Best {half}", prose(hand.description))
            for half, hand in best.items()
        ]
        form = controls.form("try", fields, cls="kt-row kt-grow kt-try-cards")
        trial = form, tag("ul", found, cls="kt-ladder")
        order = controls.sentence("Every kind of hand, the best first"), _ladder()
        return join(order, trial) if self.plain else join(trial, order)

    def announcement(self) -> str:
        if self.plain:
            return f"Best hand: {self.high!r}."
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


_TOKEN = re.compile(
    r'''(?P<comment>#.*|"""[\s\S]*?""")|(?P<string>f?"[^"\n]*")|(?P<rule>(?:RULES|self\.rules)\.\w+)'''
    rf"|(?P<keyword>\b(?:{'|'.join(keyword.kwlist)})\b)"
)
_INKS = {"comment": "#a9b8ae", "string": "#9fe0b5", "rule": "#f2c14e", "keyword": "#8fc8ff"}
# Styles are inline, because a saved notebook has no style sheet of ours.
_ROW = "display:flex;flex-wrap:wrap;gap:.3rem 1rem;margin-bottom:.5rem"
_CODE = (
    "flex:3 1 40rem;min-width:0;margin:0;padding:.7rem;border-radius:.5rem;background:#14211b;"
    "color:#f4f1e6;font-size:.72rem;line-height:1.4;white-space:pre-wrap"
)


class SourceScreen(ReadingScreen):
    """Shows every method of a game that names one of its rules, or else its recipe."""

    title = "The source of {game}"

    @cached_property
    def text(self) -> str:
        try:
            return inspect.getsource(type(self.game))
        except (OSError, TypeError):
            raise RuleError(f"{self.game.title} isn't in a file, so it has no source.") from None

    def methods(self) -> list[tuple[str, list[Rule]]]:
        """Each method's code, with the rules that it names."""
        found = []
        for node in ast.walk(ast.parse(self.text)):
            if isinstance(node, ast.FunctionDef):
                code = dedent(ast.get_source_segment(self.text, node, padded=True) or "")
                names = re.findall(r"(?:RULES|self\.rules)\.(\w+)", code)
                named = (getattr(self.game.rules, name, None) for name in names)
                if rules := {rule for rule in named if isinstance(rule, Rule)}:
                    found.append((code, sorted(rules, key=lambda rule: rule.number)))
        return found

    def body(self) -> Markup:
        if is_from_recipe(self.game):
            return tag("pre", _coloured(self.game.stored_as), style=_CODE)
        rows = []
        told: set[Rule] = set()
        for code, rules in self.methods():
            beside = [
                tag(
                    "p",
                    tag("b", f"Rule {rule.number}. "),
                    "As above." if rule in told else rule.text,
                )
                for rule in rules
            ]
            told.update(rules)
            side = tag("div", beside, style="flex:1 1 10rem;font-size:.85rem")
            rows.append(tag("div", tag("pre", _coloured(code), style=_CODE), side, style=_ROW))
        return join(rows)

    def plain_text(self) -> str:
        if is_from_recipe(self.game):
            return self.game.stored_as
        return f"<The source of {self.game.title}, beside its rules>"


def _coloured(code: str) -> Markup:
    parts: list[str] = []
    done = 0
    for token in _TOKEN.finditer(code):
        ink = _INKS[token.lastgroup or ""]
        parts += [code[done : token.start()], tag("span", token[0], style=f"color:{ink}")]
        done = token.end()
    return join(parts, code[done:])
