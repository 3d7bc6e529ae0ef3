"""Prepared hands, the referee's sample, beliefs for the lab, and exercises."""

from kit.course.examples import Sample, Script
from kit.course.exercises import Cases, deals
from kit.course.labs import Belief
from kit.games.slot_machine.rules import SlotMachine

EXAMPLES = (
    Script(
        "A row doesn't count",
        "Ann's ace and king would make a royal flush with the top row. But it isn't a payline.",
        "Ah Kh 3c 2s / 8c 8d 4s 5c", "Qh Jh Th 8s 3d 6c 2d 9s 4d", "", "showdown",
    ),
    Script(
        "Exactly two of yours",
        "Ann holds three queens, but only two of her cards may play.",
        "Qc Qd Qs 3h / 9h 9c 4s 2c", "9d Kc 2h 5s 8d Ac Jh 6s Td", "", "showdown",
    ),
    Script(
        "Five of a kind",
        "With sevens wild, even a straight flush can lose.",
        "9s Ts 2d 3c / 4c 7h Kd 8h", "Js 2c 4d Qs Ad 4h 7s 6d 7c", "", "showdown",
    ),
    Script(
        "Hi-lo",
        "With this house rule, the best high hand and the best low hand split the pot.",
        "Kh Kc Qd 9s / Ac 2d Jh Ts", "Ks 3h 9d Qc 5s Td 8d 6c Jc", "", "showdown",
        rules={"hi_lo": True},
    ),
    Script(
        "A side pot",
        "Ann has the best hand but few chips, so she can't win all that the others bet.",
        "7h 7d Ac Ad / Kc Ks 4d 3s / Qc Qh 5s 2d", "As 9h 3c Kd 6c Th 8s Jd 2h",
        "raise 4, bet 2, bet 4", "showdown", start={"stacks": (4, 100, 100)},
    ),
)  # fmt: skip

SAMPLE = Sample(
    "Read the square like a page: the top row from left to right, then the middle row, then "
    "the bottom.",
    {"As Ah 9c 4d": "in", "7h Qd Jd 3s": "in", "Kc Ks 5h 2c": "in"},
    "Ad 8s 2h / 6c 10d Kh / 4s 3c 9d",
    "24",
)

BELIEFS = (
    Belief(
        "Big hands",
        "In this game, everybody has a big hand.",
        "How often do you end up with each hand?",
        2,
        "You never fold, and you play your best high hand.",
        "BigHands",
    ),
    Belief(
        "What wins",
        "A flush is plenty, even with six at the table.",
        "What hand wins at a table of six?",
        6,
        "Six players, nobody folds, and only the high hand counts.",
        "WhatWins",
    ),
    Belief(
        "Order of rarity",
        "The better the hand, the rarer it is.",
        "With wild cards, is the usual order of hands still the order of rarity?",
        2,
        "Hands are ranked by how rarely five cards make them, so there is no choosing here: "
        "you play your first two cards with the down diagonal.",
        "OrderOfRarity",
    ),
)


def best_on_line() -> Cases:
    game = SlotMachine()
    for mine, other, square in deals(4, 4, 9):
        table = game.judge([mine, other], square).table
        claim = game.claim(table, 0)
        yield (mine, [square[place] for place in game.layout.lines[claim.line]]), claim.hand


def chance_of_a_wild() -> Cases:
    for cards in (4, 1, 2, 9, 13):
        none = 1.0
        for gone in range(cards):
            none *= (48 - gone) / (52 - gone)
        yield (cards,), 1 - none


EXERCISES = (best_on_line, chance_of_a_wild)
