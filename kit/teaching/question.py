"""The one kind of question: behind levels, drills, the test, chapters, votes and worksheets.

A `Question` has some text, a scene to draw, a form in which it is answered, and hints. The form
holds the judge, so `Question.mark` is the only marker, whatever the medium.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field, replace
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, TypeVar

from kit.data import number_words, percent
from kit.engine.cards import DECK, Card, Pile
from kit.engine.errors import ChoiceError, RuleError, quoted
from kit.engine.rules import Rule
from kit.engine.verdict import Verdict
from kit.engine.words import capital, listed, rounded
from kit.teaching.answers import read_answer
from kit.teaching.scene import CardRows, Scene

if TYPE_CHECKING:
    from kit.teaching.decisions import CoachedChoice

Picture: TypeAlias = Scene | CardRows | None
"""A table or a close-up of one, some rows of cards, or nothing to look at."""
Picks: TypeAlias = tuple[Any, ...]
"""Some options. Each is a card, a player's name, or words."""
Number: TypeAlias = Fraction | float
NumberKind: TypeAlias = Literal["chance", "count", "number"]


class Mark(NamedTuple):
    """Whether an answer is right, why, and how the scene looks with that answer on it."""

    right: bool
    words: str
    scene: Scene | None = None


class Hint(NamedTuple):
    """Some help, and the scene with the place to look lit up, if it has one."""

    words: str
    scene: Scene | None = None


def right(words: str, scene: Scene | None = None) -> Mark:
    return Mark(True, words, scene)


def wrong(words: str, scene: Scene | None = None) -> Mark:
    return Mark(False, words, scene)


# The three forms of answer


@dataclass(frozen=True)
class PickOne:
    """One of some options."""

    options: Picks
    judge: Mapping[Any, Mark] | Callable[[Any], Mark]
    labels: Mapping[str, str] = field(default_factory=dict)
    """The words for options that are not their own label."""
    tempting: str = ""
    """The wrong answer that most people give."""

    def read(self, option: object) -> Any:
        if option not in self.options:
            allowed = listed(map(quoted, self.options), "or")
            raise ChoiceError(f"{quoted(option)} is not an answer here. Choose {allowed}.")
        return option

    def mark(self, option: object) -> Mark:
        option = self.read(option)
        return self.judge(option) if callable(self.judge) else self.judge[option]


@dataclass(frozen=True)
class PickSeveral:
    """So many of some options, in any order."""

    options: Picks
    judge: Callable[[Picks], Mark]
    size: int
    strays: Picks = ()
    """Options that are wrong whatever goes with them. One is marked at once, and alone is lost."""
    closer: str = ""
    """If any number up to `size` will do, the option that says the picking is done."""

    def is_complete(self, picks: Picks) -> bool:
        if self.closer:
            return self.closer in picks
        return len(picks) == self.size or any(pick in self.strays for pick in picks)

    def kept(self, picks: Picks) -> Picks:
        """The picks of a wrong answer that stay for the next try."""
        return tuple(pick for pick in picks if self.strays and pick not in self.strays)

    def mark(self, picks: Iterable[Any]) -> Mark:
        picked = {*picks, self.closer} if self.closer else set(picks)
        in_order = tuple(option for option in self.options if option in picked)
        if len(in_order) < len(picked) or not self.is_complete(in_order):
            how_many = f"up to {self.size}" if self.closer else self.size
            raise ChoiceError(f"Pick {how_many} of those on offer.")
        return self.judge(self.chosen(in_order))

    def chosen(self, picks: Picks) -> Picks:
        """The picks apart from the `closer`, provided that they are not too many."""
        chosen = tuple(pick for pick in picks if pick != self.closer)
        if self.closer and len(chosen) > self.size:
            raise ChoiceError(f"Pick at most {self.size}. Tap one again to put it back.")
        return chosen


