"""Whole sentences with blanks, filled in from a step's fields and the house rules in force."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from kit.cards import RANK_NAMES, Slot, labels, rank_plural
from kit.words import counted, signed, spelled

Fact: TypeAlias = str | int | tuple[Slot, ...]

FORMS: dict[str, Callable[[Any], str]] = {
    "": lambda fact: labels(fact) if isinstance(fact, tuple) else str(fact),
    ",": "{:,}".format,
    "chips": counted,
    "signed": signed,
    "word": spelled,
    "rank": RANK_NAMES.__getitem__,
    "ranks": rank_plural,
}
_BLANK = re.compile(rf"\{{(\w+)(?::({'|'.join(FORMS)}))?\}}")
_BRACKETS = re.compile(r"\[(?:(if|unless) (\w+)(?:=(\w+))?:)?([^\[\]]*)\]")


def fill(template: str, facts: Mapping[str, Fact], game: object = None) -> str:
    """The sentence. What fills a blank is never read again, so a player's name stays text.

    {card}, {ante:chips}    a field or an attribute of the game, in one of the FORMS
    [if cap: ...]           kept only if that is set; also [unless cap: ...], [if limit=pot: ...]
    [, giving {card}]       an aside, dropped for a seat that hasn't seen its cards
    """

    def value(name: str) -> Any:
        found = facts[name] if name in facts else getattr(game, name, None)
        return None if callable(found) else found

    def brackets(match: re.Match[str]) -> str:
        word, name, wanted, text = match.groups()
        if word:
            holds = str(value(name)) == wanted if wanted else bool(value(name))
            return text if holds == (word == "if") else ""
        named = [value(name) for name, _ in _BLANK.findall(text)]
        unseen = any(isinstance(cards, tuple) and None in cards for cards in named)
        return "" if unseen else text if named else match[0]

    def blank(match: re.Match[str]) -> str:
        found = value(match[1])
        return match[0] if found is None else FORMS[match[2] or ""](found)

    return _BLANK.sub(blank, _BRACKETS.sub(brackets, template).strip())
