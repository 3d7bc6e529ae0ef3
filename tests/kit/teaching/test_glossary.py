import re
from itertools import pairwise

import pytest

import kit
from kit.teaching.glossary import TERMS


def term_in(text):
    found = re.search("|".join(rf"\b({term.spellings})\b" for term in TERMS), text, re.IGNORECASE)
    return found and TERMS[found.lastindex - 1].name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Ann has two pair", "Two pair"),
        ("the side pots", "Side pot"),
        ("less than the nuts", "The nuts"),
        ("Ben calls 2.", "Call"),
        ("It goes straight to the winner.", None),
        ("Sevens are called.", None),
        ("a spot of despair", None),
        *((term.name, term.name) for term in TERMS if term.name not in ("Lead", "High and low")),
    ],
)
def test_a_word_finds_its_own_term(text, name):
    assert term_in(text) == name


def test_every_hand_is_explained_and_beats_the_one_that_it_says():
    hands = [
        "Ks Kh Kd Kc 7s", "9h 8h Th 6h 7s", "Qs Qh Qd Qc 4s", "8s 8h 8d Kc Ks", "Ad Jd 9d 6d 3d",
        "6c 5d 4s 3h 2c", "5s 5h 5d Kc 2s", "Js Jh 4d 4c 9s", "As Ah Td 6c 3s", "Kh Jc 8d 5s 2h",
    ]  # fmt: skip
    ladder = [hand.category for hand in sorted(kit.best_hand(it, "7") for it in hands)]
    meanings = {term.name.lower(): term.meaning for term in TERMS}
    assert len(set(ladder)) == 10 and set(ladder) <= set(meanings)
    for below, name in pairwise(ladder[1:-1]):
        assert re.search(f"It beats (a )?{below}", meanings[name])