TOLERANCE = Decimal("0.005")
"""How far out a number may be, as a share of the right one, since people round as they go."""
MARKING_RULE = (
    f"An answer is right if it is within {rounded(TOLERANCE, '.1%')} of the exact one, or is that "
    "rounded to two significant digits: 0.0123 may be 0.012, but not 0.01. A count must be "
    "exact."
)
LARGEST_PLAIN_FRACTION = 3_000
SIGNS = {"comb": "C", "sqrt": "√", " ** 2": "²", " ** ": "^", "*": "×", "-": "−"}


@dataclass(frozen=True)
class TypeNumber:
    """A number, typed in any usual way."""

    answer: Number
    kind: NumberKind = "number"
    working: str = ""
    """A line of Python that gives the answer, with `comb` and `sqrt` from `math`."""
    traps: Mapping[Number, str] = field(default_factory=dict)
    """Wrong answers that people reach, each with the slip behind it."""

    def spell(self, number: Number) -> str:
        return chance_words(number) if self.kind == "chance" else number_words(number)

    @property
    def working_words(self) -> str:
        """The working as it is written by hand."""
        words = self.working
        for code, sign in SIGNS.items():
            words = words.replace(code, sign)
        return words

    @property
    def accepted(self) -> list[tuple[Decimal, Decimal]]:
        """The ranges that `MARKING_RULE` allows. The screen, the key and nbgrader all use these."""
        exact = Decimal(f"{float(self.answer):.12g}")
        if self.kind == "count":
            return [(exact, exact)]
        low = Context(4, ROUND_FLOOR).plus(exact - TOLERANCE * abs(exact))
        high = Context(4, ROUND_CEILING).plus(exact + TOLERANCE * abs(exact))
        # Python and some schools round a half to the even side, so either way will do.
        short = {Context(2, way).plus(exact) for way in (ROUND_HALF_DOWN, ROUND_HALF_UP)}
        return [(low, high), *((end, end) for end in sorted(short) if not low <= end <= high)]

    def accepts(self, number: Fraction) -> bool:
        return any(low <= number <= high for low, high in self.accepted)

    def mark(self, typed: str) -> Mark:
        """An answer that can't be marked either way is refused, and so costs no try."""
        readings = read_answer(typed)
        values = [reading.value for reading in readings]
        if any(map(self.accepts, values)):
            return right(f"It is {self.spell(self.answer)}.")
        for trap, slip in self.traps.items():
            if any(map(replace(self, answer=trap).accepts, values)):
                return wrong(slip)
        exact = Fraction(self.answer)
        is_rounding = (value and abs(value - exact) <= place / 2 for value, place in readings)
        if self.kind != "count" and any(is_rounding):
            raise ChoiceError(f"{quoted(typed)} is close. Give another digit or two.")
        if self.kind == "chance" and not any(0 <= value <= 1 for value in values):
            raise ChoiceError("A chance is from 0 to 1. For a percentage, add the % sign.")
        return wrong("")


def chance_words(chance: Number) -> str:
    """A chance as a percentage, after its fraction if that is short.

    >>> chance_words(Fraction(20, 31))
    '20/31, or 64.5%'
    """
    if isinstance(chance, Fraction) and 1 < chance.denominator <= LARGEST_PLAIN_FRACTION:
        return f"{chance}, or {percent(chance)}"
    return percent(chance)


