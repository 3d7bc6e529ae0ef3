"""The odds against plain enumeration through `judge`."""

from fractions import Fraction
from itertools import combinations, permutations

import numpy as np
import pytest

import kit
from kit import Bingo, IronCross, PickAPartner, RedAndBlack, ScrewYourNeighbor, SlotMachine
from kit.engine.cards import DECK, read_slots
from kit.engine.game import read_position
from kit.odds.scorer import Scorer, scorer_for

LE_HER = dict.fromkeys(["ace_low", "deck_king_blocks", "heads_up_peek", "dealer_wins_ties"], True)


def by_judging(game, hands, board, *more, **options):
    """The mean of `judge` over every way to fill in the '??'."""
    piles = [read_slots(text) for text in (*hands, board)]
    slots = sum(piles, ())
    deck, shares = set(DECK).difference(slots), []
    in_any_order = any(hand.endswith("?? ??") for hand in hands)
    fillings = (combinations if in_any_order else permutations)(deck, slots.count(None))
    for cards in map(iter, fillings):
        *hands, board = ([card or next(cards) for card in pile] for pile in piles)
        shares.append(game.judge(hands, board, *more, **options).shares)
    return np.array(shares, float).mean(0)


def assert_odds(game, expected, *position, **options):
    counted = game.odds(*position, **options, exact=True)
    assert counted.exact
    assert counted.share == pytest.approx(expected)
    sampled = game.odds(*position, **options, trials=20_000, seed=1)
    assert not sampled.exact
    assert np.all(np.abs(sampled.share - np.array(expected)) <= 4 * np.array(sampled.error))


SQUARE = "Qs 8d 2h / Js 2d 4h / 5s 9c"
POOLS = ["As Ah 2c 3d 9c", "Kd Kc 4c 5d 8h", "Ad Qc 2d 6s Th"]
FOLDED = "2c 2d Jc Qh"
TEAMS = {"teams": [(0, 2), (1, 3)]}
SMALL = [
    (IronCross(), ["As Ks Qs 2d", "8c 8h 3d 4c"], "8d 5s ?? ?? 7s", ["row", "column"], {}),
    (IronCross(), ["As Ks ?? ??", "8c 8h 3d 4c"], "9d 5s Js 3h 8s", ["row", "unknowns"], {}),
    (IronCross(), ["6c 6h 9c 4d", FOLDED], "?? 6s Ac 5h Kc Qd 8h 3s ??", ["knowns", "fold"], {}),
    (IronCross(), ["Ah 6h 9h 4d", FOLDED], "Tc 6s Ac 5h ?? ?? 8c 3c Kd", ["row", "fold"], {}),
    (IronCross(), ["6c 6h 9c ??", FOLDED], "?? 6s Ac 5h Kc Qd 8h 3s 2s", ["row", "fold"], {}),
    (SlotMachine(), ["As Ks 3d 4c", "2c 7h 9d 5c"], f"{SQUARE} ??", None, {}),
    (
        SlotMachine(hi_lo=True, low_qualifier=8),
        ["As Ks ?? ??", "3c 7h 9d 5c"],
        f"{SQUARE} 6d",
        None,
        {},
    ),
    (Bingo(), ["Ac Ad 3c ?? ??", "Kc Qc 3d 5c 6c"], "2s 3s 4s 2h 5s 6s 8s 9s", ["pig", "high"], {}),
    (PickAPartner(), [*POOLS, "Kh Qs Qd ?? ??"], "", None, TEAMS),
    (PickAPartner(), [*POOLS, "?? Qs Qd Ks ??"], "", ["in", "in", "in", "fold"], TEAMS),
    (RedAndBlack(pig=True), ["Kh Qs 9h 2c ??", "3h 3c 4d 4s 5h"], "??", ["pig", "high"], {}),
    (ScrewYourNeighbor(), ["7c", "??", "5h"], "??", ["swap", "keep", "swap"], {}),
    (ScrewYourNeighbor(**LE_HER), ["7c", "??"], "??", ["keep", "swap"], {}),
]


