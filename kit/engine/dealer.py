"""The verbs that games are written in, and the decisions that a dealer puts to the players."""

import re
from collections.abc import Collection, Generator, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias, TypeVar

from kit.engine.cards import DECK, Card, Slot, from_number, known, mentions, shuffled
from kit.engine.errors import ChoiceError, TableError, quoted
from kit.engine.reading import LONGEST_PHRASE, Unclear, bare, chips_said, matching
from kit.engine.rules import EVERY_TABLE, Fact, Rule
from kit.engine.table import Seat, Spotlight, Step, StepKind, Table, read_kind
from kit.engine.verdict import Verdict
from kit.engine.words import capital, listed

if TYPE_CHECKING:
    from kit.engine.game import Game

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


@dataclass(frozen=True)
class Decision:
    """A question put to one seat, with the answers that are allowed."""

    seat: int
    options: tuple[str, ...]
    question: str
    rule: Rule = field(repr=False)
    kind: str = "choose"
    """'bet', 'declare', 'show', 'partner', 'keep', 'swap' or 'block' in our own games."""
    cards: Mapping[Card, str] = field(default_factory=dict, repr=False)
    """The option that pointing at a card stands for."""
    seats: Mapping[int, str] = field(default_factory=dict, repr=False)
    """The option that pointing at a player stands for."""
    to_call: int = field(default=0, repr=False)
    sizes: range = field(default=range(0), repr=False)
    """Every total that the seat may bet or raise to. The options list only the usual ones."""
    totals: Mapping[str, int] = field(default_factory=dict, repr=False)
    """The totals that have names: 'call', 'half pot', 'pot' and 'all in', allowed or not."""

    def read(self, choice: object) -> str:
        """The choice in its usual spelling, provided that it is allowed."""
        if type(choice) is str and choice in self.options:
            return choice
        choice = repr(choice) if isinstance(choice, Card) else choice
        try:
            return _meant(choice, self)
        except Unclear as why:
            allowed = listed(map(quoted, self.options), "or")
            if len(self.sizes) > 1:
                allowed += f", or any size from {self.sizes[0]:,} to {self.sizes[-1]:,}"
            refusal = f"{quoted(choice)} is not a choice here. {why}".strip()
            raise ChoiceError(f"{refusal} Choose {allowed}.") from None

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
        for card, option in self.cards.items():
            if option == choice:
                return choice.replace(f" {card!r}", f" {card.label}")
        return choice.replace("raise ", "raise to ") if self.sizes else choice

    def label(self, choice: str) -> str:
        """A choice as it reads on a button: 'Call 2', 'Raise to 8', 'Show A♠'."""
        words = f"call {self.to_call:,}" if choice == "call" and self.to_call else self.said(choice)
        return capital(words if len(words) < 30 else words[:28] + "…")


# The dealer

T = TypeVar("T")
Asking: TypeAlias = Generator[Decision, str, T]
"""Part of a hand: it yields each decision, is sent the choice, and returns a T."""


class HandOver(Exception):
    """Raised to end a hand early, so that a game's rules can be written straight through."""


class Move(NamedTuple):
    """A choice that a seat made."""

    seat: int
    choice: str
    step: int
    """The index of the step that was on the table when the choice was made."""


