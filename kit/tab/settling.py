"""Who pays whom at the end of a night, in the fewest payments.

Any group whose results add up to nothing can settle among itself, in one payment fewer than it has
people. So the fewest payments come from cutting the table into the most such groups.
"""

from collections.abc import Iterator, Mapping
from typing import TypeAlias

from kit.errors import TableError, quoted, whole_number
from kit.words import counted

MOST_PEOPLE = 16
LARGEST_RESULT = 10**30
Payment: TypeAlias = tuple[str, str, int]
"""Who pays, whom, and how many chips."""


def settle_up(results: Mapping[str, int]) -> list[Payment]:
    """The fewest payments that square everyone, given what each is up (or, if negative, down).

    >>> kit.settle_up({"Ann": 7, "Ben": -5, "Cleo": -2})
    [('Ben', 'Ann', 5), ('Cleo', 'Ann', 2)]
    """
    if not isinstance(results, Mapping):
        raise TableError(
            f"Give each name's result, as in {{'Ann': 5, 'Ben': -5}}, not {quoted(results)}."
        )
    if len(results) > MOST_PEOPLE:
        raise TableError(f"Settling up is for at most {MOST_PEOPLE} people, not {len(results):,}.")
    owed = {
        name: whole_number(f"The result of {quoted(name)}", chips, -LARGEST_RESULT, LARGEST_RESULT)
        for name, chips in results.items()
    }
    if gap := sum(owed.values()):
        raise TableError(
            f"The counts don't add up: there {'is' if abs(gap) == 1 else 'are'} "
            f"{counted(abs(gap))} too {'many' if gap > 0 else 'few'}."
        )
    groups = _groups({name: chips for name, chips in owed.items() if chips})
    payments = [
        payment for group in groups for payment in _within({name: owed[name] for name in group})
    ]
    return sorted(payments, key=lambda payment: [list(owed).index(name) for name in payment[:2]])


def _groups(owed: dict[str, int]) -> Iterator[list[str]]:
    """As many groups as there can be, each of which adds up to nothing."""
    names, totals = list(owed), [0]
    for chips in owed.values():
        totals += [total + chips for total in totals]
    # A set of people is a number, with a bit for each. Line a set up, and count the places at
    # which the running total is nothing: `most` has the greatest count for any order.
    bits, most = [1 << place for place in range(len(names))], [0]
    for people in range(1, len(totals)):
        most.append(
            max([most[people ^ bit] for bit in bits if people & bit]) + (not totals[people])
        )
    people, group = len(totals) - 1, []
    while people:
        last = max((bit for bit in bits if people & bit), key=lambda bit: most[people ^ bit])
        people ^= last
        group.append(names[bits.index(last)])
        if not totals[people]:
            yield group
            group = []


def _within(owed: dict[str, int]) -> Iterator[Payment]:
    """Each payment squares at least one person, and the last squares two."""
    while any(owed.values()):
        payer, payee = min(owed, key=owed.__getitem__), max(owed, key=owed.__getitem__)
        chips = min(-owed[payer], owed[payee])
        owed[payer] += chips
        owed[payee] -= chips
        yield payer, payee, chips
