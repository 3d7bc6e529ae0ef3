"""Prepared hands, the referee's sample, beliefs for the lab, and exercises."""

from itertools import product

from kit.course.examples import Sample, Script
from kit.course.exercises import Cases, deals
from kit.course.labs import Belief
from kit.games.iron_cross.rules import IronCross

_CROSS = "Ah Qh 4h 9c / Kc Ks 5d 2s / 8s 8d Jc 3c", "Kd 7h 2h 8c 6s"
_BY_THE_PAIR = (
    "the knowns if both pair their hand, the column or the row if only the top or the left card "
    "does, and otherwise the unknowns"
)

EXAMPLES = (
    Script(
        "Matching the pot",
        "Three players stay in, so two of them must each pay what the pot held.",
        *_CROSS, "row, knowns, unknowns", "showdown",
    ),
    Script(
        "Against the pot",
        "Only Ben stays in. He must beat the best five of all nine board cards.",
        _CROSS[0], _CROSS[1] + " 7d Js 3d Tc", "fold, knowns, fold", "showdown", seat=1,
    ),
    Script(
        "The board wins",
        "Ben is alone again, but the corners fall well, and they are not his to use.",
        _CROSS[0], _CROSS[1] + " 5c Kh 9d Tc", "fold, knowns, fold", "showdown", seat=1,
    ),
    Script(
        "The final hand",
        "There is no next pot, so the losers pay half, straight to the winner.",
        *_CROSS, "row, knowns, unknowns", "showdown", start={"deals": 1},
    ),
)  # fmt: skip

SAMPLE = Sample(
    "Read the cross like a page: the top card, then left, centre and right, then the bottom. "
    "Against the pot, give all nine cards, row by row.",
    {"As Ks Qs 2d": "row", "8c 8h 3d 4c": "column", "Jd 9c 6h 2c": "fold"},
    "8d / 5s Js 3h / 8s",
    "6",
)

BELIEFS = (
    Belief(
        "Beat the board",
        "Nobody beats the board.",
        "Alone against the pot, how often do you win?",
        2,
        "You play every hand, good or bad. Hindsight means choosing your line after seeing "
        "the whole cross, which no real player can do.",
        "BeatTheBoard",
    ),
    Belief(
        "Best declaration",
        "Always take the unknowns. Three cards beat two.",
        "Which declaration is best, and when?",
        4,
        f"Four players, and nobody folds. The others take {_BY_THE_PAIR}.",
        "BestDeclaration",
    ),
    Belief(
        "The growing pot",
        "Play with a cap, or somebody goes home without their shoes.",
        "How fast does the pot grow, with and without the cap?",
        4,
        "One try is an evening for four. However big the pot, players stay in whenever a card "
        f"of theirs makes a pair, in their hand or with a known. They take {_BY_THE_PAIR}.",
        "GrowingPot",
    ),
)


def row_hand() -> Cases:
    game = IronCross()
    for mine, other, cross in deals(4, 4, 5):
        table = game.judge([mine, other], cross, ["row", "row"]).table
        yield (mine, cross), game.claim(table, 0).hand


def loser_pays() -> Cases:
    table = ["As Ah Ad Ac", "2s 3h 4d 6c", "2h 3d 4c 6s"], "Ks Qh 9d 9c 8s", ["row", "row", "fold"]
    for final, cap, pot in product((False, True), (False, True), (6, 3, 9, 27)):
        yield (pot, 3, cap, final), IronCross(cap=cap).judge(*table, pot, final=final).pays[1]


EXERCISES = (row_hand, loser_pays)
