from itertools import combinations

import numpy as np
import pytest

from kit.engine.cards import DECK
from kit.odds.batch import count_deals, every_deal, random_deals


def dealt(*arguments, **options):
    return np.hstack(list(random_deals(*arguments, **options)))


def test_a_seed_means_the_same_deals_forever():
    assert dealt(DECK, 5, 2, seed=1).T.tolist() == [[24, 39, 1, 43, 12], [26, 49, 7, 48, 15]]


@pytest.mark.parametrize("seed", [0, 2, -1, 2**70])
def test_seeds_differ(seed):
    assert not np.array_equal(dealt(DECK, 5, 9, seed), dealt(DECK, 5, 9, seed=1))


def test_a_whole_deck_is_dealt_once_each():
    deck = DECK[3::2]
    deals = dealt(deck, len(deck), 1001, seed=3, at_once=100)
    assert np.sort(deals, axis=0).T.tolist() == [list(deck)] * 1001


def test_every_order_is_equally_likely():
    _, counts = np.unique(8 ** np.arange(3) @ dealt(range(8), 3, 336_000, 4), return_counts=True)
    assert len(counts) == 8 * 7 * 6
    chi_squared = ((counts - 1000) ** 2 / 1000).sum()
    assert 250 < chi_squared < 430  # 335 degrees of freedom


def test_every_deal_comes_once():
    deck = [3, 9, 10, 20, 31, 40, 51]
    deals = np.hstack(list(every_deal(deck, [2, 1, 3], at_once=50))).T.tolist()
    expected = [
        (two, one, three)
        for two in combinations(deck, 2)
        for one in deck
        for three in combinations(deck, 3)
        if len({*two, one, *three}) == 6
    ]
    found = [(tuple(sorted(deal[:2])), deal[2], tuple(sorted(deal[3:]))) for deal in deals]
    assert sorted(found) == expected
    assert count_deals(len(deck), [2, 1, 3]) == len(expected)


def test_with_nothing_to_deal_there_is_one_deal():
    assert [deals.shape for deals in every_deal(DECK, [])] == [(0, 1)]
