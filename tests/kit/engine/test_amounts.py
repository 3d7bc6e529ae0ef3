from random import Random

import numpy as np
import pytest

import kit
from kit.engine.reading import read_chips
from tests.proof import spellings

TABLE = ["As Ks Qs 2d", "8c 8h 3d 4c"], "8d 5s Js 3h 8s", ["row", "column"]


@pytest.mark.parametrize(
    ("typed", "chips"),
    [
        *((typed, 12) for typed in ("$12", "12 €", "12 chips", "$12.00", "twelve", "１２", "١٢")),
        *((typed, 1_000) for typed in ("1,000", "1 000", "1’000", "1.000,00", "1,000.00", "1K")),
        ("1.000.000", 1_000_000),
        ("2.5k", 2_500),
        ("Twenty-five", 25),
    ],
)
def test_a_pot(typed, chips):
    assert kit.IronCross().judge(*TABLE, pot=typed).wins == (0, chips)


@pytest.mark.parametrize(
    ("typed", "ending"),
    [
        *((typed, "Chips are whole.") for typed in ("2.50", "1,5", "$.5", "0,500", "1.2345k")),
        ("1.000", "It could be 1 or 1000."),
        ("1.500", "It could be 1.5 or 1500."),
        ("1,00", "It could be 1 or 100."),
        *((typed, f"not {typed!r}.") for typed in ("", "$", "-4", "−4", "2²", "1½", "1e3", "1 2")),
        *((typed, f"not {typed!r}.") for typed in ("1,000,00", "10:30", "5-10", "50c", "50%")),
        ("0" * 101, "…."),
    ],
)
def test_a_doubtful_pot_is_refused_with_the_reason(typed, ending):
    with pytest.raises(kit.TableError, match="pot must be a whole number") as refusal:
        kit.IronCross().judge(*TABLE, pot=typed)
    assert str(refusal.value).endswith(ending)


def test_random_amounts_in_every_spelling_come_back_the_same():
    rng = Random(1)
    for _ in range(4_000):
        chips = rng.randrange(10 ** rng.randint(1, 9)) * rng.choice([1, 1, 100])
        typed = spellings.wrapped(spellings.amount(chips, rng), rng)
        assert read_chips("pot", typed, 0, 10**15) == chips, typed


def test_stacks():
    assert kit.Bingo(ante=0).start(2, stacks=["$20", "1,000"]).chips == (20, 1_000)


@pytest.mark.parametrize(
    ("rule", "meant", "forms"),
    [
        ("blinds", (2, 5), ["2/5", "$2-$5", "2,5", "2 5", "(2, 5)", "2 and 5", np.array([2, 5])]),
        ("blinds", (500, 1_000), ["500/1,000", "500, 1k", ["500", "1,000"]]),
        ("stack", 1_000, ["1,000", "$1000", np.int16(1_000)]),
        ("limit", "none", ["No limit", "no-limit", "NONE", None, np.str_("none")]),
        ("limit", "pot", ["pot limit", "Pot-Limit"]),
        ("wild", None, ["none", "no wilds", "nothing"]),
        ("wild", "2", ["deuces", "twos wild", 2]),
        ("low_qualifier", 8, ["8", "eight"]),
        ("low_qualifier", None, ["None"]),
        ("hi_lo", True, [np.True_, np.array(True)]),
    ],
)
def test_house_rules(rule, meant, forms):
    usual = kit.SlotMachine(**{rule: meant})
    for typed in forms:
        game = kit.SlotMachine(**{rule: typed})
        assert (repr(game), game.start(seed=1).code) == (repr(usual), usual.start(seed=1).code)


def test_a_house_rule_of_your_own_is_read_too():
    class Tall(kit.IronCross):
        best: str = kit.house_rule("A", "Best rank", ["A", "K"])
        rounds: int = kit.house_rule(1, "Rounds", [1, 2])

    assert Tall(best="k", rounds="2").changed_rules == {"best": "K", "rounds": 2}
    assert type(Tall(rounds=np.int64(2)).rounds) is int
