import json
from pathlib import Path

import pytest

import kit

LINES = Path(__file__).with_name("cases.jsonl").read_text(encoding="utf-8").splitlines()
HANDS, CROSS = ["As Ks Qs 2d", "8c 8h 3d 4c"], "8d / 5s Js 3h / 8s"


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda case: case["why"])
def test_tables_that_are_easy_to_misjudge(case):
    game = kit.GAMES[case["game"]](**case["rules"])
    verdict = game.judge(**case["table"])
    assert verdict.game == game and all(step.rule.number for step in verdict.steps)
    assert (list(verdict.wins), list(verdict.pays)) == (case["wins"], case["pays"])
    assert verdict.explanation == " ".join(step.text for step in verdict.steps) != ""


def test_a_verdict_gives_the_five_cards_the_declaration_and_the_chips():
    verdict = kit.IronCross().judge(HANDS, CROSS, [" ROW", "Column"], 6, names=["Jo", "Al"])
    assert repr(verdict).splitlines() == [
        "Jo has a flush, ace high, using the row (A♠ K♠ Q♠ J♠ 5♠).",
        "Al has four eights, using the column (8♣ 8♥ 8♦ 8♠ J♠).",
        "Al wins the pot with four eights, and takes 6 chips.",
        "Jo pays 6 chips to match the pot.",
    ]
    assert [step.spotlight.seats for step in verdict.steps] == [(0,), (1,), (1,), (0,)]
    assert (verdict.steps[2].spotlight.lines, verdict.shares) == (("column",), (0, 1))


def test_the_kicker_is_against_the_runner_up():
    hands = ["Ah Ac Kd 2c", "As Ad Qc 2h", "3c 4d 6h Tc"]
    verdict = kit.IronCross().judge(hands, CROSS, ["knowns"] * 3)
    assert repr(verdict.steps[3]) == "The kicker decides: king beats queen. (Hands rule 1)"
    assert verdict.steps[3].spotlight == verdict.steps[0].spotlight


def test_the_kicker_is_named_in_a_contest_of_any_game():
    hands, square = ["Ah Kd 2c 3c", "Ad Qd 2h 3h"], "As 6d Js / 9c Th 6h / 8s 4s 5h"
    verdict = kit.SlotMachine(wild=None).judge(hands, square)
    assert repr(verdict.steps[2]) == "The kicker decides: king beats queen. (Slot Machine rule 4)"


def test_a_folded_hand_may_be_left_blank_or_unknown():
    for folded in ("", "?? ?? ?? ??", []):
        verdict = kit.IronCross().judge([*HANDS, folded], CROSS, ["row", "column", "fold"])
        assert verdict.wins == (0, 3, 0)
