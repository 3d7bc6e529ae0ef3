"""An answer to a sum: '4/31', '0,129', 'about 12.9%', '9 1/2', '2.43E-02', '16/31 = 51.6%'."""

import re
import unicodedata
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from kit.engine.errors import ChoiceError, quoted
from kit.engine.reading import DASHES, NUMBER_WORDS, tidy
from kit.engine.words import plain

LONGEST_ANSWER = 40
HOW = "Type one number, such as 4/31, 0.129 or 12.9%."
_DIGITS = r"[\d.,][\d.,'\ ]*?"
_ANSWER = re.compile(
    rf"""(?:(?:about|around|roughly|approx(?:imately|\.)?)\ ?)?
        (?:(?P<minus>-|minus|negative)|\+|plus)? \ ?
        (?: (?P<top>{_DIGITS}) \ ?(?:[/÷⁄]|in|out\ of)\ ? (?P<bottom>{_DIGITS})
          | (?P<digits>{_DIGITS})
            (?: \ ?(?:e|[x×*]\ ?10\ ?\^)\ ? (?P<power>[-+]?\d\d?) )? )
        \ ?(?P<percent>%|per\ ?cent)?
        (?:\ (?:chips?(?:\ (?:a|per)\ hand)?|hands?|ways|points?|sd|standard\ deviations?))? \.?""",
    re.VERBOSE,
)
_GROUPED = re.compile(r"([1-9]\d{0,2}([,.' ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_DECIMAL = re.compile(r"(\d*)(?:[.,](\d+))?")
_LABEL = re.compile(r"^(?:[a-zσμ]+ ?(?:\(.*?\)|\[.*?\])? ?[=≈:]|it is|it's)")
_SAME_AS = re.compile(r"[=≈~]|,? or |(?:^| )\(|\)$")
_ODDS = re.compile(r"(\d+) ?(?::|to) ?(\d+)")
_WORD = re.compile(rf"\b(?:{'|'.join(sorted(NUMBER_WORDS, key=len, reverse=True))})\b")


class Reading(NamedTuple):
    """One number that an answer could stand for."""

    value: Fraction
    last_place: Fraction
    """What a 1 in its last digit is worth, or 0 for a fraction."""


def read_answer(text: str) -> list[Reading]:
    """Every way to read it, since 1,250 is a thousand times more in some countries than others."""
    if len(text) > LONGEST_ANSWER:
        raise ChoiceError(f"An answer has at most {LONGEST_ANSWER} characters. {HOW}")
    if not (said := _in_digits(text)):
        raise ChoiceError(HOW)
    if odds := _ODDS.fullmatch(said):
        wins, losses = map(int, odds.groups())
        raise ChoiceError(
            f"{quoted(text)} could be {wins}/{losses}, or odds, which are {wins}/{wins + losses}. "
            "Type a fraction."
        )
    sides = [_readings(side) for side in map(str.strip, _SAME_AS.split(said)) if side]
    if not (sides and all(sides)):
        raise ChoiceError(f"{quoted(text)} is not a number. {HOW}")
    # Of '16/31 = 51.6%', the most exact side is the answer, and the rest must be roundings of it.
    found = []
    for readings in product(*sides):
        exact = min(readings, key=lambda reading: reading.last_place)
        if all(
            abs(value - exact.value) < place or value == exact.value for value, place in readings
        ):
            found.append(exact)
    if not found:
        raise ChoiceError(f"{quoted(text)} gives two different numbers. Which one do you mean?")
    return found


def _in_digits(text: str) -> str:
    """With '9½', '10⁻²' and 'one in eight' as a keyboard has them, and with no 'p =' in front."""
    text = re.sub("[⁺⁻⁰¹²³⁴-⁹]+", r"^\g<0>", tidy(text))
    text = plain(unicodedata.normalize("NFKC", re.sub("[¼-¾⅐-⅞]", r" \g<0>", text)))
    text = _LABEL.sub("", re.sub(f"[{DASHES}]", "-", text))
    text = re.sub("(?<=ty)-", " ", text)
    return _WORD.sub(lambda word: str(NUMBER_WORDS[word[0]]), text).strip()


def _readings(text: str) -> list[Reading]:
    if not (match := _ANSWER.fullmatch(text)):
        return []
    scale = Fraction(10) ** int(match["power"] or 0) / (100 if match["percent"] else 1)
    sign = -1 if match["minus"] else 1
    found = _fractions(match["top"], match["bottom"]) if match["top"] else _digits(match["digits"])
    return [Reading(sign * value * scale, place * scale) for value, place in found]


def _fractions(top: str, bottom: str) -> list[Reading]:
    """'9 1/2' has a whole part, and '9 100/200' may."""
    bottoms = [under for under, _ in _digits(bottom) if under]
    values = [over / under for over, _ in _digits(top) for under in bottoms]
    if mixed := re.fullmatch(r"(\d+) (\d+)", top):
        whole, over = map(int, mixed.groups())
        values += [whole + over / under for under in bottoms if over < under]
    return [Reading(value, Fraction(0)) for value in values]


def _digits(text: str) -> list[Reading]:
    ways = [(match[1], match[3]) for match in [_GROUPED.fullmatch(text)] if match]
    ways += [(match[1], match[2]) for match in [_DECIMAL.fullmatch(text)] if match]
    return [
        Reading(int(re.sub(r"\D", "", whole) + (decimals or "")) * place, place)
        for whole, decimals in ways
        for place in [Fraction(1, 10 ** len(decimals or ""))]
    ]
