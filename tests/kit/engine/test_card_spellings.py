from random import Random

import numpy as np
import pytest
import treys

import kit
from kit.engine.cards import DECK, read_cards, read_rank, read_slots
from tests.kit.stacking import spelled
from tests.proof import spellings


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("SA HK", "As Kh"),
        ("♠A ♥10", "As Th"),
        ("SAH10", "As Th"),
        ("A ♠ K ♠", "As Ks"),
        ("A s, K s", "As Ks"),
        ("♠ A ♥ K", "As Kh"),
        ("A\n♠\nK\n♥", "As Kh"),
        ("ace of spades, ten of hearts and 3 of clubs", "As Th 3c"),
        ("A king of hearts, a 3 of clubs, an eight of clubs & the deuce of spades", "Kh 3c 8c 2s"),
        ("K spades, 10 hearts, ace♣", "Ks Th Ac"),
        ("♠ A king of hearts", "As Kh"),
        ("As-Ks-Qs", "As Ks Qs"),
        ("As Ks and Qs", "As Ks Qs"),
        ("🂡 🂮🃝", "As Ks Qc"),
        ("Ａｓ 𝐊𝐡", "As Kh"),
        ("A❤️ 7️⃣♣️", "Ah 7c"),
        ("as ah ad", "As Ah Ad"),
        ("**As** **[Ks]** **Qs, Js.**", "As Ks Qs Js"),
        ("** As Ks **", "As Ks"),
        ("[268442665, 98306]", "As 2c"),
    ],
)
def test_spellings(typed, cards):
    assert spelled(read_cards(typed)) == cards


def test_random_hands_in_every_spelling_come_back_the_same():
    rng = Random(1)
    for _ in range(4_000):
        cards = tuple(rng.sample([*DECK, *[None] * 6], rng.randint(1, 9)))
        typed = spellings.hand(cards, rng)
        assert read_slots(typed) == cards, typed


def test_treys_integers():
    numbers = [treys.Card.new(repr(card)) for card in DECK]
    assert read_cards(numbers) == read_cards(np.array(numbers)) == DECK
    assert read_cards(numbers[5]) == (DECK[5],)
    assert kit.best_hand(numbers[-5:]).description == kit.best_hand(DECK[-5:]).description
    with pytest.raises(kit.CardError, match="is not a card"):
        read_cards([numbers[0] + 1])


@pytest.mark.parametrize("unknown", ["xx xx", "XXxx", "** **", "****", "**,**", "['**', None]"])
def test_other_signs_for_unknown_cards(unknown):
    def odds(typed):
        return kit.IronCross().odds(
            ["As Ks Qs 2d", "8c 8h 3d 4c"], f"8d 5s Js {typed}", ["row", "column"]
        )

    assert odds(unknown) == odds("?? ??")
    with pytest.raises(kit.CardError, match="unknown card"):
        kit.best_hand(f"As Ks Qs Js Ts {unknown}")


def test_stars_at_both_ends_of_a_board_are_cards_and_not_bold():
    assert read_slots("** 5s Js 3h **") == read_slots("?? 5s Js 3h ??")
    assert read_slots("**、** Js") == read_slots("?? ?? Js")


@pytest.mark.parametrize(
    "prose",
    [
        *("I had as much as he", "ah, an ad", "as and when", "hack", "Cast", "cats", "that"),
        *("aces", "two aces", "aces of spades", "pair of kings", "K's", "AKs", "A K of hearts"),
        *("ace of", "of spades", "A, s", "A sK h", "♠AK ♥Q", "Ann: As Ks", "1. As", "10", "2²h"),
    ],
)
def test_prose_is_no_list_of_cards(prose):
    with pytest.raises(kit.CardError, match="is not a card"):
        read_cards(prose)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("As 🃏", "'🃏' is the black joker"),
        ("🂬", "'🂬' is the knight of spades"),
        ("a heart and a club", "could be the ace of hearts, or a count of cards"),
        ("three clubs", "could be the three of clubs, or a count of cards"),
        ("♠ A K ♥", "'K ♥' could be one card, or parts of the cards beside it"),
        ([10], "could be a rank or a card's number"),
        ("ace of spades, 🂡", "appears twice"),
    ],
)
def test_what_is_doubtful_is_refused_by_name(typed, message):
    with pytest.raises(kit.CardError, match=message):
        read_cards(typed)


def test_a_rank_in_words():
    ranks = ["Deuces wild", "sixes", "7's", "seven", "１０", np.int8(10), "kings", "ACE"]
    assert [read_rank(rank) for rank in ranks] == [0, 4, 5, 5, 8, 8, 11, 12]
    with pytest.raises(kit.CardError, match="could be every 7, or the 7♠"):
        read_rank("7s")
