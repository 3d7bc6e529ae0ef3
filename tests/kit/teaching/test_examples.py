"""Each prepared hand does what its title and note say."""

import re

import pytest

import kit
from kit.teaching.examples import examples

SHOWN = {
    "Matching the pot": "Ben and Cleo each pay 3 chips to match the pot.",
    "Against the pot": "The board has a pair of sevens .* Ben wins the pot",
    "The board wins": "The board wins, so the pot stays. Ben pays 3 chips",
    "The final hand": "Ben and Cleo each pay 2 chips for losing, half the usual.",
    "A row doesn't count": "Ben wins the pot with three eights",
    "Exactly two of yours": "Ann has a pair of queens",
    "Five of a kind": "Ann has a straight flush.* Ben wins the pot with five fours",
    "Hi-lo": "Ann wins the high half.* Ben wins the low half",
    "A side pot": "Ann wins the .*pot.* takes 12 chips.* Ben wins the .*pot",
    "An early win": "Ben runs out of cards on the sixes",
    "A repeated rank": "2♥ turns up, but twos are already dead. 4♥ turns up",
    "A pig that wins": "Ann wins the high half with a total of 22.* low half with a total of 2,",
    "A failed pig": "Ann goes low with a total of 2 .*Ann's pig fails: Ben beats it for high",
    "Pooling the cards": "Ann has the highest card left, A♠.* Ann and Cleo share the pot",
    "A folded partner": "so Ann doesn't have to share. Ann wins the pot with a full house",
    "Shown cards must play": r"Ann and Cleo have three aces \(A♠ A♥ A♦ J♥.* Ben and Dev share",
    "Low is below zero": "Cleo goes low with a total of −3 .* Ben wins the low half",
    "Alone in your half": "Cleo wins the low half with a total of −3,",
    "Five must count": r"Ann goes high with a total of \+11 \(\+10 \+10 \+1 −2 −8\)",
    "A blocked swap": "Ben shows K♦ and blocks the swap.* Ann pays",
    "An ace can't block": "giving 2♣ for A♦.* giving 2♣ for 5♥.* giving 2♣ for 9♠",
    "Keeping a low card": "giving 5♣ for 3♦. Ben keeps.* Ann pays",
    "The last two": "Ben may not look yet.* giving 4♣ for K♦",
    "One arm only": "Ann has ace high.* Ben wins the pot",
    "Any mix": r"a straight, nine high, using the row \(9♣ 8♦ 7♠ 6♥ 5♦\).* Ann wins",
    "The centre decides": "^The centre card turns up: 8♠.* pair of aces.* Ann wins .* three eights",
    "A wild centre": "^The centre card turns up: 4♠. That makes all the fours wild.* Ann wins",
    "Hi-lo, an arm each": "three kings, using the column.* low, using the row.* Ann wins the high",
}
EXAMPLES = [example for game in kit.GAMES.values() for example in examples(game())]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.title)
def test_an_example_shows_its_case(example):
    story = " ".join(step.text for step in example.play.steps[example.step :])
    assert re.search(SHOWN[example.title], story), story


def test_the_row_would_be_a_royal_flush():
    table = next(it for it in EXAMPLES if it.title == "A row doesn't count").play.table
    assert kit.best_hand(table.cards(0)[:2] + table.board[:3]).description == "a royal flush"
