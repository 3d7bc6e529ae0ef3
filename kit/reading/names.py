"""Names of players, games and bots, whatever their letter case and punctuation."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from kit.errors import KitError, TableError, as_int, quoted, short_list, whole_number
from kit.reading.text import bare, tidy
from kit.words import listed, plain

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


def read_name(name: object) -> str:
    """A player's name. It keeps its invisible marks, which some scripts and emoji need."""
    if isinstance(name, str) and len(name) > LONGEST_NAME:
        raise TableError(f"The name {quoted(name)} is over {LONGEST_NAME:,} characters long.")
    if not isinstance(name, str) or not plain(name):
        raise TableError(f"A player's name must be some text, not {quoted(name)}.")
    name = " ".join(name.split())
    if any(unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" for c in name):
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

    def unknown(self, name: object) -> KeyError:
        return KeyError(name)

    def key_for(self, name: object) -> str | None:
        found = matching(name, self)
        return found[0] if len(found) == 1 else None

    def __missing__(self, name: str) -> T:
        if (key := self.key_for(name)) is None:
            raise self.unknown(name)
        return self[key]

    def __contains__(self, name: object) -> bool:
        return self.key_for(name) is not None

    def get(self, name: object, default: Any = None) -> T | None:  # type: ignore[override]
        key = self.key_for(name)
        return default if key is None else self[key]
