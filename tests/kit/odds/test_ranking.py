from itertools import chain, combinations

import numpy as np
import pytest

from kit.engine.cards import DECK, RANKS, read_cards
from kit.engine.errors import CardError
from kit.engine.hands import Hand, Low, best_hand, best_low, best_of
from kit.odds.batch import random_deals, rank_hands, rank_two_and_three
from tests.kit.odds import published


def deal(cards, deals, deck=DECK):
    return next(random_deals(deck, cards, deals, seed=cards, at_once=deals))


def as_cards(numbers):
    return [DECK[number] for number in numbers]


@pytest.fixture(scope="module")
def every_five():
    numbers = chain.from_iterable(combinations(range(52), 5))
    return np.fromiter(numbers, np.uint8).reshape(2_598_960, 5)


@pytest.mark.parametrize(("wild", "low"), [(None, False), ("7", False), (None, True), ("7", True)])
def test_every_five_card_hand_agrees_with_the_scalar_path(every_five, wild, low):
    # Hands differ only by their ranks and by whether their natural cards share a suit, so the
    # scalar path values one hand of each such class. The benchmark asks it about every hand.
    ranks, suits = np.divmod(every_five, 4)
    fits = np.where(ranks == RANKS.find(wild or "?"), 15, 1 << suits)
    classes = ranks @ 13 ** np.arange(5) * 16 + np.bitwise_and.reduce(fits, axis=1)
    examples, expected = np.zeros((2, classes.max() + 1), np.int32)
    examples[classes] = np.arange(len(classes))
    met, best = np.flatnonzero(np.bincount(classes)), best_low if low else best_hand
    expected[met] = [best(as_cards(hand), wild).value for hand in every_five[examples[met]]]
    assert np.array_equal(rank_hands(every_five, wild, low), expected[classes])


@pytest.mark.parametrize(
    ("cards", "wild", "counts"),
    [(5, None, published.FIVE), (6, None, published.SIX), (5, "2", published.DEUCES_WILD)],
)
def test_published_counts(cards, wild, counts):
    assert published.by_category(published.count_values(cards, wild=wild)) == counts


def test_published_counts_of_lows():
    best_first = published.count_values(5, low=True)[6175:0:-1]
    unpaired = [1, 5, 15, 35, 70, 126, 210, 330, 495]  # values that are five-high, six-high...
    counts = [1024, 5120, 15360, 35840, 71680, 129024, 215040, 337920, 506880]
    assert np.diff(best_first.cumsum()[np.cumsum(unpaired) - 1], prepend=0).tolist() == counts


@pytest.mark.parametrize("cards", [6, 7, 8, 9])
@pytest.mark.parametrize("wild", [None, "2", "7", "A"])
def test_larger_hands_agree_with_the_scalar_path(cards, wild):
    flushy = [card for card in DECK if card.suit < 2 or card.rank == RANKS.find(wild or "?")]
    paired = [card for card in DECK if card.rank in (0, 1, 2, 5, 12)]
    hands = np.hstack([deal(cards, 40, deck) for deck in (DECK, flushy, paired)]).T
    for low, best in (False, best_hand), (True, best_low):
        expected = [best(as_cards(hand), wild).value for hand in hands]
        assert rank_hands(hands, wild, low).tolist() == expected


@pytest.mark.parametrize(
    ("cards", "wild"),
    [
        ("As Ks 9s 4s 2s Ah Ad Kh", None),  # a flush and a full house at once
        ("7s 7h 7d 2c 9c Ah Jh 3s 8s", "7"),  # three suits make flushes
        ("7s 7h 7d 7c Ac Ad Ah As Kd", "7"),
    ],
)
def test_crowded_hands(cards, wild):
    assert rank_hands([read_cards(cards)], wild)[0] == best_hand(cards, wild).value


@pytest.mark.parametrize("wild", [None, 5, 12])
@pytest.mark.parametrize("kind", [Hand, Low])
def test_two_and_three_agrees_with_the_scalar_path(kind, wild):
    cards = np.hstack([deal(9, 150), deal(9, 150, [c for c in DECK if c.suit < 2 or c.rank == 5])])
    twos, threes = [[(0, 1), (2, 1)], [(3, 4)]], [(5, 6, 7), (8, 6, 5)]
    expected = [
        [
            best_of(kind, [as_cards(d[[*a, *b]]) for a in own for b in threes], wild).value
            for d in cards.T
        ]
        for own in twos
    ]
    assert rank_two_and_three(cards, twos, threes, wild, kind is Low).tolist() == expected


@pytest.mark.parametrize("dtype", ["i1", "u1", ">i2", "u4", "i8", "u8"])
def test_any_integer_array_will_do_and_is_left_unchanged(dtype):
    hands = deal(7, 50).T.astype(dtype)[::-2]
    hands.flags.writeable = False
    assert rank_hands(hands).tolist() == [best_hand(as_cards(hand)).value for hand in hands]


def test_no_hands_have_no_values():
    assert rank_hands(np.empty((0, 7), int)).shape == (0,)


@pytest.mark.parametrize(
    ("hands", "named"),
    [
        ([0, 1, 2, 3, 4], r"shape \(5,\)"),
        ([[0, 1, 2, 3]], r"shape \(1, 4\)"),
        ([list(range(10))], r"shape \(1, 10\)"),
        ([[[0, 1, 2, 3, 4]]], r"shape \(1, 1, 5\)"),
        ([[0, 1, 2, 3, 4], [0, 1]], "same number of cards"),
        ([[0.0, 1, 2, 3, 4]], "float64"),
        ([[True] * 5], "bool"),
        ("As Ks Qs Js Ts", "whole numbers"),
        (None, "object"),
        ([[0, 1, 2, 3, 2**70]], "object"),
        ([[0, 1, 2, 3, 52]], "Row 0 holds 52"),
        ([[0, 1, 2, 3, 4], [0, 1, -1, 3, 4]], "Row 1 holds -1"),
        ([[0, 1, 2, 3, 260]], "holds 260"),
        ([[48, 1, 2, 3, 48]], r"holds 48 \(As\) twice"),
        (np.ma.masked_equal([[0, 1, 2, 3, 4]], 4), "masked"),
    ],
)
def test_bad_arrays_are_refused_by_name(hands, named):
    with pytest.raises(CardError, match=named):
        rank_hands(hands)


@pytest.mark.parametrize(("first", "second"), list(combinations(range(9), 2)))
def test_a_card_twice_is_found_anywhere(first, second):
    hands = np.tile(np.arange(9), (20_000, 1))
    hands[19_000, second] = first
    with pytest.raises(CardError, match=f"Row 19000 holds {first} "):
        rank_hands(hands)


def test_a_bad_wild_is_refused_by_name():
    with pytest.raises(CardError, match="'joker' is not a rank"):
        rank_hands([[0, 1, 2, 3, 4]], wild="joker")
