"""Batch ranking beside the fastest scalar peers.

Each peer gets its hands ready-made in its own form, and is called from C, with no Python loop and
no checks. Ours is the public `rank_hands`, checks included, on NumPy's default 64-bit integers.
"""

from functools import partial
from itertools import starmap

import eval7
import numpy as np
from phevaluator import _pheval

from kit.engine.cards import DECK
from kit.odds.batch import random_deals, rank_hands
from tests.bench.result import Result
from tests.bench.timing import race

HANDS = 200_000
TARGETS = {5: 5, 7: 4, 9: 10}
EVAL7_DECK = [eval7.Card(repr(card)) for card in DECK]


def peers(hands):
    as_eval7 = [[EVAL7_DECK[card] for card in hand] for hand in hands.tolist()]
    yield "eval7", lambda: list(map(eval7.evaluate, as_eval7))
    if evaluate := getattr(_pheval, f"evaluate_{hands.shape[1]}cards", None):
        as_tuples = list(map(tuple, hands.tolist()))
        yield "phevaluator", lambda: list(starmap(evaluate, as_tuples))


def measure():
    for cards, target in TARGETS.items():
        hands = np.hstack(list(random_deals(DECK, cards, HANDS, seed=1))).T.astype(int, order="C")
        names, jobs = zip(*peers(hands), strict=True)
        ours, *theirs = race(partial(rank_hands, hands), *jobs, rounds=9)
        fastest, name = min(zip(theirs, names, strict=True))
        yield Result(
            f"Rank {cards} cards, with input checks",
            f"{HANDS / ours / 1e6:.0f} M/s, {fastest / ours:.1f}× {name}"
            f" ({HANDS / fastest / 1e6:.1f} M/s)",
            f"{target}× the fastest peer",
            fastest / ours >= target,
        )
