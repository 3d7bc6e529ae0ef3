"""The checks of ranking that are too long for the tests."""

from itertools import combinations
from time import process_time

import numpy as np

from kit.engine.cards import DECK, of_rank, read_rank
from kit.engine.hands import Hand, _value_and_stand_ins
from kit.odds.batch import rank_hands
from tests.bench.result import Result
from tests.kit.odds import published


def measure():
    start = process_time()
    counts = published.count_values(7)
    distinct = np.count_nonzero(counts)
    yield Result(
        "Count every seven-card hand",
        f"{counts.sum():,} hands, {distinct:,} values, in {process_time() - start:.0f} s",
        "the published count of each category, and 4,824 values",
        published.by_category(counts) == published.SEVEN and distinct == 4824,
    )

    hands = list(combinations(DECK, 5))
    rows = np.array(hands, np.uint8)
    for wild, name in (None, "plain"), ("7", "sevens wild"):
        wild_cards = of_rank(read_rank(wild)) if wild else frozenset()
        scalar = [_value_and_stand_ins(Hand, hand, wild_cards)[0] for hand in hands]
        differ = np.count_nonzero(rank_hands(rows, wild) != scalar)
        yield Result(
            f"Rank every five-card hand both ways, {name}",
            f"{differ:,} of {len(hands):,} differ",
            "batch and scalar agree",
            differ == 0,
        )
