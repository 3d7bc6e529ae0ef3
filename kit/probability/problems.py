"""Setting a chapter's problems, with fresh numbers for each seed."""

from collections.abc import Callable
from typing import TypeAlias

from kit.course.drills.dice import Dice
from kit.course.question import Question, TypeNumber

Setter: TypeAlias = Callable[[Dice], Question]
CLEARLY_APART = 0.1


def set_problem(setter: Setter, *seed: object) -> Question:
    """The same problem for the same seed, with numbers on which no slip looks right."""
    dice = Dice(setter.__name__, *seed)
    while True:
        problem = setter(dice)
        assert isinstance(problem.form, TypeNumber)
        answer = problem.form.answer
        gaps = (abs(float(trap - answer)) for trap in problem.form.traps)
        if answer and min(gaps) > CLEARLY_APART * abs(float(answer)):
            return problem
