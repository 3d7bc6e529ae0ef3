"""The one kind of question: behind levels, drills, the test, chapters, votes and worksheets.

A `Question` has some text, a scene to draw, a form in which it is answered, and hints. The form
holds the judge, so `Question.mark` is the only marker, whatever the medium.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from itertools import combinations, islice
from random import Random
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, TypeVar, get_args

from kit.data import number_words, percent
from kit.engine.cards import DECK, Card, Cards, Pile, cards_html, labels, read_cards
from kit.engine.errors import ChoiceError, RuleError, quoted
from kit.engine.hands import FiveCards
from kit.engine.reading import from_numpy
from kit.engine.rules import Rule
from kit.engine.verdict import Verdict
from kit.engine.words import capital, html_table, listed, rounded
from kit.teaching.reading import (
    LONGEST_SKILL,
    NO,
    YES,
    Hand,
    QuestionError,
    among,
    on_show,
    option_words,
    read_answer,
    read_options,
    read_slips,
    read_table,
    read_value,
    read_words,
)
from kit.teaching.scene import CardRows, Scene, Target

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
        if option in self.options:
            return option
        with suppress(QuestionError):
            return among("", option, [one for one in self.options if isinstance(one, str)])
        allowed = listed(map(quoted, self.options), "or")
        raise ChoiceError(f"{quoted(option)} is not an answer here. Choose {allowed}.")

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
    answer: Picks = ()
    """Some right picks, where they are known without asking the judge."""
    traps: Mapping[Picks, str] = field(default_factory=dict)
    """Wrong picks that people make, each with the slip behind it, for a key to list."""

    def answers(self) -> Iterator[Picks]:
        """Every whole answer that could be given."""
        for size in range(0 if self.closer else self.size, self.size + 1):
            yield from combinations([one for one in self.options if one != self.closer], size)

    def is_right(self, picks: Picks) -> bool:
        return self.mark(picks).right

    def is_complete(self, picks: Picks) -> bool:
        if self.closer:
            return self.closer in picks
        return len(picks) == self.size or any(pick in self.strays for pick in picks)

    def kept(self, picks: Picks) -> Picks:
        """The picks of a wrong answer that stay for the next try."""
        return tuple(pick for pick in picks if self.strays and pick not in self.strays)

    def mark(self, picks: Iterable[Any]) -> Mark:
        picks = read_cards(picks) if isinstance(picks, str) else picks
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
LARGEST_COUNT = 10**15
SMALLEST_PLAIN = 1e-7
SIGNS = {"comb": "C", "sqrt": "√", " ** 2": "²", " ** ": "^", "*": "×", "-": "−"}


class TooRough(ChoiceError):
    """A number that is the answer, but rounded too far to tell."""


@dataclass(frozen=True)
class TypeNumber:
    """A number, typed in any usual way."""

    answer: Number
    kind: NumberKind = "number"
    working: str = ""
    """A line of Python that gives the answer, with `comb` and `sqrt` from `math`."""
    traps: Mapping[Number, str] = field(default_factory=dict)
    """Wrong answers that people reach, each with the slip behind it."""
    why: str = ""

    def spell(self, number: Number) -> str:
        if number and not SMALLEST_PLAIN < abs(float(number)) < LARGEST_COUNT:
            return f"{float(number):.3g}"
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
        exact = Decimal(f"{float(self.answer):.{15 if self.kind == 'count' else 12}g}")
        if self.kind == "count":
            return [(exact, exact)]
        low = Context(4, ROUND_FLOOR).plus(exact - TOLERANCE * abs(exact))
        high = Context(4, ROUND_CEILING).plus(exact + TOLERANCE * abs(exact))
        # Python and some schools round a half to the even side, so either way will do.
        short = {Context(2, way).plus(exact) for way in (ROUND_HALF_DOWN, ROUND_HALF_UP)}
        return [(low, high), *((end, end) for end in sorted(short) if not low <= end <= high)]

    def accepts(self, number: Fraction) -> bool:
        return any(low <= number <= high for low, high in self.accepted)

    @property
    def solution(self) -> Mark:
        return right(f"It is {self.spell(self.answer)}. {self.why}".strip())

    def read(self, typed: str) -> tuple[Fraction, Number | None]:
        """The number that was typed, and the answer or the trap that it passes for, if any."""
        values = [reading.value for reading in read_answer(typed)]
        for known in self.answer, *self.traps:
            for value in filter(replace(self, answer=known).accepts, values):
                return value, known
        return values[0], None

    def mark(self, given: object) -> Mark:
        """An answer that can't be marked either way is refused, and so costs no try."""
        typed = str(given)
        _, meant = self.read(typed)
        if meant is not None:
            return self.solution if meant == self.answer else wrong(self.traps[meant])
        readings = read_answer(typed)
        exact = Fraction(self.answer)
        is_rounding = (value and abs(value - exact) <= place / 2 for value, place in readings)
        if self.kind != "count" and any(is_rounding):
            raise TooRough(f"{quoted(typed)} is close. Give another digit or two.")
        if self.kind == "chance" and not any(0 <= value <= 1 for value, _ in readings):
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


