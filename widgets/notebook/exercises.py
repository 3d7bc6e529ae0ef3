"""Coding exercises that check themselves. The engine supplies every right answer."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from math import isclose

from kit import GAMES
from kit.course.exercises import BASICS
from kit.engine.parts import part
from kit.words import listed
from widgets.markup import tag
from widgets.screens.blame import complaint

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


def check(function: Callable[..., object]) -> Feedback:
    """Try your function on many deals, and hear about the first that it gets wrong."""
    name = getattr(function, "__name__", "")
    if name not in EXERCISES:
        return Feedback(False, f"Give check one of these functions: {listed(EXERCISES, 'or')}.")
    cases = list(EXERCISES[name]())
    for arguments, right in cases:
        call = f"{name}({', '.join(map(repr, arguments))})"
        try:
            answer = function(*deepcopy(arguments))
            if not _same(answer, right):
                gave = "nothing yet" if answer is None else repr(answer)[:200]
                return Feedback(False, f"{call} should give {right!r}, but gives {gave}.")
        except (Exception, SystemExit) as error:
            return Feedback(False, f"{call} stopped with {complaint(error)}")
    return Feedback(True, f"Right! {name} agrees with the engine in all {len(cases)} cases.")


def _same(answer: object, right: object) -> bool:
    if isinstance(right, float):
        return isinstance(answer, int | float) and isclose(answer, right, abs_tol=1e-9)
    if isinstance(right, list | tuple):
        return isinstance(answer, list | tuple) and list(answer) == list(right)
    return bool(answer == right)
