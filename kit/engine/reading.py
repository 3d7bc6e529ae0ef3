"""Reading arguments, amounts and names. What could be read in two ways is refused."""

import operator
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, ClassVar, TypeVar

from kit.engine.errors import KitError, TableError, UnknownName, quoted
from kit.engine.words import listed, plain

# Arguments given in Python


def as_int(value: Any) -> int | None:
    """The value as an int if it is a whole number, NumPy's included. True and 2.0 are not."""
    if type(value) is int:
        return value
    with suppress(TypeError):
        return None if isinstance(value, bool) else int(operator.index(value))
    return None


def from_numpy(value: Any) -> Any:
    """Python's own number, bool, text or list for NumPy's. Anything else is left as it is."""
    is_numpy = type(value).__module__ == "numpy" and hasattr(value, "tolist")
    return value.tolist() if is_numpy else value


def read_bool(name: str, value: object, error: type[KitError] = TableError) -> bool:
    """The value as a bool, provided that it is one. As text, 'no' would count as true."""
    if isinstance(on := from_numpy(value), bool):
        return on
    raise error(f"{name} must be True or False, not {quoted(value)}.")


def whole_number(
    name: str, value: object, least: int, most: int, error: type[KitError] = TableError
) -> int:
    """The value as an int, provided that it is one and within bounds."""
    number = as_int(value)
    if number is not None and least <= number <= most:
        return number
    raise error(f"{name} must be a whole number from {least:,} to {most:,}, not {quoted(value)}.")


def short_list(
    name: str, value: object, most: int, error: type[KitError] = TableError
) -> list[Any]:
    """The items of a list, provided that it is one and not too long. A set has no order."""
    unfit = isinstance(value, str | bytes | set | frozenset | Mapping)
    if unfit or not isinstance(value, Iterable) or getattr(value, "ndim", 1) == 0:
        raise error(f"{name} must be a list, not {quoted(value)}.")
    items = list(islice(value, most + 1))
    if len(items) > most:
        raise error(f"{name} has too many entries: {most} is the most.")
    return items


# Text, without what keyboards and chats add to it

QUOTES = "\"'`‘’‚“”„«»"
BRACKETS = "()[]{}<>"
DASHES = "‐‑‒–—―−-"
_WRAPPING = f" *_{QUOTES}{BRACKETS}"
_JOINER = re.compile(rf"(?<=[^\W\d_])[_{DASHES}](?=[^\W\d_])")
# Only these forms are the same letter in another dress. NFKC would also turn 2² into 22.
_COMPATIBLE_FORMS = ("<wide>", "<font>", "<small>", "<noBreak>")


def tidy(text: str) -> str:
    """Without invisible marks, and with full-width letters and odd spaces made ordinary."""
    return text if text.isascii() else "".join(map(_ordinary_form, text))


def bare(text: str) -> str:
    """A word or two, in lower case and without the punctuation round them: 'all in'."""
    words = plain(unicodedata.normalize("NFC", tidy(text)))
    words = words.lstrip(_WRAPPING).rstrip(f"{_WRAPPING}.,;:!。")
    return _JOINER.sub(" ", words.replace("’", "'"))


def _ordinary_form(letter: str) -> str:
    if unicodedata.category(letter) == "Cf" or letter in "\ufe0e\ufe0f\u20e3\u2065":
        return ""
    dressed = unicodedata.decomposition(letter).startswith(_COMPATIBLE_FORMS)
    return unicodedata.normalize("NFKC", letter) if dressed else letter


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


# Names of players, games and bots

T = TypeVar("T")
LONGEST_NAME = 1_000
LONGEST_PHRASE = LONGEST_NAME + 100
_SPACE_IN_WORDS = re.compile(r"(?<=\D) | (?=\D)")
# What is drawn as nothing, or as a space, though Unicode calls it a letter, a mark or a symbol.
_UNSEEN = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0000-\U000e0fff]")
_BLANK = re.compile("[\u115f\u1160\u2800\u3164\uffa0\U0001d159]")


def as_seen(name: str) -> str:
    """The same for two names that differ only in letter case, spacing or what can't be seen."""
    return plain(unicodedata.normalize("NFC", _BLANK.sub(" ", _UNSEEN.sub("", tidy(name)))))


