from itertools import chain, combinations

import numpy as np
import pytest

from kit.engine.cards import DECK, RANKS, of_rank, read_cards, read_wilds
from kit.engine.errors import CardError
from kit.engine.hands import Hand, Low, any_mix, best_hand, best_low, best_of
from kit.odds.batch import NO_CARD, _spare_cards, random_deals, rank, rank_hands, rank_lines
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


@pytest.mark.parametrize("cards", range(1, 13))
@pytest.mark.parametrize("wild", [None, "2", "A", ["7", "Kd"], ["2", "4", "10"]], ids=str)
def test_every_size_agrees_with_the_scalar_path(cards, wild):
    wilds = read_wilds(wild)
    flushy = [card for card in DECK if card.suit < 2 or card in wilds]
    paired = [card for card in DECK if card.rank in (0, 1, 2, 5, 12)]
    crowded = sorted({*wilds, *of_rank(9), *DECK[::4][:9]})
    hands = np.hstack([deal(cards, 20, deck) for deck in (DECK, flushy, paired, crowded)]).T
    for low, best in (False, best_hand), (True, best_low):
        found = rank_hands(hands, wild, low)
        assert found.tolist() == [best(as_cards(hand), wild).value for hand in hands]
        assert found.dtype == (np.float32 if cards < 5 else np.int16)


@pytest.mark.parametrize("cards", [10, 11, 12])
def test_any_five_cards_are_among_some_nine_that_are_looked_up(cards):
    for five in combinations(range(cards), 5):
        assert any(set(five).isdisjoint(spare) for spare in _spare_cards(cards))


@pytest.mark.parametrize("cards", [3, 7, 12])
def test_each_hand_may_have_wilds_of_its_own(cards):
    hands = deal(cards, 60).T
    flags = np.random.default_rng(1).random(hands.shape) < np.linspace(0, 1, 60)[:, None]
    for kind in Hand, Low:
        expected = [
            best_of(kind, any_mix(as_cards(hand)), frozenset(as_cards(hand[wild]))).value
            for hand, wild in zip(hands, flags, strict=True)
        ]
        assert rank_hands(hands, flags, kind is Low).tolist() == expected
    expected = [best_hand(as_cards(hand), [RANKS[hand[0] // 4], "9"]).value for hand in hands]
    assert rank(hands.T, [hands[:, 0] // 4, 7]).tolist() == expected


@pytest.mark.parametrize(
    ("cards", "wild"),
    [
        ("As Ks 9s 4s 2s Ah Ad Kh", None),  # a flush and a full house at once
        ("7s 7h 7d 2c 9c Ah Jh 3s 8s", "7"),  # three suits make flushes
        ("7s 7h 7d 7c Ac Ad Ah As Kd", "7"),
        ("As Ks 9s 4s 2s Ah Kh 9h 4h 3h", None),  # two flushes
        ("9s 9h 9d 9c As Ks 4s 2s 8h 7h 6h 5h", None),  # a flush, quads and a straight flush
        ("2s 2h 2d 2c 3s 3h 3d 3c 4s 4h 4d 4c", ["2", "3", "4"]),
    ],
)
def test_crowded_hands(cards, wild):
    assert rank_hands([read_cards(cards)], wild)[0] == best_hand(cards, wild).value


@pytest.mark.parametrize("used", [None, 1, 2, 3, 4, 5])
@pytest.mark.parametrize("wild", [None, 5, read_wilds(["7", "A", "Kd"])], ids=["no", "one", "many"])
@pytest.mark.parametrize("kind", [Hand, Low])
def test_hands_with_lines_agree_with_the_scalar_path(kind, wild, used):
    cards = np.hstack([deal(12, 30), deal(12, 30, [c for c in DECK if c.suit < 2 or c.rank == 5])])
    hands, board, lines = [cards[:5], cards[5:7]], cards[7:], [(0, 1, 2, 3), (4, 1, 0), (4,)]
    hands[0][1, ::3] = hands[0][4, ::2] = NO_CARD

    def fives(own, line):
        if used is None:
            return any_mix(own + line)
        shared = list(combinations(line, min(5 - used, len(line))))
        return [some + rest for some in combinations(own, min(used, len(own))) for rest in shared]

    def value(own, middle):
        own = as_cards(own[own != NO_CARD])
        choices = (fives(own, as_cards(middle[[*line]])) for line in lines)
        return best_of(kind, chain(*choices), wild).value

    expected = [[value(*both) for both in zip(hand.T, board.T, strict=True)] for hand in hands]
    assert rank_lines(hands, board, lines, used, wild, kind is Low).tolist() == expected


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
        (np.empty((1, 0), int), r"shape \(1, 0\)"),
        ([list(range(13))], r"shape \(1, 13\)"),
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
    with pytest.raises(CardError, match=r"in the shape \(1, 5\)"):
        rank_hands([[0, 1, 2, 3, 4]], wild=np.array([True, False]))
