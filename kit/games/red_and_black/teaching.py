"""Prepared hands, the referee's sample, beliefs for the lab, and exercises."""

from kit.cards import DECK, shuffled
from kit.course.examples import Sample, Script
from kit.course.exercises import Cases, deals
from kit.course.labs import Belief
from kit.games.red_and_black.rules import best_five, total, value

EXAMPLES = (
    Script(
        "Low is below zero",
        "Cleo is nearest to zero, but the low half goes to the most negative total.",
        "9h Kd 7h 3c 5d / Qs 8c 2h Jc 6s / 4d 4s 3h 2c As", "Ad",
        "high, low, low", "reveal", seat=2,
    ),
    Script(
        "Alone in your half",
        "Cleo's total is nothing special, but nobody else goes low.",
        "9h Kd 7h 3c 5d / Qh 8d 2h Jd 6s / 4d 4s 3h 2c As", "Ad",
        "high, high, low", "reveal", seat=2,
    ),
    Script(
        "Five must count",
        "Ann would like to drop all three of her black cards, but she may drop only one.",
        "Kh Qd 9c 8s 2c / 2h 3d 4h Ah 5s / Ks Jc 6s 3h 7c", "Ad",
        "high, high, low", "reveal",
    ),
)  # fmt: skip

SAMPLE = Sample(
    "The middle is the one card that everybody shares.",
    {"Kh 9d 7h 2s Ad": "high", "Qs 10c 6s 3h 4c": "low", "5h 5s 3d 2c 8c": "low"},
    "6d",
    "24",
)

BELIEFS = (
    Belief(
        "The spread of totals",
        "Red and black cancel out. You always end up near zero.",
        "How are totals spread?",
        2,
        "You never fold, and you leave out whichever of your six cards you like.",
        "Spread",
    ),
    Belief(
        "Good enough",
        "Twenty is good enough to win.",
        "How good must a hand be?",
        4,
        "You go high, and a tie counts as a win; low is the mirror image. Nobody folds, and "
        "the others go whichever way takes them further from zero.",
        "GoodEnough",
    ),
)


def card_value() -> Cases:
    return (((card,), value(card)) for card in shuffled(DECK, 1, 0))


def lowest_total() -> Cases:
    return (((list(map(value, six)),), total(best_five(six, "low"))) for (six,) in deals(6))


EXERCISES = (card_value, lowest_total)
