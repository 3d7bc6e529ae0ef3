"""Prepared hands, the referee's sample, beliefs for the lab, and exercises."""

from kit.cards import DECK
from kit.course.examples import Sample, Script
from kit.course.exercises import Cases, deals
from kit.course.labs import Belief
from kit.games.screw_your_neighbor.rules import ScrewYourNeighbor

_ONE_HAND = {"deals": 1}
_SOLVED = "Everyone plays as well as can be, from a fresh deck, with chips to spare."

EXAMPLES = (
    Script(
        "A blocked swap",
        "Ann wants to be rid of her three, but Ben has a king.",
        "3c / Kd / 8h / 6s", "Tc", "swap, block, keep, keep, keep", "ask",
        start=_ONE_HAND,
    ),
    Script(
        "An ace can't block",
        "Ben loses his ace, and the two travels on round the table.",
        "2c / Ad / 5h / 9s", "Jc", "swap, swap, swap, swap", "ask", start=_ONE_HAND,
        seat=1,
    ),
    Script(
        "Keeping a low card",
        "Ben is handed a five. He keeps it, because he knows that Ann now has his three.",
        "5c / 3d / Jh / 9s", "2c", "swap, keep, keep, keep", "ask", start=_ONE_HAND,
        seat=1,
    ),
    Script(
        "The last two",
        "Ben may not look until Ann has chosen, so his king can't block.",
        "4c / Kd", "8s", "swap, swap", "no look", start=_ONE_HAND, seat=1,
    ),
)  # fmt: skip

SAMPLE = Sample(
    "Give each card as it was dealt, before any swaps. The middle is the top of the deck, "
    "which matters only if the dealer swapped.",
    {"3h": "swap", "As": "swap", "Kd": "keep", "5c": "swap"},
    "9s",
    "",
)

BELIEFS = (
    Belief(
        "Keep or swap",
        "Swap anything under a seven, wherever you sit.",
        "When everyone before you has kept, should you keep or swap?",
        4,
        f"Four players. {_SOLVED}",
        "KeepOrSwap",
    ),
    Belief(
        "The no-look rule",
        "With two left, the second player can't look. That makes it even.",
        "Does the no-look rule really make the last two even?",
        2,
        _SOLVED,
        "NoLook",
    ),
    Belief(
        "Le Her",
        "The dealer goes last and wins ties, so the dealer must be ahead.",
        "Who has the edge in Le Her, this game's French ancestor?",
        2,
        "In Le Her two play, both look, aces are low, a king on the deck blocks, and the "
        f"dealer wins ties. {_SOLVED}",
        "LeHer",
    ),
)


def who_pays() -> Cases:
    for (cards,) in deals(5):
        pays = ScrewYourNeighbor().judge([[card] for card in cards], "", ["keep"] * 5).pays
        yield (cards,), [seat for seat, chips in enumerate(pays) if chips]


def chance_of_paying() -> Cases:
    game = ScrewYourNeighbor()
    for card in DECK[::4]:
        others = [other for other in DECK if other != card]
        paid = sum(game.judge([[card], [other]], "", ["keep"] * 2).pays[0] for other in others)
        yield (card,), paid / len(others)


EXERCISES = (who_pays, chance_of_paying)
