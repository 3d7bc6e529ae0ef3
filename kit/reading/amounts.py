"""Whole numbers and amounts of chips: '1,000', '$12', '6 chips', '2k', 'twenty-five'."""

import re
from collections.abc import Callable

from kit.errors import KitError, TableError, quoted, whole_number
from kit.reading.text import DASHES, bare

# Whole numbers and amounts of chips

LONGEST_AMOUNT = 100
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: number for number, word in enumerate(_SMALL.split())} | {
    f"{tens} {units}".removesuffix(" zero"): 10 * place + number
    for place, tens in enumerate(_TENS.split(), 2)
    for number, units in enumerate(_SMALL.split()[:10])
}
NUMBER_WORDS |= dict.fromkeys(["a hundred", "one hundred"], 100)
_NUMBER = re.compile(
    r"""(?: [1-9]\d{0,2} (?P<comma>[,.'_ ]) \d{3} (?:(?P=comma)\d{3})* | \d* )
        (?: (?!(?P=comma)) [.,] (?P<fraction>\d+) )?""",
    re.VERBOSE,
)
# Half the world writes 1.000 for a thousand. And 1,00 is a price, or a slip of the finger.
_THOUSANDS_OR_NOT = re.compile(r"([1-9]\d*)\.(\d{3})|(?![1-9]\d{0,2},000$)([1-9]\d*),(0+)")
_CHIPS = re.compile(r"[$€£¥₹]? ?(.*?)(?: ?(k))?(?: ?(?:[$€£¥₹]|chips?|dollars?|euros?|pounds?))?")


class Unclear(ValueError):
    """Text that says no whole number. It holds the reason, if there is more to say than that."""


class Fractional(Unclear):
    """A number that is not whole."""

    pass


def number_said(text: str) -> int:
    """The whole number that some text says."""
    return _scaled(_short(text), 1)


def chips_said(text: str) -> int:
    """Likewise, with any sign of money round it."""
    match = _CHIPS.fullmatch(_short(text))
    assert match  # every part of it is optional
    try:
        return _scaled(match[1], 1_000 if match[2] else 1)
    except Fractional:
        raise Unclear("Chips are whole.") from None


def read_number(
    name: str,
    value: object,
    least: int,
    most: int,
    error: type[KitError] = TableError,
    said: Callable[[str], int] = number_said,
) -> int:
    """A whole number within bounds, given as one or as text."""
    try:
        if isinstance(value, str) and least <= (number := said(value)) <= most:
            return number
    except Unclear as why:
        raise error(not_whole(name, value, why)) from None
    return whole_number(name, value, least, most, error)


def not_whole(name: str, text: object, why: Unclear) -> str:
    return f"{name} must be a whole number, not {quoted(text)}. {why}".strip()


def read_chips(
    name: str, value: object, least: int, most: int, error: type[KitError] = TableError
) -> int:
    return read_number(name, value, least, most, error, chips_said)


def split_pair(text: str) -> list[str]:
    """The amounts in '1/2', '$1-$2', '500 and 1,000' or '1,2', still as text."""
    words = bare(text) if len(text) <= LONGEST_AMOUNT else ""
    for gap in (rf"[/;&:]|, | and |(?<=\d) ?[{DASHES}]", " ", ","):
        if len(parts := re.split(gap, words)) > 1:
            break
    return parts


def _short(text: str) -> str:
    if len(text) > LONGEST_AMOUNT:
        raise Unclear
    return bare(text)


def _scaled(text: str, scale: int) -> int:
    if text in NUMBER_WORDS:
        return NUMBER_WORDS[text] * scale
    if either := _THOUSANDS_OR_NOT.fullmatch(text):
        whole, part = filter(None, either.groups())
        small = f"{whole}.{part}".rstrip("0").rstrip(".")
        raise Unclear(f"It could be {small} or {int(whole + part)}.")
    if not (text and (match := _NUMBER.fullmatch(text))):
        raise Unclear
    digits, decimals = int(re.sub(r"\D", "", text)), len(match["fraction"] or "")
    number, left_over = divmod(digits * scale, 10**decimals)
    if left_over:
        raise Fractional
    return int(number)