@pytest.mark.parametrize(("game", "hands", "board", "declarations", "options"), SMALL)
def test_odds_agree_with_plain_enumeration(game, hands, board, declarations, options):
    expected = by_judging(game, hands, board, declarations, **options)
    assert_odds(game, expected, hands, board, declarations, **options)


def by_calling(game, hands, board, declarations):
    """Bingo's shares, by turning each card in the deck for as long as `judge` needs more."""
    try:
        return np.array(game.judge(hands, board, declarations).shares)
    except kit.TableError:
        deck = set(DECK).difference(read_slots([*hands, board]))
        return sum(by_calling(game, hands, f"{board} {c!r}", declarations) for c in deck) / len(
            deck
        )


@pytest.mark.parametrize(
    ("hands", "board"),
    [
        (["Ac Ad 3c 4c 4d", "Kc Qc 3d 5c 6c"], "2s 2h 2d 3s 3h 4s 4h 5s 5h 5d 6s 6h 6d 8s 8h 8d"),
        (  # with seven players, the deck can run out before a seventh rank comes
            [f"2{s} 3{s} 4{s} 5{s} 6{s}" for s in "shdc"]
            + ["7s 7h 7d 7c 8s", "8h 8d 8c Qs Qh", "Qd Qc Ks Kh 9s"],
            "9h 9d 9c Ts Th Td Tc Js Jh Jd Jc As Ah",
        ),
    ],
)
def test_bingo_calls_on_until_seven_ranks_have_come(hands, board):
    declarations = ["high", "low", "pig", "low", "high", "high", "low"][: len(hands)]
    expected = by_calling(Bingo(), hands, board, declarations)
    assert sum(expected) == Fraction(1)
    assert_odds(Bingo(), expected.astype(float), hands, board, declarations)


@pytest.mark.parametrize(
    ("hands", "board"),
    [
        (["Ac Ad 3c 3h 4d", "Kc Kd 5d 5c 6c"], "2s 3s 5s 9s ?? ??"),
        (["Ac Ad 3c 3h ??", "Kc Kd 5d 5c 6c"], "2s ?? 3s 5s 9s 6s"),
    ],
)
def test_bingo_counts_several_calls_as_it_samples_them(hands, board):
    position = hands, board, ["high", "low"]
    counted, sampled = Bingo().odds(*position, exact=True), Bingo().odds(*position, trials=300_000)
    assert 0.1 < counted.share[0] < 0.9
    assert abs(counted.share[0] - sampled.share[0]) < 4 * sampled.error[0]


@pytest.mark.parametrize(
    "board",
    [
        "?? 8s ?? 5s Js 3s ?? 8d ??",  # every corner
        "?? 8s 9s 5h ?? ?? 2h Th 4s",  # two suits could flush
        "?? 8s 9h 5h ?? ?? 2s ?? 4s",  # three of the cross, and a corner
        "?? 5s ?? 8d ?? ?? 8h Th 4s",  # a fifth eight is a kind of card, but never a deal
        "Kh 8h 9h 5h ?? ?? 2h ?? 4s",  # the board has a flush already
    ],
)
@pytest.mark.parametrize("line", IronCross.declarations)
def test_counting_the_corners_by_kind_is_counting_them_in_turn(board, line):
    position = ["Ah Qh Qs 8c", "7s 7h 7d 6s"], board, [line, "fold"]
    scorer = scorer_for(IronCross(), read_position(IronCross(), *position, None, False, None, None))
    *_, (deals, in_turn) = Scorer.count(scorer)
    counted = IronCross().odds(*position, exact=True)
    assert (counted.trials, counted.share[0]) == (deals, pytest.approx(in_turn[0], abs=1e-11))


def test_against_the_pot_is_exact_before_a_card_is_turned():
    for line in IronCross.declarations:
        position = ["As Ks Qs 2d", "?? ?? ?? ??"], "8d / 5s ?? ?? / ??", [line, "fold"]
        counted = IronCross().odds(*position, exact=True)
        sampled = IronCross().odds(*position, trials=1_000_000)
        assert (counted.exact, counted.trials) == (True, 46 * 45 * 44 * 123_410)
        assert abs(counted.share[0] - sampled.share[0]) < 4 * sampled.error[0]