@dataclass(frozen=True, repr=False, init=False)
class Question:
    """Something to ask, on a screen, in a vote or on paper: a number, a choice, or cards to tap.

    `table` is the hand to show: a view, a play, a step, a verdict, or some cards. `wrong` names
    the slips that people make, and `why` is told once the question is over.

    >>> play = kit.IronCross().start(players=2, seed=7)
    >>> kings = kit.Question(
    ...     "How many kings can't Ann see?", answer=3, table=play.view(0), skill="outs",
    ...     wrong={4: "She holds one."}, hint="Look at her hand.", why="4 less 1.",
    ... )
    >>> kings.mark("three").words, kings.mark("4").words, kings.mark("2").words
    ('It is 3. 4 less 1.', 'She holds one.', 'Look at her hand.')
    >>> kit.Question("Which is higher?", answer="A flush", options=["A flush", "A straight"])
    Which is higher? (A flush / A straight)
    >>> kit.Question("Tap the pair.", tap="8s 8h", table="8s Kd 8h 4c 2s").mark("8h 8s").right
    True
    """

    text: str
    form: PickOne | PickSeveral | TypeNumber
    scene: Picture
    hints: tuple[Hint, ...]
    skill: str
    """What a right answer shows. Scores are kept by it."""
    rule: Rule | None
    """The rule that decides it."""
    verdict: Verdict | None
    """The showdown that it asks about, if that is to be read out a sentence at a time."""
    coach: "CoachedChoice | None"
    """For a real decision in a hand, which the coach judges."""

    def __init__(
        self,
        text: str,
        answer: object = None,
        *,
        options: Iterable[object] | Mapping[Any, str] | None = None,
        tap: Cards | FiveCards | None = None,
        table: Hand | Picture = None,
        hint: str | Sequence[str] = "",
        wrong: Mapping[Any, str] = {},
        why: str = "",
        skill: str = "",
        kind: NumberKind | None = None,
        working: str = "",
        tempting: str = "",
        # The fields themselves, for a question whose judge is a function
        form: PickOne | PickSeveral | TypeNumber | None = None,
        scene: Picture = None,
        hints: tuple[Hint, ...] = (),
        rule: Rule | None = None,
        verdict: Verdict | None = None,
        coach: "CoachedChoice | None" = None,
    ) -> None:
        if form is None:
            text = read_words("A question's text", text, needed=True)
            skill, why = read_words("skill", skill, LONGEST_SKILL), read_words("why", why)
            given = hint if isinstance(hint, list | tuple) else [hint]
            hints += tuple(Hint(read_words("hint", words)) for words in given if words != "")
            scene = scene if table is None else read_table(table, close_up=tap is not None)
            is_choice = options is not None or isinstance(from_numpy(answer), bool)
            if (answer is None) == (tap is None) or (is_choice and tap is not None):
                raise QuestionError(
                    "A question needs one kind of answer: answer=9 for a number, answer='Ben' "
                    "with options=[...] for a choice, or tap='5s Js' for cards."
                )
            if (kind or working) and (is_choice or tap is not None):
                raise QuestionError("kind and working are only for a number that is typed.")
            if tap is not None:
                form = _cards_to_tap(tap, scene, read_slips(wrong), why)
            elif is_choice:
                form = _choice(answer, options, read_slips(wrong), why, tempting)
            else:
                form = _number(answer, kind or _kind_of(answer, text), read_slips(wrong), why)
                form = replace(form, working=read_words("working", working))
        vars(self).update(
            text=text, form=form, scene=scene, hints=hints, skill=skill,
            rule=rule, verdict=verdict, coach=coach,
        )  # fmt: skip

    def mark(self, answer: Any) -> Mark:
        """Judge an option, some cards, or a number. What is no answer raises a `ChoiceError`.

        A miss about which there is nothing to say gets the first hint.
        """
        mark = self.form.mark(answer)
        if mark.right or mark.words or not self.hints:
            return mark
        return mark._replace(words=self.hints[0].words)

    @property
    def options(self) -> Picks:
        return () if isinstance(self.form, TypeNumber) else self.form.options

    def label(self, option: Target) -> str:
        """An option as it reads on a button."""
        if isinstance(option, Card):
            return option.label
        if self.coach:
            return self.coach.decision.label(option)
        words = self.form.labels if isinstance(self.form, PickOne) else {}
        return words.get(option) or capital(option)

    @property
    def right(self) -> Picks:
        """Where one option is picked, every one that is right. Where several are, a right set."""
        if isinstance(self.form, PickSeveral):
            return self.form.answer or next(filter(self.form.is_right, self.form.answers()))
        return tuple(option for option in self.options if self.mark(option).right)

    @property
    def solution(self) -> Mark:
        """The mark for a right answer."""
        if isinstance(self.form, TypeNumber):
            return self.form.solution
        return self.mark(self.right if isinstance(self.form, PickSeveral) else self.right[0])

    @property
    def answer(self) -> str:
        """The right answer in words, as a key gives it."""
        if isinstance(self.form, TypeNumber):
            return self.form.spell(self.form.answer)
        words = map(self.label, self.right)
        return " ".join(words) if isinstance(self.form, PickSeveral) else listed(words, "or")

    @property
    def choices(self) -> tuple[str, ...]:
        """The options that are said, as they read. Cards are in the picture instead."""
        closer = self.form.closer if isinstance(self.form, PickSeveral) else ""
        said = (one for one in self.options if isinstance(one, str) and one != closer)
        return tuple(map(self.label, said))

    def __repr__(self) -> str:
        return f"{self.text} ({' / '.join(self.choices)})" if self.choices else self.text

    def _repr_html_(self) -> str:
        """For a notebook that hasn't imported `widgets`, which draws it better."""
        rows = self.scene.rows if self.scene else {}
        cards = [(name, cards_html(slots)) for name, slots in rows.items()]
        return html_table(["", "Cards"] if cards else [], cards, repr(self))


