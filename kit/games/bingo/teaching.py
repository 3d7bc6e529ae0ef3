"""Prepared hands, the referee's sample, beliefs for the lab, and exercises."""

from kit.course.examples import Sample, Script
from kit.course.exercises import Cases, deals
from kit.course.labs import Belief
from kit.games.bingo.rules import dead_cards, dead_ranks, values
from kit.games.bingo.strategy import PAR

_BINGO_CALLS = "2s 4h 6d 8c 9s Jh Qd"

EXAMPLES = (
    Script(
        "An early win",
        "Ben holds only three ranks, and they are all called early.",
        "Kc Qs 9d 5h 3c / 2c 2d 4s 6h 6c / Ah Td 8s 7c 4d", _BINGO_CALLS, "", "dead",
        nth=3, seat=1,
    ),
    Script(
        "A repeated rank",
        "The second card called is another two, so the deck replaces it.",
        "Kc Qs 9d 5h 3c / 2c Kd 4s 6h Tc / Ah Td 8s 7c 4d", "2s 2h 6d 8c 9s Jh Qd 4h",
        "high, high, low", "repeat",
    ),
    Script(
        "A pig that wins",
        "Ann's two aces are 22 for high and 2 for low.",
        "Ac Ad 2c 4c 6c / Kc Tc 8d 9d Jd / 5h 2d 4d 6h 8h", _BINGO_CALLS,
        "pig, high, low", "reveal",
    ),
    Script(
        "A failed pig",
        "Ann has the best low, but a pig must win both ways.",
        "Ac Ad 2c 4c 6c / Kc Tc 3d 9d Jd / 5h 2d 4d 6h 8h", _BINGO_CALLS,
        "pig, high, low", "reveal",
    ),
)  # fmt: skip

SAMPLE = Sample(
    "Give the centre cards in the order they were turned, repeats and all. Give each hand as "
    "it was dealt, or just the cards that it had left, or “none” if it ran out.",
    {"As Kd 9c 4h 2s": "high", "Ah 3d 5c Jh 8s": "low", "Qs Qh 10d 6c 4d": "pig"},
    "4s Jc 8d 2h 7c 5d 6s",
    "30",
)

BELIEFS = (
    Belief(
        "Running out",
        "Nobody ever really gets a bingo.",
        "How often does someone run out of cards?",
        4,
        "Nobody folds. Each try deals one shuffle to a table of every size.",
        "RunningOut",
    ),
    Belief(
        "Going pig",
        "Got an ace? Go pig.",
        "When is pig worth it?",
        3,
        f"Three players reach the showdown. The others go high from a total of {PAR}, counting "
        "an ace as 6, and low below it.",
        "GoingPig",
    ),
)


def cards_left() -> Cases:
    for mine, called in deals(5, 7):
        gone = dead_cards(mine, dead_ranks(called))
        yield (mine, called), [card for card in mine if card not in gone]


def low_and_high() -> Cases:
    for (cards,) in deals(4):
        yield (cards,), (sum(values(cards, "low")), sum(values(cards, "high")))


EXERCISES = (cards_left, low_and_high)
