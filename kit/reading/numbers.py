"""An answer to a sum: '4/31', '0.129', '0,129', '12.9%', '1 in 8', '−2.5 chips', '1,326'."""

import re
from fractions import Fraction
from typing import NamedTuple

from kit.errors import ChoiceError, quoted
from kit.reading.text import DASHES, tidy
from kit.words import plain

LONGEST_ANSWER = 40
HOW = "Type one number, such as 4/31, 0.129 or 12.9%."
_ANSWER = re.compile(
    rf"""[=≈~]?\ ? (?:(?P<minus>[{DASHES}])|\+)? \ ? (?P<top>[\d.,][\d.,'\ ]*?)
        (?: \ ?(?:[/÷⁄]|in|out\ of)\ ? (?P<bottom>[\d.,][\d.,'\ ]*?)
          | \ ?(?P<percent>%|per\ ?cent) )?
        (?:\ (?:chips?|hands?|ways|points?))? \.?""",
    re.VERBOSE,
)
_GROUPED = re.compile(r"([1-9]\d{0,2}([,.' ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_DECIMAL = re.compile(r"(\d*)(?:[.,](\d+))?")


class Reading(NamedTuple):
    value: Fraction
    last_place: Fraction
    """What a 1 in its last digit is worth, or 0 for a fraction."""


def read_answer(text: str) -> list[Reading]:
    """Every way to read it, since 1,250 is a thousand times more in some countries than others."""
    if len(text) > LONGEST_ANSWER:
        raise ChoiceError(f"An answer has at most {LONGEST_ANSWER} characters. {HOW}")
    if not (said := plain(tidy(text))):
        raise ChoiceError(HOW)
    found = []
    if match := _ANSWER.fullmatch(said):
        scale = Fraction(-1 if match["minus"] else 1, 100 if match["percent"] else 1)
        found = [Reading(top * scale, place * abs(scale)) for top, place in _digits(match["top"])]
    if match and match["bottom"]:
        bottoms = [bottom for bottom, _ in _digits(match["bottom"]) if bottom]
        found = [Reading(top / bottom, Fraction(0)) for top, _ in found for bottom in bottoms]
    if not found:
        raise ChoiceError(f"{quoted(text)} is not a number. {HOW}")
    return found


def _digits(text: str) -> list[Reading]:
    ways = [(it[1], it[3]) for it in [_GROUPED.fullmatch(text)] if it]
    ways += [(it[1], it[2]) for it in [_DECIMAL.fullmatch(text)] if it]
    return [
        Reading(int(re.sub(r"\D", "", whole) + (decimals or "")) * place, place)
        for whole, decimals in ways
        for place in [Fraction(1, 10 ** len(decimals or ""))]
    ]