class Dealer:
    """Runs one evening. A game's `hand` moves cards and chips through it, and it records each step.

    >>> class HighCard(kit.Game):
    ...     rules = kit.RuleSheet("High Card", deal="Everyone gets one card, face up.")
    ...     def hand(self, dealer):
    ...         cards = dealer.deal(1, face_up=True)
    ...         dealer.tell(self.rules.deal, "The cards are {cards}.", kind="deal", cards=cards)
    >>> HighCard().start(players=2, deck="As Kd").steps[0].text
    'The cards are A♠ K♦.'
    """

    _RECORDS = ("steps", "verdicts", "moves", "_bookmarks")  # these only ever grow

    def __init__(
        self, game: "Game", seats: Iterable[Seat], seed: int, stacked: tuple[Card, ...]
    ) -> None:
        self.game = game
        seats = tuple(seats)
        self.table = Table(seats, dealer=len(seats) - 1)
        self.steps: list[Step] = []
        self.verdicts: list[Verdict] = []
        self.moves: list[Move] = []
        self.deck: list[Card] = []
        self._seed, self._shuffles, self._stacked = seed, 0, stacked
        self._seen: list[frozenset[Card]] = []
        self._bookmarks: list[dict[str, Any]] = []

    # From hand to hand

    def new_hand(self, dealer: int | None = None, final: bool = False) -> None:
        """Clear the table and pass the deal: to the left, unless a dealer is named."""
        old = self.table
        seats = tuple(
            Seat(seat.name, seat.chips, status="out" if seat.status == "out" else "in")
            for seat in old.seats
        )
        if dealer is None:
            dealer = old.order[0] if old.hand_number else old.dealer
        number = old.hand_number + 1
        self.table = Table(seats, dealer, pot=old.pot, hand_number=number, final=final)
        self._seen = [frozenset()] * len(seats)
        if number > 1 or final:
            sentence = "Hand {number} begins, and {who} deals."
            sentence = "The final hand begins, and {who} deals." if final else sentence
            self.tell(EVERY_TABLE.rotation, sentence, dealer, kind=StepKind.BEGIN, number=number)

    def bookmark(self) -> None:
        """Note how things stand between hands, so that going back need replay only one of them."""
        self._bookmarks.append(
            {
                name: len(value) if name in self._RECORDS else _copied(value)
                for name, value in vars(self).items()
            }
        )

    def before(self, moves: int) -> Self:
        """A second dealer, at the last bookmark that came within so many moves."""
        mark = next(mark for mark in reversed(self._bookmarks) if mark["moves"] <= moves)
        dealer = object.__new__(type(self))
        for name, value in mark.items():
            is_record = name in self._RECORDS
            setattr(dealer, name, getattr(self, name)[:value] if is_record else _copied(value))
        return dealer

    def shuffle(self) -> None:
        """Make a new deck of all the cards that are not on the table."""
        top = () if self._shuffles else self._stacked
        rest = set(DECK).difference(top, self.table.slots)
        self.deck = [*top, *shuffled(rest, self._seed, self._shuffles)][::-1]
        self._shuffles += 1

    # Cards

    def draw(self) -> Card:
        """Take the top card off the deck."""
        if not self.deck:
            raise TableError(f"The deck has run out: {self.game.title} needs more than 52 cards.")
        return self.deck.pop()

    def deal(self, count: int, face_up: bool = False, blind: Iterable[int] = ()) -> list[Card]:
        """Give cards to everyone still in. All but the `blind` seats look at theirs."""
        live = self.table.live
        dealt = [self.draw() for _ in range(count * len(live))]
        for place, seat in enumerate(live):
            cards = dealt[place :: len(live)]
            self.update(seat, cards=(*self.table.seats[seat].cards, *cards))
            if seat not in blind:
                self.show_to(seat, cards)
        if face_up:
            self.turn_up(dealt)
        return dealt

    def lay(self, count: int, face_up: bool = False) -> list[Card]:
        """Put cards in the layout's next places."""
        cards = [self.draw() for _ in range(count)]
        self.change(board=(*self.table.board, *cards))
        if face_up:
            self.turn_up(cards)
        return cards

    def turn_up(self, cards: Iterable[Slot]) -> None:
        """Let everybody see these cards."""
        self.change(face_up=self.table.face_up.union(known(cards)))

    def turn_up_hands(self) -> None:
        self.turn_up(card for seat in self.table.live for card in self.table.cards(seat))

    def show_to(self, seat: int, cards: Iterable[Slot]) -> None:
        """Let one seat see these cards."""
        self._seen[seat] = self._seen[seat].union(known(cards))

    def discard(self, seat: int, cards: Iterable[Card]) -> None:
        """Move cards from a seat's hand to its discards."""
        self.table = self.table.discarding(seat, tuple(cards))

    # Chips and everything else on the table

    def change(self, **changes: Any) -> None:
        """Set fields of the `Table`."""
        self.table = self.table._replace(**changes)

    def update(self, seat: int, **changes: Any) -> None:
        """Set fields of one `Seat`."""
        self.table = self.table.with_seat(seat, **changes)

    def collect(self, seat: int, chips: int) -> None:
        """Move chips from a seat to the pot, or back if negative. No chip moves any other way."""
        self.update(seat, chips=self.table.seats[seat].chips - chips)
        self.change(pot=self.table.pot + chips)

    def carry_out(self, verdict: Verdict) -> None:
        """Read a verdict out, moving chips as it says."""
        self.verdicts.append(verdict)
        for reason in verdict.reasons:
            for seat, chips in reason.chips:
                self.collect(seat, -chips)
            self.table = reason.mark(self.table)
            self.steps.append(reason.on(self.game, self.table).but(seen=tuple(self._seen)))

    # Talking

    def tell(
        self,
        rule: Rule,
        template: str,
        /,
        about: int | None = None,
        action: str = "",
        light: Spotlight | Iterable[Card] = (),
        kind: StepKind | str = StepKind.NOTE,
        **facts: Fact | Card | list[Card],
    ) -> None:
        """Record a step. Cards go in `facts`, never in the template, so that they can be hidden."""
        kind = read_kind(kind)
        blanks = {name: _as_fact(fact) for name, fact in facts.items()}
        if about is not None:
            blanks["who"] = self.table.name(about)
            if action:
                self.update(about, said=action, did=kind)
        if not isinstance(light, Spotlight):
            light = Spotlight(() if about is None else (about,), tuple(light))
        actor, seen, rule = about if action else None, tuple(self._seen), self.game.worded(rule)
        self.steps.append(
            Step(self.game, rule, template, blanks, self.table, light, actor, action, seen, kind)
        )

    def ask(
        self, seat: int, question: str, options: Iterable[str], rule: Rule, **details: Any
    ) -> Asking[str]:
        """Wait for a seat's choice. `details` are further fields of the `Decision`."""
        if not self.steps:
            self.tell(EVERY_TABLE.deck, "The hand begins.", kind=StepKind.BEGIN)
        elif self._untold():
            self.tell(EVERY_TABLE.deck, "Cards are dealt or turned up.", kind=StepKind.DEAL)
        last = self.steps[-1]
        if last.table.turn is None:
            self.steps[-1] = last.but(table=last.table._replace(turn=seat))
        return (yield Decision(seat, tuple(options), question, self.game.worded(rule), **details))

    def _untold(self) -> bool:
        """Whether cards have come into sight since the last step, which is all that a seat sees."""
        last, table = self.steps[-1], self.table
        now = tuple(self._seen), table.face_up, table.board
        return now != (last.seen, last.table.face_up, last.table.board)

    def ask_for_card(
        self, seat: int, question: str, verb: str, cards: Iterable[Card], rule: Rule
    ) -> Asking[Card]:
        """Wait for a seat to pick a card. The options read like 'show As'."""
        options: Mapping[Card, str] = {card: f"{verb} {card!r}" for card in cards}
        choice = yield from self.ask(
            seat, question, options.values(), rule, kind=verb, cards=options
        )
        return next(card for card, option in options.items() if option == choice)

    def sealed(self, questions: Mapping[int, Asking[T]]) -> Asking[dict[int, T]]:
        """Gather everyone's answer against the same table, before any of them is acted on."""
        answers = {}
        for seat, question in questions.items():
            answers[seat] = yield from question
        return answers


def _copied(value: object) -> object:
    return copy(value) if isinstance(value, list | dict | set) else value


def _as_fact(fact: Fact | Card | list[Card]) -> Fact:
    if isinstance(fact, Card):
        return (fact,)
    return tuple(fact) if isinstance(fact, list) else fact
