"""Settling up, against a search of every way to do it."""

import random
from collections import Counter

import pytest

import kit


def fewest(owed):
    """Somebody takes over the first debt, and so on, in every possible way."""
    owed = [it for it in owed if it]
    if not owed:
        return 0
    first, *rest = owed
    return 1 + min(
        fewest([*rest[:at], rest[at] + first, *rest[at + 1 :]]) for at in range(len(rest))
    )


def after(payments):
    moved = Counter()
    for payer, payee, chips in payments:
        assert chips > 0
        moved[payer] -= chips
        moved[payee] += chips
    return moved


@pytest.mark.parametrize("people", range(1, 8))
def test_everyone_is_square_after_the_fewest_payments(people):
    rng = random.Random(people)
    for _ in range(30):
        chips = [rng.randint(-6, 6) for _ in range(people - 1)]
        results = dict(zip("ABCDEFG", [*chips, -sum(chips)], strict=False))
        payments = kit.settle_up(results)
        assert after(payments) == Counter(results)
        assert len(payments) == fewest(results.values())


def test_sixteen_people_in_four_hidden_groups_make_twelve_payments():
    chips = [it * 100**group for it in (9, -2, -3, -4) for group in range(4)]
    results = {f"Player {at}": it for at, it in enumerate(chips)}
    payments = kit.settle_up(results)
    assert len(payments) == 12 and after(payments) == Counter(results)


@pytest.mark.parametrize(
    ("results", "cause"),
    [
        ({"Ann": 5, "Ben": -2}, "3 chips too many"),
        ({"Ann": 1, "Ben": -2}, "is 1 chip too few"),
        ({"Ann": 1.5, "Ben": -1.5}, "Ann"),
        (dict.fromkeys("ABCDEFGHIJKLMNOPQ", 0), "at most 16"),
        ([5, -5], "each name's result"),
    ],
)
def test_a_refusal_names_its_cause(results, cause):
    with pytest.raises(kit.TableError, match=cause):
        kit.settle_up(results)
