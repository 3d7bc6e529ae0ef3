from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise, product
from math import comb, prod
from random import Random

import pytest

import kit
from kit.engine.cards import DECK, RANKS, SUITS
from kit.engine.hands import CATEGORIES
from tests.kit.stacking import spelled

FIVE_CARDS = [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40, 0]
DEUCES_WILD = [799680, 1225008, 95040, 355080, 62232, 14472, 12672, 31552, 2552, 672]
LOWS = [1024, 5120, 15360, 35840, 71680, 129024, 215040, 337920, 506880]


def every_kind_of_five(wild=None):
    """One hand for each set of ranks, suited and not, with the number of hands like it."""
    for ranks in combinations_with_replacement(RANKS, 5):
        ways = prod(comb(4, ranks.count(rank)) for rank in set(ranks))
        naturals = [rank for rank in ranks if rank != wild]
        wilds = [wild + suit for suit in SUITS[: 5 - len(naturals)]] if wild else []
        suited = 4 * comb(4, len(wilds)) if len(set(naturals)) == len(naturals) else 0
        if ways and suited:
            yield [rank + "s" for rank in naturals] + wilds, suited
        if ways > suited:
            yield [rank + SUITS[n % 4] for n, rank in enumerate(naturals)] + wilds, ways - suited


@pytest.mark.parametrize(("wild", "published"), [(None, FIVE_CARDS), ("2", DEUCES_WILD)])
def test_the_published_counts_of_five_card_hands(wild, published):
    counts, values = Counter(), set()
    for cards, ways in every_kind_of_five(wild):
        hand = kit.best_hand(cards, wild)
        counts[hand.category] += ways
        values.add(hand.value)
    assert [counts[category] for category in CATEGORIES] == published
    assert wild or values == set(range(1, 7463))


def test_the_published_counts_of_lows():
    counts = Counter()
    for cards, ways in every_kind_of_five():
        low = kit.best_low(cards)
        counts[next((top for top in range(5, 14) if low.qualifies(top)), "paired")] += ways
    assert [counts[top] for top in range(5, 14)] == LOWS
    assert counts.total() == comb(52, 5)


def by_the_book(numbers, suited, low):
    """A sort key for five cards, aces as 14, straight from the rule sheet."""
    numbers = [1 if low and number == 14 else number for number in numbers]
    groups = sorted(((size, number) for number, size in Counter(numbers).items()), reverse=True)
    shape, order = [size for size, _ in groups], [number for _, number in groups]
    if low:
        return [-size for size in shape], [-number for number in order]
    order = [5, 4, 3, 2, 1] if order == [14, 5, 4, 3, 2] else order
    straight, flush = len(order) == 5 and order[0] - order[4] == 4, len(order) == 5 and suited
    if straight or flush:
        shape = [4, 2] if straight and flush else [3, 1, 3] if flush else [3, 1, 2]
    return shape, order


def best_by_the_book(cards, wild, low):
    keys = []
    for five in combinations(cards, 5):
        naturals = [card for card in five if RANKS[card.rank] != wild]
        suited = len({card.suit for card in naturals}) == 1
        for extra in combinations_with_replacement(range(2, 15), 5 - len(naturals)):
            keys.append(by_the_book([c.rank + 2 for c in naturals] + list(extra), suited, low))
    return max(keys)


@pytest.mark.parametrize(("low", "wild"), list(product([False, True], [None, "7", "A"])))
def test_hands_of_five_to_nine_cards_fall_in_the_order_that_the_rules_give(low, wild):
    rng, best, found = Random(1), kit.best_low if low else kit.best_hand, []
    two_suits = [card for card in DECK if card.suit < 2]
    for deck in [DECK, two_suits, DECK[12:32]] * 25:
        cards = rng.sample(deck, rng.choice([5, 5, 6, 7, 8, 9]))
        hand = best(cards, wild)
        played = [hand.became.get(card, card) for card in hand.cards]
        key = by_the_book([c.rank + 2 for c in played], len({c.suit for c in played}) == 1, low)
        assert key == best_by_the_book(cards, wild, low) and set(hand.cards) <= set(cards)
        found.append((key, hand))
    for (key, hand), (next_key, next_hand) in pairwise(sorted(found, key=lambda pair: pair[0])):
        assert hand == next_hand if key == next_key else hand < next_hand


