"""A problem with a number for its answer, and how an answer to it is marked."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from kit.course.drills.dice import Dice
from kit.errors import ChoiceError, quoted
from kit.probability.chances import chance_words, number_words
from kit.reading.numbers import Reading, read_answer

Number: TypeAlias = Fraction | float
NEAR = 0.005
"""How far out an answer may be, as a share of the right one, since people round as they go."""
FEWEST_DIGITS = 2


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
    def leeway(self) -> float:
        return 0 if self.kind == "count" else max(NEAR * abs(float(self.answer)), 1e-9)

    def mark(self, typed: str) -> Mark:
        """An answer that can't be marked either way is refused, and costs nothing."""
        readings = read_answer(typed)
        if any(self.means(it, self.answer) for it in readings):
            return Mark(True, f"It is {self.answer_words}.")
        for wrong, slip in self.traps.items():
            if any(self.means(it, wrong) for it in readings):
                return Mark(False, slip)
        if self.kind != "count" and any(_rounds(self.answer, it) and it.value for it in readings):
            raise ChoiceError(f"{quoted(typed)} is close. Give another digit or two.")
        if self.kind == "chance" and not any(0 <= it.value <= 1 for it in readings):
            raise ChoiceError("A chance is from 0 to 1. For a percentage, add the % sign.")
        return Mark(False, self.hint)

    def means(self, reading: Reading, number: Number) -> bool:
        if self.kind == "count":
            return reading.value == number
        has_digits = abs(reading.value) >= reading.last_place * 10 ** (FEWEST_DIGITS - 1)
        is_near = abs(float(reading.value - number)) <= max(NEAR * abs(float(number)), 1e-9)
        return is_near or (has_digits and _rounds(number, reading))


def _rounds(number: Number, to: Reading) -> bool:
    return abs(float(to.value - number)) <= to.last_place / 2 + 1e-12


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