@dataclass(frozen=True, repr=False)
class Question:
    """Something to ask, on a screen, in a vote or on paper.

    >>> outs = Question(
    ...     "How many unseen spades help Ann?",
    ...     form=TypeNumber(9, "count", traps={13: "Four are already showing."}),
    ...     hints=(Hint("Count the suit."),),
    ... )
    >>> outs.mark("nine").right, outs.mark("13").words, outs.mark("2").words
    (True, 'Four are already showing.', 'Count the suit.')
    """

    text: str
    _: KW_ONLY
    form: PickOne | PickSeveral | TypeNumber
    scene: Picture = None
    hints: tuple[Hint, ...] = ()
    skill: str = ""
    """What a right answer shows. Scores are kept by it."""
    rule: Rule | None = None
    """The rule that decides it."""
    verdict: Verdict | None = None
    """The showdown that it asks about, if that is to be read out a sentence at a time."""
    coach: "CoachedChoice | None" = None
    """For a real decision in a hand, which the coach judges."""

    def mark(self, answer: Any) -> Mark:
        """Judge an option, several, or typed text. What is no answer raises a `ChoiceError`.

        A miss about which there is nothing to say gets the first hint.
        """
        mark = self.form.mark(answer)
        return mark if mark.words or not self.hints else mark._replace(words=self.hints[0].words)

    @property
    def options(self) -> Picks:
        return () if isinstance(self.form, TypeNumber) else self.form.options

    def label(self, option: str) -> str:
        """An option as it reads on a button."""
        if self.coach:
            return self.coach.decision.label(option)
        labels = self.form.labels if isinstance(self.form, PickOne) else {}
        return labels.get(option) or capital(option)

    @property
    def right(self) -> Picks:
        """Where one option is picked, every one that is right."""
        return tuple(option for option in self.options if self.mark(option).right)

    @property
    def solution(self) -> Mark:
        """The mark for the first of those."""
        return self.mark(self.right[0])

    def __repr__(self) -> str:
        options = " / ".join(map(str, self.options))
        return f"{self.text} ({options})" if options else self.text


def multiple_choice(
    text: str, scene: Picture, replies: Mapping[str, str], right: str, tempting: str = ""
) -> Question:
    """A question from its options, each with what is right or wrong about it.

    >>> replies = {"Ann": "She has only a pair.", "Ben": "He has a flush."}
    >>> multiple_choice("Who wins?", None, replies, right="Ben").solution.words
    'He has a flush.'
    """
    marks = {option: Mark(option == right, reply) for option, reply in replies.items()}
    return Question(text, form=PickOne(tuple(marks), marks, tempting=tempting), scene=scene)


def numeric(
    text: str,
    answer: Number,
    kind: NumberKind,
    hint: str,
    working: str,
    traps: Mapping[Number, str],
) -> Question:
    """A question whose answer is typed. `TypeNumber` explains the arguments.

    >>> numeric("The chance of an ace?", 1 / 13, "chance", "Count.", "4 / 52", {}).mark("7.7%")
    Mark(right=True, words='It is 7.69%.', scene=None)
    """
    return Question(text, form=TypeNumber(answer, kind, working, traps), hints=(Hint(hint),))


T = TypeVar("T")


class Misdeal(Exception):
    """This deal doesn't make the point, so deal again."""


def need(condition: object) -> None:
    """Give up on this deal unless the condition holds."""
    if not condition:
        raise Misdeal


class Dice:
    """A seeded source of picks and cards, so that a seed always gives the same question.

    It is built on `random()` alone, the one method whose results Python promises to keep.
    """

    def __init__(self, *seed: object) -> None:
        self._roll = Random(repr(seed)).random
        self._case = self._roll()
        self.shuffles = 0
        self.shuffle()

    def shuffle(self) -> None:
        self.shuffles += 1
        self._deck = self.mixed(DECK)

    def search(self, attempt: Callable[[], T], deals: int, title: str) -> T:
        """The first attempt that is no `Misdeal`, with a fresh shuffle for each."""
        for _ in range(deals):
            with suppress(Misdeal):
                return attempt()
            self.shuffle()
        raise RuleError(f"No hand of {title} came to a showdown that we could ask about.")

    def case(self, *cases: T) -> T:
        """The same one on every redeal, so that a rare case comes up as often as a common one."""
        return cases[int(self._case * len(cases))]

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self._roll() * len(items))]

    def mixed(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._roll())

    def deal(self, count: int, fits: Callable[[Card], bool] = bool) -> Pile:
        """The next cards in the deck that fit."""
        cards = tuple(islice(filter(fits, self._deck), count))
        need(len(cards) == count)
        for card in cards:
            self._deck.remove(card)
        return cards

    def ranked(self, *ranks: int) -> Pile:
        """A card of each of these ranks."""
        return tuple(self.deal(1, DECK[4 * rank : 4 * rank + 4].__contains__)[0] for rank in ranks)
