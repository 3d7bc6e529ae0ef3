"""Coding exercises that check themselves. The engine supplies every right answer."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass
from fractions import Fraction
from math import isclose
from numbers import Real
from typing import Any

from kit import GAMES
from kit.course.exercises import BASICS
from kit.engine.parts import part
from kit.errors import KitError, quoted, short_list
from kit.words import listed
from widgets.markup import tag
from widgets.screens.blame import complaint

MOST_CASES = 10_000
_OF_GAMES = (it for game in GAMES.values() for it in part(game, "teaching", "EXERCISES"))
EXERCISES = {exercise.__name__: exercise for exercise in (*BASICS, *_OF_GAMES)}


@dataclass(frozen=True, repr=False)
class Feedback:
    passed: bool
    words: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{'✓' if self.passed else '✗'} {self.words}"

    def _repr_html_(self) -> str:
        edge = (
            f"border-left:.3rem solid {'#2e9e62' if self.passed else '#d9a514'};padding:.4rem .7rem"
        )
        return str(tag("p", repr(self), style=edge))


def check(
    function: Callable[..., object],
    reference: Callable[..., object] | None = None,
    cases: Iterable[object] | None = None,
) -> Feedback:
    """Try your function on many deals, and hear about the first that it gets wrong.

    For an exercise of your own, give a `reference` function that is right, and the `cases` to
    try: a tuple of arguments for each, or a lone argument.
    """
    name = getattr(function, "__name__", "")
    if reference or cases is not None:
        judge, answers = "the reference", _answers(reference, cases)
    elif name in EXERCISES:
        judge, answers = "the engine", list(EXERCISES[name]())
    else:
        return Feedback(False, f"Give check one of these functions: {listed(EXERCISES, 'or')}.")
    for arguments, right in answers:
        call = f"{name}({', '.join(map(repr, arguments))})"
        try:
            answer = function(*deepcopy(arguments))
            if not _same(answer, right):
                gave = "nothing yet" if answer is None else repr(answer)[:200]
                return Feedback(False, f"{call} should give {right!r}, but gives {gave}.")
        except (Exception, SystemExit) as error:
            return Feedback(False, f"{call} stopped with {complaint(error)}")
    return Feedback(True, f"Right! {name} agrees with {judge} in all {len(answers)} cases.")


def _answers(
    reference: object, cases: Iterable[object] | None
) -> list[tuple[tuple[Any, ...], object]]:
    if not callable(reference) or cases is None:
        raise KitError("An exercise of your own needs both a reference function and some cases.")
    answers = []
    for case in short_list("cases", cases, MOST_CASES, KitError):
        arguments = case if isinstance(case, tuple) else (case,)
        try:
            answers.append((arguments, reference(*deepcopy(arguments))))
        except Exception as error:
            raise KitError(
                f"The reference stopped on {quoted(case)} with {complaint(error)}"
            ) from None
    if not answers:
        raise KitError("Give at least one case, or any function would pass.")
    return answers


def _same(answer: object, right: object) -> bool:
    if hasattr(right, "tolist") or hasattr(answer, "tolist"):  # NumPy's arrays and numbers
        return _same(*(it.tolist() if hasattr(it, "tolist") else it for it in (answer, right)))
    if isinstance(right, float | Fraction):
        return isinstance(answer, Real) and isclose(answer, right, abs_tol=1e-9)
    if isinstance(right, list | tuple):
        is_as_long = isinstance(answer, list | tuple) and len(answer) == len(right)
        return is_as_long and all(map(_same, answer, right))  # type: ignore[call-overload]
    return bool(answer == right)
