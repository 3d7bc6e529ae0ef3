import pytest

import kit
from kit.engine.cards import DECK, read_cards, read_rank, read_slots, shuffled
from tests.kit.stacking import spelled


def test_a_card_is_four_times_its_rank_plus_its_suit():
    assert [spelled(DECK[:5]), repr(DECK[51])] == ["2s 2h 2d 2c 3s", "Ac"]
    assert (DECK[33].label, DECK[33].name, f"{DECK[33]}") == ("10♥", "ten of hearts", "Th")
    assert all(DECK) and read_cards(map(repr, DECK)) == read_cards(c.label for c in DECK) == DECK


@pytest.mark.parametrize(
    "typed",
    [
        "As Kd Th",
        "as KD 10H",
        "AsKd10h",
        "A♠ K♦ T♥",
        "A♠️K♦️10♥️",
        "A♤ K♢ 10♡",
        " As,Kd , Th ",
        "As\r\nKd\r\nTh\r\n",
        "\ufeffAs;Kd;Th;;",
        "As\tKd\tTh",
        "**As**，_Kd_、`Th`.",
        "As\u00a0Kd\u202fTh\u3000",
        '“As”, ‘Kd’, "Th"',
        "['As', 'Kd', 'Th']",
        "\u200eAs\u200b Kd / \u2068Th\u2069",
        ["As", "kd", "10♥"],
        ("As Kd", DECK[33]),
    ],
)
def test_cards_read_the_same_however_they_are_typed_or_pasted(typed):
    assert spelled(read_cards(typed)) == "As Kd Th"


def test_unknown_cards_may_repeat():
    assert spelled(read_slots("As ???? Kd")) == spelled(read_slots(["As", None, "??", "Kd"]))


@pytest.mark.parametrize("typo", ["1h", "11h", "Ax", "A", "s", "sAA", "AsK", "?", "joker", "٢h"])
def test_a_typo_is_pointed_at(typo):
    with pytest.raises(kit.CardError, match=r"is not a card\. Write a rank") as error:
        read_cards(f"2c {typo} 3c")
    assert error.value.culprit == typo and repr(typo) in str(error.value)


def test_a_duplicate_is_pointed_at_as_it_was_typed():
    with pytest.raises(kit.CardError, match=r"Th \(10♥\) appears twice") as error:
        read_cards("Th 2s 10♥")
    assert error.value.culprit == "10♥"
    with pytest.raises(kit.CardError, match=r"2s .* appears twice"):
        read_slots("2s", taken=DECK[:1])


def test_ranks_are_read_as_typed():
    assert [read_rank(rank) for rank in ("2", 7, " k ", "10", 10, "t", "A")] == [
        *(0, 5, 11),
        *(8, 8, 8, 12),
    ]


def test_a_shuffle_depends_on_the_seed_and_its_number_but_not_on_the_order_given():
    first = shuffled(DECK, 1, 0)
    assert sorted(first) == list(DECK) and first == shuffled(DECK[::-1], 1, 0)
    assert shuffled(DECK, 2, 0) != first != shuffled(DECK, 1, 1)


def test_a_stacked_card_never_comes_again():
    for seed in range(20):
        cards = kit.PickAPartner().start(10, seed, deck="3h").table.slots
        assert (repr(cards[0]), len(set(cards))) == ("3h", 50)


def test_a_card_is_made_from_its_name_and_only_from_one():
    assert kit.Card("the ten of hearts") == kit.Card("Th") == kit.Card(33)
    with pytest.raises(kit.CardError, match="Name one card"):
        kit.Card("As Ks")