LADDER = [
    ("8s 5d 4c 3h 2s", "high card", "eight high"),
    ("Qh Kc Ad 2s 3h", "high card", "ace high"),  # straights don't wrap
    ("6s 6d 4c 3h As", "pair", "a pair of sixes"),
    ("2s 2d 3c 3h As", "two pair", "two pair, threes and twos"),
    ("2s 2d 2c 3h As", "three of a kind", "three twos"),
    ("Ah 2c 3d 4s 5h", "straight", "a straight, five high"),
    ("6h 2c 3d 4s 5h", "straight", "a straight, six high"),
    ("Ah Kc Qd Js Th", "straight", "a straight, ace high"),
    ("8s 5s 4s 3s 2s", "flush", "a flush, eight high"),
    ("2s 2d 2c Ah As", "full house", "a full house, twos over aces"),
    ("2s 2d 2c 2h As", "four of a kind", "four twos"),
    ("As 2s 3s 4s 5s", "straight flush", "a straight flush, five high"),
    ("As Ks Qs Js Ts", "straight flush", "a royal flush"),
    ("2s 2d 2c 2h 7s", "five of a kind", "five twos"),
    ("Kc Kd Ks 4h 4c 7d 7h", "five of a kind", "five kings"),  # wilds are spent well
    ("7s 7h 7d 7c As", "five of a kind", "five aces"),
]


def test_hands_have_names_and_climb_in_order():
    hands = [kit.best_hand(cards, wild="7") for cards, _, _ in LADDER]
    assert [(hand.category, hand.description) for hand in hands] == [row[1:] for row in LADDER]
    assert all(lower < higher and higher > lower != higher for lower, higher in pairwise(hands))


def test_lows_climb_from_the_most_paired_to_the_wheel():
    ladder = ["As Ah Ad Ac 2s", "As Ah Ad 2c 2s", "As Ah Ad 2c 3s", "As Ah 2d 2c 3s"]
    ladder += ["2s 2h Ad 3c 4s", "As Ah Kd Qc Js", "Ks Qh Jd Tc 9s", "6s 4h 3d 2c As"]
    lows = [kit.best_low(cards) for cards in [*ladder, "5s 4s 3s 2s As"]]
    assert all(worse < better for worse, better in pairwise(lows))
    assert (lows[-1].category, lows[4].category, lows[-1].value) == ("high card", "pair", 6175)


def test_suits_never_break_a_tie_and_wilds_tie_naturals():
    spades, clubs = kit.best_hand("As Ks Qs Js 9s"), kit.best_hand("Ac Kc Qc Jc 9c")
    assert spades == clubs and not spades < clubs and not spades > clubs
    assert len({kit.best_hand("As Ks Qs Js 7h", "7"), kit.best_hand("Ad Kd Qd Jd Td")}) == 1


@pytest.mark.parametrize(
    ("best", "cards", "spelled_out"),
    [
        (kit.best_hand, "As Ks 9s 2s 7h", "A♠ K♠ 7♥ 9♠ 2♠, with 7♥ as Q♠"),
        (kit.best_hand, "As 9s 2s 7d 7h", "A♠ 7♥ 7♦ 9♠ 2♠, with 7♦ as Q♠ and 7♥ as K♠"),
        (kit.best_hand, "5s 6d 8c 9s 7h", "9♠ 8♣ 7♥ 6♦ 5♠, with 7♥ as itself"),
        (kit.best_hand, "As Ah 2d 9c 7h", "A♠ A♥ 7♥ 9♣ 2♦, with 7♥ as A♦"),
        (kit.best_hand, "As Ac 2d 9c 7c", "A♠ A♣ 7♣ 9♣ 2♦, with 7♣ as A♥"),
        (kit.best_hand, "As Ah Ad 9c 7h", "A♠ A♥ A♦ 7♥ 9♣, with 7♥ as A♣"),
        (kit.best_hand, "As Ah Ad Ac 7h", "A♠ A♥ A♦ A♣ 7♥, with 7♥ as A♥"),
        (kit.best_hand, "Ah 2c 3d 4s 5h", "5♥ 4♠ 3♦ 2♣ A♥"),
        (kit.best_low, "As 2d 4c 5h 7s", "5♥ 4♣ 7♠ 2♦ A♠, with 7♠ as 3♠"),
    ],
)
def test_a_hand_says_what_each_wild_became(best, cards, spelled_out):
    assert best(cards, wild="7").spelled_out == spelled_out


def test_the_best_five_of_nine_prefers_a_full_house_to_a_flush():
    assert spelled(kit.best_hand("As Ks 9s 4s 2s Ah Ad Kh 3c").cards) == "As Ah Ad Ks Kh"


@pytest.mark.parametrize(
    ("better", "worse", "edge"),
    [
        ("As Ah Kd 9c 3s", "Ad Ac Kh 8c 7s", "The kicker decides: nine beats eight."),
        ("As Ks 9s 4s 3s", "Ah Qh Jh 9h 8h", "The next card decides: king beats queen."),
        ("As Ah Kd 9c 3s", "Ks Kh Ad 9d 3c", ""),
        ("As Ah Kd 9c 3s", "Ad Ac Kh 9d 3c", ""),
    ],
)
def test_a_kicker_is_named_only_when_it_decides(better, worse, edge):
    assert kit.best_hand(better).edge_over(kit.best_hand(worse)) == edge


def test_a_high_hand_and_a_low_cannot_be_compared():
    high, low = kit.best_hand("As Ah Ad Ac 2s"), kit.best_low("As Ah Ad Ac 2s")
    assert high != low and high != high.value
    with pytest.raises(TypeError):
        max(high, low)