def can_be_printed(text: str) -> bool:
    """Unlike `str.isprintable`, it allows the invisible marks that some scripts and emoji need."""
    return not any(unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" for c in text)


def one_line(
    what: str, given: object, longest: int, error: type[KitError], needed: bool = False
) -> str:
    """An author's text, with single spaces for its line breaks."""
    if not isinstance(given, str):
        raise error(f"{what} must be text in quotes, not {quoted(given)}.")
    words = " ".join(given.split())
    if len(words) > longest:
        raise error(f"{what} is too long: {longest:,} characters is the most.")
    if not can_be_printed(words):
        raise error(f"{what} holds a character that can't be printed. Take it out.")
    if needed and not as_seen(words):
        raise error(f"{what} is empty. Write some text between the quotes.")
    return words


def read_name(name: object) -> str:
    """A player's name. It keeps its invisible marks, which some scripts and emoji need."""
    if isinstance(name, str) and len(name) > LONGEST_NAME:
        raise TableError(f"The name {quoted(name)} is over {LONGEST_NAME:,} characters long.")
    if not isinstance(name, str) or not plain(name):
        raise TableError(f"A player's name must be some text, not {quoted(name)}.")
    name = " ".join(name.split())
    if not can_be_printed(name):
        raise TableError(f"The name {quoted(name)} holds a character that can't be printed.")
    return name


def matching(typed: object, names: Iterable[str]) -> list[str]:
    """The names that fit best: letter for letter if one does, and else more and more loosely."""
    if not isinstance(typed, str) or len(typed) > LONGEST_PHRASE:
        return []
    names = list(names)
    if typed in names:
        return [str(typed)]
    for form in (plain, _without_punctuation):
        if (wanted := form(typed)) and (found := [name for name in names if form(name) == wanted]):
            return found
    return [
        name for name in names if wanted and _without_punctuation(name.partition(" (")[0]) == wanted
    ]


def match_one(typed: object, names: Iterable[str], error: type[KitError]) -> str | None:
    """The name that was meant, if any was."""
    found = matching(typed, names)
    if len(found) > 1:
        raise error(f"{quoted(typed)} could be {listed(map(quoted, found), 'or')}.")
    return found[0] if found else None


def _without_punctuation(name: str) -> str:
    return _SPACE_IN_WORDS.sub("", bare(name).replace("&", "and"))


def read_seat(what: str, seat: object, names: Sequence[str]) -> int:
    """A seat, from its number or its player's name."""
    if not isinstance(seat, str):
        return whole_number(what, seat, 0, len(names) - 1)
    if (name := match_one(seat, names, TableError)) is None:
        raise TableError(
            f"Nobody here is called {quoted(seat)}. Choose {listed(map(quoted, names), 'or')}, "
            f"or give a seat's number, from 0 to {len(names) - 1}."
        )
    return names.index(name)


def read_seats(what: str, seats: object, names: Sequence[str]) -> set[int]:
    """Any number of seats, or one by itself. A list may be meant for a larger table."""
    if isinstance(seats, range):
        return {seat for seat in range(len(names)) if seat in seats}
    several = isinstance(seats, Iterable) and not isinstance(seats, str | bytes)
    listing: Any = seats if several and getattr(seats, "ndim", None) != 0 else [seats]
    given = (seat for seat in short_list(what, iter(listing), 52) if seat is not None)
    here = (seat for seat in given if not several or (as_int(seat) or 0) < len(names))
    return {read_seat(f"A seat in {what}", seat, names) for seat in here}


class LooseDict(dict[str, T]):
    """A dict whose keys may be given loosely: 'Two Roads' and 'TwoRoads' for 'two-roads'."""

    noun: ClassVar[str] = "name"
    error: ClassVar[type[KeyError]] = UnknownName
    """What an unknown key raises."""

    def key_for(self, name: object) -> str | None:
        found = matching(name, self)
        return found[0] if len(found) == 1 else None

    def __missing__(self, name: str) -> T:
        if (key := self.key_for(name)) is None:
            raise self.error(
                f"There is no {self.noun} {quoted(name)}. Choose {listed(self, 'or')}."
            )
        return self[key]

    def __contains__(self, name: object) -> bool:
        return self.key_for(name) is not None

    def get(self, name: object, default: Any = None) -> T | None:  # type: ignore[override]
        key = self.key_for(name)
        return default if key is None else self[key]
