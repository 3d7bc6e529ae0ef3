"""A problem with a number for its answer, and how an answer to it is marked."""

from collections.abc import Callable, Mapping
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from kit.chart import number_words
from kit.course.drills.dice import Dice
from kit.errors import ChoiceError, quoted
from kit.probability.chances import chance_words
from kit.reading.numbers import read_answer
from kit.words import rounded

Number: TypeAlias = Fraction | float
NEAR = Decimal("0.005")
"""How far out an answer may be, as a share of the right one, since people round as they go."""
RULE = (
    f"An answer is right if it is within {rounded(NEAR, '.1%')} of the exact one, or is that "
    "rounded to two significant digits: 0.0123 may be 0.012, but not 0.01. A count must be "
    "exact."
)


class Mark(NamedTuple):
    is_right: bool
    words: str


class Problem(NamedTuple):
    text: str
    answer: Number
    kind: Literal["chance", "count", "number"]
    hint: str
    working: str
    """A line of Python that gives the answer, with `comb` and `sqrt` from `math`."""
    traps: Mapping[Number, str]
    """Wrong answers that people reach, each with the slip behind it."""

    @property
    def answer_words(self) -> str:
        return chance_words(self.answer) if self.kind == "chance" else number_words(self.answer)

    @property
    def working_words(self) -> str:
        signs = {"comb": "C", "sqrt": "√", " ** 2": "²", " ** ": "^", "*": "×", "-": "−"}
        words = self.working
        for code, sign in signs.items():
            words = words.replace(code, sign)
        return words

    @property
    def accepted(self) -> list[tuple[Decimal, Decimal]]:
        """The ranges that `RULE` allows. The screen, the key and nbgrader all mark by these."""
        exact = Decimal(f"{float(self.answer):.12g}")
        if self.kind == "count":
            return [(exact, exact)]
        low = Context(4, ROUND_FLOOR).plus(exact - NEAR * abs(exact))
        high = Context(4, ROUND_CEILING).plus(exact + NEAR * abs(exact))
        # Python and some schools round a half to the even side, so either way will do.
        short = {Context(2, way).plus(exact) for way in (ROUND_HALF_DOWN, ROUND_HALF_UP)}
        return [(low, high), *((end, end) for end in sorted(short) if not low <= end <= high)]

    def accepts(self, number: Fraction) -> bool:
        return any(low <= number <= high for low, high in self.accepted)

    def mark(self, typed: str) -> Mark:
        """An answer that can't be marked either way is refused, and costs nothing."""
        readings = read_answer(typed)
        values = [reading.value for reading in readings]
        if any(map(self.accepts, values)):
            return Mark(True, f"It is {self.answer_words}.")
        for wrong, slip in self.traps.items():
            if any(map(self._replace(answer=wrong).accepts, values)):
                return Mark(False, slip)
        exact = Fraction(self.answer)
        is_rounding = (value and abs(value - exact) <= place / 2 for value, place in readings)
        if self.kind != "count" and any(is_rounding):
            raise ChoiceError(f"{quoted(typed)} is close. Give another digit or two.")
        if self.kind == "chance" and not any(0 <= value <= 1 for value in values):
            raise ChoiceError("A chance is from 0 to 1. For a percentage, add the % sign.")
        return Mark(False, self.hint)


Setter: TypeAlias = Callable[[Dice], Problem]
CLEARLY_APART = 0.1


def set_problem(setter: Setter, *seed: object) -> Problem:
    """The same problem for the same seed, with numbers on which no slip looks right."""
    dice = Dice(setter.__name__, *seed)
    while True:
        problem = setter(dice)
        gaps = (abs(float(wrong - problem.answer)) for wrong in problem.traps)
        if problem.answer and min(gaps) > CLEARLY_APART * abs(float(problem.answer)):
            return problem
