"""Coding exercises that check themselves. The engine supplies every right answer."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import product
from math import isclose
from typing import Any

import kit
from kit.cards import DECK, Card, read_cards, shuffled
from kit.engine.table import Seat, Table
from kit.games.bingo import dead_ranks, values
from kit.games.red_and_black import best_five, total, value
from kit.words import listed
from widgets.markup import tag

Cases = Iterator[tuple[tuple[Any, ...], object]]
"""Arguments, each with the right answer."""

EXERCISES: dict[str, Callable[[], Cases]] = {}


@dataclass(frozen=True, repr=False)
class Feedback:
    passed: bool
    words: str

    def __repr__(self) -> str:
        return f"{'✓' if self.passed else '✗'} {self.words}"

    def _repr_html_(self) -> str:
        edge = (
            f"border-left:.3rem solid {'#2e9e62' if self.passed else '#d9a514'};padding:.4rem .7rem"
        )
        return str(tag("p", repr(self), style=edge))


def check(function: Callable[..., object]) -> Feedback:
    """Try your function on many deals, and hear about the first that it gets wrong."""
    name = getattr(function, "__name__", "")
    if name not in EXERCISES:
        return Feedback(False, f"Give check one of these functions: {listed(EXERCISES, 'or')}.")
    cases = list(EXERCISES[name]())
    for arguments, right in cases:
        call = f"{name}({', '.join(map(repr, arguments))})"
        try:
            answer = function(*deepcopy(arguments))
            if not _same(answer, right):
                gave = "nothing yet" if answer is None else repr(answer)[:200]
                return Feedback(False, f"{call} should give {right!r}, but gives {gave}.")
        except Exception as error:
            return Feedback(False, f"{call} stopped with {type(error).__name__}: {error}")
    return Feedback(True, f"Right! {name} agrees with the engine in all {len(cases)} cases.")


def _same(answer: object, right: object) -> bool:
    if isinstance(right, float):
        return isinstance(answer, int | float) and isclose(answer, right, abs_tol=1e-9)
    if isinstance(right, list | tuple):
        return isinstance(answer, list | tuple) and list(answer) == list(right)
    return bool(answer == right)


def _exercise(cases: Callable[[], Cases]) -> None:
    EXERCISES[cases.__name__] = cases


def _deals(*sizes: int) -> Iterator[tuple[list[Card], ...]]:
    for seed in range(60):
        deck = iter(shuffled(DECK, seed, 0))
        yield tuple([next(deck) for _ in range(size)] for size in sizes)


def _five_card_hands() -> Iterator[tuple[list[Card], str]]:
    rare = ["Ad Jd 9d 6d 3d", "Tc 9d 8s 7h 6c", "Ah 2c 3d 4s 5h", "Qh Kc Ad 2s 3h"]
    rare += ["As Kd Qh Jc Ts", "9h 8h 7h 6h 5h", "9h 9c 7h 6h 5h"]
    for cards in [*(list(read_cards(text)) for text in rare), *(deal[0] for deal in _deals(5))]:
        yield cards, kit.best_hand(cards).category


@_exercise
def is_flush() -> Cases:
    return (((cards,), "flush" in category) for cards, category in _five_card_hands())


@_exercise
def is_straight() -> Cases:
    return (((cards,), "straight" in category) for cards, category in _five_card_hands())


@_exercise
def row_hand() -> Cases:
    game = kit.IronCross()
    for mine, other, cross in _deals(4, 4, 5):
        table = game.judge([mine, other], cross, ["row", "row"]).table
        yield (mine, cross), game.claim(table, 0).hand


@_exercise
def loser_pays() -> Cases:
    table = ["As Ah Ad Ac", "2s 3h 4d 6c", "2h 3d 4c 6s"], "Ks Qh 9d 9c 8s", ["row", "row", "fold"]
    for final, cap, pot in product((False, True), (False, True), (6, 3, 9, 27)):
        yield (pot, 3, cap, final), kit.IronCross(cap=cap).judge(*table, pot, final=final).pays[1]


@_exercise
def best_on_line() -> Cases:
    game = kit.SlotMachine()
    for mine, other, square in _deals(4, 4, 9):
        table = game.judge([mine, other], square).table
        claim = game.claim(table, 0)
        yield (mine, [square[place] for place in game.layout.lines[claim.line]]), claim.hand


@_exercise
def chance_of_a_wild() -> Cases:
    for cards in (4, 1, 2, 9, 13):
        none = 1.0
        for dealt in range(cards):
            none *= (48 - dealt) / (52 - dealt)
        yield (cards,), 1 - none


@_exercise
def cards_left() -> Cases:
    for mine, called in _deals(5, 7):
        table = Table((Seat("Ann", cards=tuple(mine)),), dealer=0, board=tuple(called))
        yield (mine, called), list(kit.Bingo().after_discards(table, dead_ranks(called)).cards(0))


@_exercise
def low_and_high() -> Cases:
    for (cards,) in _deals(4):
        yield (cards,), (sum(values(cards, "low")), sum(values(cards, "high")))


@_exercise
def first_to_pick() -> Cases:
    for seed in range(60):
        play = kit.PickAPartner().start(6, seed)
        while play.decision and play.decision.kind == "show":
            play = play.choose(play.decision.options[0])
        yield ([play.table.cards(seat)[0] for seat in range(6)],), play.table.turn


@_exercise
def team_hand() -> Cases:
    game = kit.PickAPartner()
    for hands in _deals(5, 5, 5, 5):
        table = game.judge(hands, teams=[(0, 1), (2, 3)]).table
        yield ([hands[0][0], hands[1][0]], hands[0][1:] + hands[1][1:]), game.claim(table, 0).hand


@_exercise
def card_value() -> Cases:
    return (((card,), value(card)) for card in shuffled(DECK, 1, 0))


@_exercise
def lowest_total() -> Cases:
    return (((list(map(value, six)),), total(best_five(six, "low"))) for (six,) in _deals(6))


@_exercise
def who_pays() -> Cases:
    for (cards,) in _deals(5):
        pays = kit.ScrewYourNeighbor().judge([[card] for card in cards], "", ["keep"] * 5).pays
        yield (cards,), [seat for seat, chips in enumerate(pays) if chips]


@_exercise
def chance_of_paying() -> Cases:
    game = kit.ScrewYourNeighbor()
    for card in DECK[::4]:
        others = [other for other in DECK if other != card]
        paid = sum(game.judge([[card], [other]], "", ["keep"] * 2).pays[0] for other in others)
        yield (card,), paid / len(others)
