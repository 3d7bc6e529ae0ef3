from random import Random

import pytest
import treys

import kit
from tests.proof import spellings
from tests.proof.random_play import pauses, random_rules, random_start

FACING_TWO = kit.SlotMachine(limit="none").start(3, seed=1)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "raise 4") for typed in ("raise 4", "raise to 4", "raise by 2", "min raise")),
        *((typed, "raise 6") for typed in ("raise by 4", "raise 4 more", "+4", "raise you four")),
        *((typed, "raise 6") for typed in ("raise $6", "bet 6 chips", "re-raise to 6", "raise6")),
        *((typed, "raise 100") for typed in ("All-in", "ALL IN!", "I’m all in", "max")),
        ("bet the pot", "raise 7"),
        *((typed, "call") for typed in ("Call $2", "calls", "I call.")),
        *((typed, "fold") for typed in ("“Fold”", "folded", "muck")),
    ],
)
def test_facing_a_bet_of_two(typed, meant):
    assert FACING_TWO.choose(typed).choices == (meant,)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("raise 2.50", "Chips are whole."),
        ("6", "It could be 'raise to 6' or 'raise by 6'."),
        ("3", "It could be 'raise to 3' or 'raise by 3'."),
        ("raise 10.000", "It could be 10 or 10000."),
        ("raise by 1", "That would make it 3."),
        *((typed, "Choose") for typed in ("call 3", "call all in", "raise to 4 more", "pass")),
        *((typed, "Choose") for typed in ("don't fold", "fold?", "call or fold", "raise 4 6")),
    ],
)
def test_a_doubtful_bet_is_refused_with_the_reason(typed, why):
    with pytest.raises(kit.ChoiceError) as refusal:
        FACING_TWO.choose(typed)
    assert f"is not a choice here. {why}" in str(refusal.value)


def test_a_raise_by_counts_from_the_bet_and_not_from_the_price():
    small_blind = FACING_TWO.choose("raise 10")
    assert small_blind.decision.to_call == 9
    assert small_blind.choose("raise by 10").choices[-1] == "raise 20"


def test_all_in_is_a_call_for_a_short_stack_and_never_a_smaller_bet():
    short = kit.Bingo(limit="none").start(2, seed=1, stacks=[50, 6]).choose("bet 20")
    assert short.choose("all in").choices == short.choose("call all-in").choices
    assert short.choose("all in").choices == ("bet 20", "call")
    with pytest.raises(kit.ChoiceError, match="That would make it 99"):
        kit.Bingo(limit="pot").start(2, seed=1).choose("all in")


def test_with_no_bet_to_face_a_number_is_clear_and_a_pass_is_not():
    play = kit.Bingo(limit="none").start(2, seed=1)
    assert play.choose("$6").choices == play.choose("raise by 6").choices == ("bet 6",)
    with pytest.raises(kit.ChoiceError, match="could be 'check' or 'fold'"):
        play.choose("pass")


def test_a_card_and_a_partner():
    names = ["Al (steady)", "Al (reckless)", "Bo (steady)", "Zoë"]
    play = kit.PickAPartner().start(names, seed=1, deck="2c 3c 4c As")
    for typed in ("the two of clubs", "show ♣ 3", treys.Card.new("4c"), "🂡"):
        play = play.choose(typed)
    assert play.choices == ("show 2c", "show 3c", "show 4c", "show As")
    assert play.choose("bo").choices[-1] == "pick Bo (steady)"
    with pytest.raises(kit.ChoiceError, match=r"could be 'pick Al \(steady\)' or 'pick Al \(reck"):
        play.choose("Al")


def test_declarations_are_read_as_choices_are():
    judge, hands = kit.IronCross().judge, ["As Ks Qs 2d", "8c 8h 3d 4c", ""]
    usual = judge(hands, "8d 5s Js 3h 8s", ["row", "column", "fold"])
    assert judge(hands, "8d 5s Js 3h 8s", ["The row.", "col", "Folded"]) == usual
    declaring = kit.Bingo().start(2, seed=1)
    while declaring.decision.kind == "bet":
        declaring = declaring.choose("check")
    assert [declaring.decision.read(it) for it in ("Hi", "go lo", "both")] == ["high", "low", "pig"]


@pytest.mark.parametrize("kind", kit.GAMES.values(), ids=kit.GAMES)
def test_random_choices_in_every_spelling_come_back_the_same(kind):
    rng, tried = Random(kind.slug), 0
    while tried < 1_000:
        for play in pauses(random_start(random_rules(kind, rng), rng, deals=1), rng):
            for meant in play.decision.options if play.decision else ():
                typed, tried = spellings.choice(play, meant, rng), tried + 1
                assert play.decision.read(typed) == meant, typed
