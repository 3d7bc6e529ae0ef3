"""Prepared hands, the referee's sample, beliefs for the lab, and exercises."""

from kit.course.examples import Sample, Script
from kit.course.exercises import Cases, deals
from kit.course.labs import Belief
from kit.games.criss_cross.rules import CrissCross

EXAMPLES = (
    Script(
        "One arm only",
        "Ann has three hearts and the cross has two more. But they lie in different arms.",
        "Ah Jh 6h 2c / 9c 9d 4s Ks", "Kh 3h 8s Qd 5c", "", "showdown",
    ),
    Script(
        "Any mix",
        "Ann plays all four of her cards, and needs just one from the cross.",
        "9c 8d 7s 6h / Kc Kd 3s 2h", "Ks 5d Qh 2c Jd", "", "showdown",
    ),
    Script(
        "The centre decides",
        "Ben's aces lead until the last card, which is in both arms.",
        "8c 8d 4s Jh / Ac Ad 6s 3h", "Kh 2d 8s 9c Qd", "", "turn", nth=5,
    ),
    Script(
        "A wild centre",
        "With this house rule, nobody knows what is wild until the centre turns up.",
        "4c 8d 9s Jh / Ac Ad Ks Qh", "9h 2d 4s 7c 6d", "", "turn", nth=5,
        rules={"centre_wild": True},
    ),
    Script(
        "Hi-lo, an arm each",
        "With this house rule the pot splits. Ann goes high with the column and low with the row.",
        "Kc Kd Ah 2s / Qc Qd 9s 9h", "Ks 3d 6c 4h Td", "", "showdown",
        rules={"hi_lo": True},
    ),
)  # fmt: skip

SAMPLE = Sample(
    "Read the cross like a page: the top, then the left, the centre and the right, then the "
    "bottom.",
    {"Ah Jh 6h 2c": "in", "9c 9d 4s Ks": "in", "Qc 10s 7d 7c": "in"},
    "Kh / 3h 8s Qd / 5c",
    "24",
)

BELIEFS = (
    Belief(
        "Two arms",
        "Two arms give you twice the chances.",
        "How much does the choice of two arms add to having only one?",
        2,
        "You never fold, and you play your best high hand.",
        "TwoArms",
    ),
    Belief(
        "Starting hands",
        "Any pair is worth playing.",
        "What share of the pot does each starting hand win, at a table of five?",
        5,
        "Five players, nobody folds, and only the high hand counts.",
        "StartingHands",
    ),
    Belief(
        "The deciding card",
        "One card of the cross matters as much as another.",
        "Swap one card of the cross for the next in the deck. How often does the winner change?",
        4,
        "Four players, nobody folds, and only the high hand counts.",
        "DecidingCard",
    ),
)


def best_with_cross() -> Cases:
    game = CrissCross()
    for mine, other, cross in deals(4, 4, 5):
        yield (mine, cross), game.claim(game.judge([mine, other], cross).table, 0).hand


def ways_to_play() -> Cases:
    for hole in (4, 2, 3, 5):
        game = CrissCross(hole=hole)
        mine, cross = next(deals(hole, 5))
        arms = [tuple(cross[place] for place in arm) for arm in game.layout.lines.values()]
        fives = {frozenset(five) for arm in arms for five in game.fives(tuple(mine), arm)}
        yield (hole,), len(fives)


EXERCISES = (best_with_cross, ways_to_play)
