"""The Declaring sheet, in Red and Black with a pig."""

from fractions import Fraction

import pytest

import kit
from tests.kit.stacking import after, checked_down, deal, story

HANDS = {  # with the two of spades shared: the best high total, and the best low
    "wide": "Kh Ks 9h 9s 3h",  # +11, −9
    "twin": "Kd Kc 9d 9c 3d",  # the same
    "high": "Qh Qd Jh 4h 4d",  # +38, +26
    "low": "Qs Qc Js 4s 4c",  # −30, −38
    "middle": "Ah As 2h 2c Ad",  # +1, −3
}


def judge(seats, pot=12, **rules):
    names, declarations = zip(*(seat.split() for seat in seats.split(", ")), strict=True)
    hands = [HANDS[name] for name in names]
    return kit.RedAndBlack(pig=True, **rules).judge(hands, "2s", declarations, pot)


@pytest.mark.parametrize(
    ("seats", "wins"),
    [
        pytest.param("high high, low low, middle high", (6, 6, 0), id="each half to its best"),
        pytest.param("high low, middle high, low high", (6, 6, 0), id="only the half declared"),
        pytest.param("wide pig, middle high, high low", (12, 0, 0), id="a pig beats both"),
        pytest.param("middle pig, low high, high low", (12, 0, 0), id="but only who claims them"),
        pytest.param("wide pig, high high, middle low", (0, 6, 6), id="a pig loses high"),
        pytest.param("wide pig, middle high, low low", (0, 6, 6), id="a pig loses low"),
        pytest.param("wide pig, twin high, middle low", (0, 6, 6), id="a pig ties high"),
        pytest.param("wide pig, middle high, twin low", (0, 6, 6), id="a pig ties low"),
        pytest.param("wide pig, middle high, high high", (0, 0, 12), id="the best rival counts"),
        pytest.param("wide pig, high high, middle high", (0, 12, 0), id="wherever it sits"),
        pytest.param("wide pig, low low", (0, 12), id="nobody is left for high"),
        pytest.param("wide pig, high pig, middle low", (0, 0, 12), id="a failed pig stops a pig"),
        pytest.param("wide pig, middle pig", (12, 0), id="one pig beats another"),
        pytest.param("high pig, low pig, middle pig", (4, 4, 4), id="only failed pigs"),
        pytest.param("high pig, low pig, middle fold", (6, 6, 0), id="a fold is no failed pig"),
        pytest.param("wide high, twin high, low low", (3, 3, 6), id="a tied half"),
    ],
)
def test_who_gets_each_half(seats, wins):
    verdict = judge(seats)
    assert verdict.wins == wins
    assert verdict.shares == tuple(Fraction(chips, 12) for chips in wins)


@pytest.mark.parametrize(
    ("seats", "wins"),
    [
        ("wide pig, twin high, middle low", (9, 3, 0)),
        ("wide pig, twin pig", (6, 6)),
        ("wide pig, twin high, low low", (0, 6, 6)),
    ],
)
def test_a_pig_that_may_tie_shares_the_halves_that_it_ties(seats, wins):
    assert judge(seats, pig_may_tie=True).wins == wins


def test_the_odd_chip_goes_to_the_high_half():
    verdict = judge("low low, high high", pot=13)
    assert verdict.wins == (6, 7)
    assert [repr(step) for step in verdict.steps] == [
        "Ann goes low with a total of −38 (−10 −10 −10 −4 −4). (Red and Black rule 4)",
        "Ben goes high with a total of +38 (+10 +10 +10 +4 +4). (Red and Black rule 4)",
        "The pot is odd, so the high half gets the extra chip. (Betting rule 4)",
        "Ben wins the high half with a total of +38, and takes 7 chips. (Declaring rule 1)",
        "Ann wins the low half with a total of −38, and takes 6 chips. (Declaring rule 1)",
    ]
    assert "odd" not in judge("low low, high high", pot=14).explanation
    assert "odd" not in judge("low high, high high", pot=13).explanation


def test_a_verdict_says_why_a_pig_failed():
    steps = judge("wide pig, twin high").steps
    assert [repr(step) for step in steps[3:]] == [
        "Ann's pig fails: Ben ties it for high, with a total of +11. (Declaring rule 3)",
        "Nobody can win the low half. (Declaring rule 4)",
        "Ben wins the whole pot with a total of +11, and takes 12 chips. (Declaring rule 4)",
    ]
    assert (steps[3].spotlight.seats, len(steps[3].spotlight.cards)) == ((0, 1), 10)
    assert "Ben beats it for high" in judge("wide pig, high high, middle high").explanation
    assert "Ben beats it for low, with a total of −38." in judge("wide pig, low low").explanation
    assert repr(judge("high pig, low pig").steps[-1]) == (
        "Ann and Ben share the pot, as only failed pigs are left, and take 6 chips each. "
        "(Declaring rule 4)"
    )
    assert judge("wide pig, middle low").steps[-1].rule.label == "Declaring rule 3"


def ready_to_declare(stacks=None, **rules):
    hands = [HANDS[name] for name in ("high", "low", "middle")]
    return checked_down(deal(kit.RedAndBlack(**rules), hands, "2s", stacks=stacks))


def test_declarations_are_sealed_and_shown_together():
    play = ready_to_declare()
    assert (play.decision.kind, play.decision.question) == ("declare", "Will you go high or low?")
    one_way, another = after(play, "high, low"), after(play, "low, high")
    assert one_way.view(2) == another.view(2) and one_way.steps == play.steps
    shown = "All show together: Ann high, Ben low and Cleo low. (Declaring rule 2)"
    assert shown in story(one_way.choose("low"))


def test_declaring_in_turn_is_heard_by_those_who_follow():
    play = after(ready_to_declare(declare_in_turn=True), "high, low")
    assert [seat.declared for seat in play.view(2).table.seats] == ["high", "low", ""]
    assert story(play)[-3::2] == [
        "Everyone still in says high or low, in turn. (Declaring rule 2)",
        "Ben declares low. (Declaring rule 1)",
    ]
    assert (play.steps[-1].actor, play.steps[-1].action) == (1, "low")


def test_all_in_players_declare_and_each_side_pot_is_split_by_itself():
    play = after(ready_to_declare(stacks=[1, 9, 9]), "high, low, high, bet 2, call")
    assert play.chips == (2, 9, 8)