# From a teacher's arguments to a form

Slips: TypeAlias = Sequence[tuple[Any, str]]
ABOUT_CHANCE = re.compile(r"chance|probab|likely|how often", re.IGNORECASE)
DONE = "Done"


def _marked_right(slip: object) -> QuestionError:
    return QuestionError(f"{quoted(slip)} is named as a slip, but would be marked right.")


def _kind_of(answer: object, text: str) -> NumberKind:
    value, typed = read_value("answer", answer), answer if isinstance(answer, str) else ""
    if 0 <= value <= 1 and ("%" in typed or ABOUT_CHANCE.search(text)):
        return "chance"
    is_whole = isinstance(value, int) or typed.replace(",", "").strip().isdecimal()
    return "count" if is_whole and abs(float(value)) < LARGEST_COUNT else "number"


def _number(answer: object, kind: NumberKind, slips: Slips, why: str) -> TypeNumber:
    value = read_value("answer", answer)
    if kind not in get_args(NumberKind):
        raise QuestionError(f"kind must be 'chance', 'count' or 'number', not {quoted(kind)}.")
    if kind == "chance" and not 0 <= value <= 1:
        raise QuestionError(f"A chance is from 0 to 1, not {quoted(answer)}. Write 0.35 or '35%'.")
    if kind == "count" and (value % 1 or abs(float(value)) >= LARGEST_COUNT):
        raise QuestionError(f"A count is a whole number of up to 15 digits, not {quoted(answer)}.")
    traps = {read_value("A slip", slip): words for slip, words in slips}
    form = TypeNumber(value, kind, traps=traps, why=why)
    for slip, _ in slips:
        if form.accepts(Fraction(str(read_value("A slip", slip)))):  # 0.13 as it would be typed
            raise _marked_right(slip)
    return form


def _choice(answer: object, given: object, slips: Slips, why: str, tempting: str) -> PickOne:
    """`given` may have a reply for each option, and any of a list of answers is right."""
    replies = read_slips(given) if isinstance(given, Mapping) else []
    options = read_options((YES, NO) if given is None else [one for one, _ in replies] or given)
    answers = answer if isinstance(answer, list | tuple | set) else [answer]
    good = {among("The answer", one, options) for one in answers}
    if not 0 < len(good) < len(options):
        raise QuestionError("A choice needs an option that is right, and one that is not.")
    said = {option_words(option): words for option, words in replies}
    for slip, words in slips:
        if (option := among("The slip", slip, options)) in good:
            raise _marked_right(slip)
        said[option] = words
    marks = {option: wrong(said.get(option, "")) for option in options}
    marks |= {option: right(f"{said.get(option, '')} {why}".strip()) for option in good}
    tempting = tempting and among("The tempting answer", tempting, options)
    return PickOne(options, marks, {option: option for option in options}, tempting)


def _cards_to_tap(tap: object, scene: Picture, slips: Slips, why: str) -> PickSeveral:
    if not isinstance(scene, Scene):
        raise QuestionError("Cards to tap need a table= on which they lie.")
    wanted = on_show("tap", tap, scene)
    traps = {on_show("A slip", slip, scene): words for slip, words in slips}
    if set(wanted) in map(set, traps):
        raise _marked_right(labels(wanted))
    judge = _CardJudge(frozenset(wanted), traps, right(why, scene.lighting(*wanted)))
    options = (*scene.cards, DONE)
    return PickSeveral(options, judge, len(scene.cards), closer=DONE, answer=wanted, traps=traps)


@dataclass(frozen=True)
class _CardJudge:
    """A slip is named for any pick that has all of its cards, and the fullest match wins."""

    wanted: frozenset[Card]
    traps: Mapping[Pile, str]
    solution: Mark

    def __call__(self, picks: Picks) -> Mark:
        if not (picked := set(picks)):
            raise ChoiceError("Tap a card first.")
        if picked == self.wanted:
            return self.solution
        # A slip that only leaves cards out is not made by one who picks more.
        made = (
            trap
            for trap in self.traps
            if picked == set(trap) or (picked.issuperset(trap) and not self.wanted.issuperset(trap))
        )
        return wrong(self.traps.get(max(made, key=len, default=()), ""))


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
