"""A decision that is put to a player, and reading the choice that they type."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from kit.engine.cards import Card, Pile, from_number, labels, mentions
from kit.engine.errors import ChoiceError, quoted
from kit.engine.reading import LONGEST_PHRASE, Unclear, bare, chips_said, matching
from kit.engine.rules import Rule
from kit.engine.words import capital, counted_in_words, listed

FOLDS = ("fold", "out")
"""The choices that give a hand up."""

# Reading a choice: 'Fold!', 'go hi', 'raise by 4', 'show the ace of spades'

_SYNONYMS = {
    "fold": ("muck", "give up", "out"),
    "in": ("stay", "stay in"),
    "out": ("fold", "drop"),
    "keep all": ("keep", "stand", "stand pat", "pat", "none"),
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
_CARD_VERB = re.compile(r"^(?:change|discard|draw|swap|throw(?: away)?|pass|show|roll|turn up)\b")
_WAGER = re.compile(
    r"""(?P<verb> (?:bet|(?:re\ ?)?raise)s?(?:\ it)?:? | make\ it )? \ ?
        (?: (?P<to> to\b) | (?P<by> (?:by|you|another)\b | \+) )? \ ?
        (?P<size> .*?) (?: (?P<more> \ more) | \ bet | \ raise )?""",
    re.VERBOSE,
)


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
    return [option for option in options if said in _forms(option.lower())]


def _forms(word: str) -> tuple[str, ...]:
    endings = (f"{word}s", f"{word}ed", word.removesuffix("s")) if word.isalpha() else ()
    return (*endings, *_SYNONYMS.get(word, ()))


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
        found = found or [
            _card(choice, asked)
            or _pile(choice, asked)
            or _wager(_said(choice), asked, alone_is_total)
        ]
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


def _pile(typed: str, asked: "Decision") -> str | None:
    """Several cards, in any order."""
    if not asked.piles:
        return None
    numbers = [mention.number for mention in mentions(_CARD_VERB.sub("", _said(typed)))]
    same_size = (pile for pile in asked.piles if pile and len(pile) == len(numbers))
    return next((asked.piles[pile] for pile in same_size if set(pile) == set(numbers)), None)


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


@dataclass(frozen=True)
class Decision:
    """A question put to one seat, with the answers that are allowed."""

    seat: int
    options: tuple[str, ...]
    question: str
    rule: Rule = field(repr=False)
    kind: str = "choose"
    """In our own games: 'bet', 'declare', 'in-out', 'draw', 'discard', 'pass', 'roll', 'show',
    'partner', 'keep', 'swap' or 'block'."""
    cards: Mapping[Card, str] = field(default_factory=dict, repr=False)
    """The option that pointing at a card stands for."""
    seats: Mapping[int, str] = field(default_factory=dict, repr=False)
    """The option that pointing at a player stands for."""
    to_call: int = field(default=0, repr=False)
    sizes: range = field(default=range(0), repr=False)
    """Every total that the seat may bet or raise to. The options list only the usual ones."""
    totals: Mapping[str, int] = field(default_factory=dict, repr=False)
    """The totals that have names: 'call', 'half pot', 'pot' and 'all in', allowed or not."""
    piles: Mapping[Pile, str] = field(default_factory=dict, repr=False)
    """The option that each set of cards stands for, where a player may choose several."""

    def read(self, choice: object) -> str:
        """The choice in its usual spelling, provided that it is allowed."""
        if type(choice) is str and choice in self.options:
            return choice
        choice = repr(choice) if isinstance(choice, Card) else choice
        if self.piles and isinstance(choice, list | tuple):
            choice = " ".join(map(str, choice[: len(self.offered_cards) + 1]))
        try:
            return _meant(choice, self)
        except Unclear as why:
            refusal = f"{quoted(choice)} is not a choice here. {why}".strip()
            raise ChoiceError(f"{refusal} Choose {self._allowed}.") from None

    @property
    def _allowed(self) -> str:
        if self.piles:
            most = counted_in_words(max(map(len, self.piles)), "card")
            how_many = f"{self.piles[()]!r}, or up to {most}" if () in self.piles else most
            return f"{how_many} from {labels(self.offered_cards)}"
        allowed = listed(map(quoted, self.options), "or")
        if len(self.sizes) > 1:
            allowed += f", or any size from {self.sizes[0]:,} to {self.sizes[-1]:,}"
        return allowed

    @property
    def offered_cards(self) -> Pile:
        """The cards that the seat is choosing among."""
        return tuple(dict.fromkeys([*self.cards, *(card for pile in self.piles for card in pile)]))

    def cards_in(self, choice: str) -> Pile:
        """The cards that a choice names."""
        singles = {(card,): option for card, option in self.cards.items()}
        piles = self.piles or singles
        return next((pile for pile, option in piles.items() if option == choice), ())

    @property
    def sensible(self) -> tuple[str, ...]:
        """The options worth offering: nobody folds when checking is free."""
        return tuple(
            option for option in self.options if option != "fold" or "check" not in self.options
        )

    @property
    def bets(self) -> dict[str, int]:
        """The listed bets or raises, each with its total."""
        return {option: self.total(option) for option in self.options[2:] if self.sizes}

    @staticmethod
    def total(bet: str) -> int:
        """The total of a bet or a raise, from its usual spelling."""
        return int(bet.split()[1])

    def said(self, choice: str) -> str:
        """A choice as a player would say it: 'raise to 8', 'show A♠'."""
        for card in self.cards_in(choice):
            choice = choice.replace(f" {card!r}", f" {card.label}")
        return choice.replace("raise ", "raise to ") if self.sizes else choice

    def label(self, choice: str) -> str:
        """A choice as it reads on a button: 'Call 2', 'Raise to 8', 'Show A♠'."""
        words = f"call {self.to_call:,}" if choice == "call" and self.to_call else self.said(choice)
        return capital(words if len(words) < 30 else words[:28] + "…")
