"""A player's choice: 'Fold!', 'go hi', 'raise by 4', 'All-in', 'show the ace of spades', 'Ben'."""

import re
from collections.abc import Collection
from typing import TYPE_CHECKING

from kit.errors import ChoiceError, quoted
from kit.reading.amounts import Unclear, chips_said
from kit.reading.cards import from_number, mentions
from kit.reading.names import LONGEST_PHRASE, matching
from kit.reading.text import bare
from kit.words import listed

if TYPE_CHECKING:
    from kit.engine.decision import Decision

# Reading a choice: 'Fold!', 'go hi', 'raise by 4', 'show the ace of spades'

_SYNONYMS = {
    "fold": ("muck", "give up"),
    "high": ("hi",),
    "low": ("lo",),
    "pig": ("both", "both ways", "swing"),
    "column": ("col",),
    "keep": ("stand", "stick", "hold", "keep it"),
    "swap": ("trade", "switch", "exchange", "swap it"),
}
_SIZE_WORDS = {
    "all in": "all ?in|all|everything|shove|jam",
    "pot": "(?:the |full )?pot",
    "half pot": "(?:half|1/2|½) (?:of )?(?:the )?pot",
    "least": "(?:the )?min(?:imum)?",
    "most": "(?:the )?max(?:imum)?",
}
_FILLER = re.compile(r"^(?:i(?:'ll|'m| will| am)? )?(?:(?:go|take|choose|declare|use) )?(?:the )?")
_WAGER = re.compile(
    r"""(?P<verb> (?:bet|(?:re\ ?)?raise)s?(?:\ it)?:? | make\ it )? \ ?
        (?: (?P<to> to\b) | (?P<by> (?:by|you|another)\b | \+) )? \ ?
        (?P<size> .*?) (?: (?P<more> \ more) | \ bet | \ raise )?""",
    re.VERBOSE,
)


def read_choice(choice: object, asked: "Decision") -> str:
    """The choice in its usual spelling, provided that it is allowed."""
    try:
        return _meant(choice, asked)
    except Unclear as why:
        allowed = listed(map(quoted, asked.options), "or")
        if len(asked.sizes) > 1:
            allowed += f", or any size from {asked.sizes[0]:,} to {asked.sizes[-1]:,}"
        refusal = f"{quoted(choice)} is not a choice here. {why}".strip()
        raise ChoiceError(f"{refusal} Choose {allowed}.") from None


def read_bet(text: str, asked: "Decision") -> str:
    """What was typed in a box that asks for a total, so that a number alone is one."""
    try:
        return _meant(text, asked, alone_is_total=True)
    except Unclear as why:
        if not asked.sizes:
            raise ChoiceError("You can't bet or raise just now.") from None
        wanted = f"Type a total from {asked.sizes[0]:,} to {asked.sizes[-1]:,}"
        wrong = f", not {quoted(text)}" if text.strip() else ""
        raise ChoiceError(f"{wanted}{wrong}. {why}".strip()) from None


def options_meant(typed: object, options: Collection[str]) -> list[str]:
    """The options that some words could stand for."""
    if not isinstance(typed, str) or len(typed) > LONGEST_PHRASE:
        return []
    said = _said(typed)
    if found := matching(typed, options) or matching(said, options):
        return found
    if said == "pass" and {"check", "fold"} <= set(options):
        return ["check", "fold"]
    return [option for option in options if option.isalpha() and said in _forms(option.lower())]


def _forms(word: str) -> tuple[str, ...]:
    return (f"{word}s", f"{word}ed", word.removesuffix("s"), *_SYNONYMS.get(word, ()))


def _said(typed: str) -> str:
    return _FILLER.sub("", bare(typed))


def _meant(choice: object, asked: "Decision", alone_is_total: bool = False) -> str:
    if not isinstance(choice, str):
        number = from_number(choice).number
        found = [next((option for card, option in asked.cards.items() if card == number), None)]
    elif len(choice) > LONGEST_PHRASE:
        raise Unclear
    else:
        names = {option.partition(" ")[2]: option for option in asked.seats.values()}
        spellings = names | {option: option for option in asked.options}
        words = matching(choice, spellings) or options_meant(choice, asked.options)
        found = [spellings[word] for word in words or matching(_said(choice), names)]
        found = found or [_card(choice, asked) or _wager(_said(choice), asked, alone_is_total)]
    if len(found) > 1:
        raise Unclear(f"It could be {listed(map(quoted, found), 'or')}.")
    if not found[0]:
        raise Unclear
    return found[0]


def _card(typed: str, asked: "Decision") -> str | None:
    for card, option in asked.cards.items():
        verb = re.escape(option.split()[0].lower())
        found = list(mentions(re.sub(rf"^{verb}(?:s(?= \w\w))?", "", _said(typed))))
        if [mention.number for mention in found] == [card]:
            return option
    return None


def _wager(said: str, asked: "Decision", alone_is_total: bool) -> str | None:
    level = asked.totals.get("call")
    if asked.to_call and (call := re.fullmatch("calls? (?:for )?(.+)", said)):
        named = _named_total(call[1], asked)
        fits = named <= (level or 0) if named else chips_said(call[1]) == asked.to_call
        return "call" if fits else None
    if not (asked.sizes or asked.totals):
        return None
    verb = asked.options[-1].split()[0]
    wager = _WAGER.fullmatch(re.sub(rf"^{re.escape(verb)} ", "bet ", said) if asked.sizes else said)
    assert wager  # every part of it is optional
    if not wager["size"]:
        return asked.options[-1] if wager["verb"] and len(asked.sizes) == 1 else None

    named = _named_total(wager["size"], asked)
    total = named or chips_said(wager["size"])
    if named and level and named <= level:
        return "call"  # all that a short stack can do
    if not named and (wager["by"] or wager["more"]):
        if level is None or wager["to"]:
            return None
        total += level
    elif not (named or wager["verb"] or wager["to"] or alone_is_total or level == 0):
        raise Unclear(f"It could be 'raise to {total:,}' or 'raise by {total:,}'.")
    if total in asked.sizes:
        return f"{verb} {total}"
    worked_out = named or wager["by"] or wager["more"]
    raise Unclear(f"That would make it {total:,}." if worked_out else "")


def _named_total(words: str, asked: "Decision") -> int | None:
    ends = {"least": asked.sizes[0], "most": asked.sizes[-1]} if asked.sizes else {}
    totals = {**ends, **asked.totals}
    names = (name for name, pattern in _SIZE_WORDS.items() if re.fullmatch(pattern, words))
    return totals.get(next(names, ""))
