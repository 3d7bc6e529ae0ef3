"""Coding exercises that check themselves. The engine supplies every right answer."""

from collections.abc import Callable, Iterable, Mapping, Set
from copy import deepcopy
from dataclasses import dataclass
from decimal import Decimal
from math import isclose, isnan
from numbers import Integral, Real
from typing import Any

from kit import GAMES
from kit.engine.errors import KitError, quoted
from kit.engine.reading import short_list
from kit.engine.words import listed
from kit.parts import parts_of
from kit.teaching.examples import BASIC_EXERCISES, Cases
from widgets.hosts.notebook.panel import is_served
from widgets.markup import tag
from widgets.screens.screen import describe_error

MOST_CASES = 10_000


@dataclass(frozen=True, repr=False)
class Feedback:
    """What `check` found. It is true if the function was right."""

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
    try: a tuple of arguments for each, or a lone argument. On a served page, where nobody can
    change the function, it gives no answer away.

    >>> def price(bet, pot):
    ...     return bet / pot
    >>> check(price, lambda bet, pot: bet / (pot + bet), [(2, 6)])
    ✗ price(2, 6) should give 0.25, but gives 0.3333333333333333.
    """
    name = getattr(function, "__name__", "")
    if reference or cases is not None:
        judge, answers = "the reference", _answers(reference, cases)
    elif name in (exercises := stock_exercises()):
        judge, answers = "the engine", list(exercises[name]())
    else:
        return Feedback(False, f"Give check one of these functions: {listed(exercises, 'or')}.")
    if not (fault := _first_fault(function, name, answers)):
        return Feedback(True, f"Right! {name} agrees with {judge} in all {len(answers)} cases.")
    if is_served():
        fault = f"{name} is not right yet. To work on it, open this lesson in JupyterLab."
    return Feedback(False, fault)


def _first_fault(
    function: Callable[..., object], name: str, answers: Iterable[tuple[tuple[Any, ...], object]]
) -> str:
    for arguments, right in answers:
        call = f"{name}({', '.join(map(repr, arguments))})"
        try:
            answer = function(*deepcopy(arguments))
        except (Exception, SystemExit) as error:
            return f"{call} stopped with {describe_error(error)}"
        try:
            is_right = _same(answer, right)
        except Exception as error:
            why = f"{type(error).__name__}: {error}"
            return f"{call} ran, but its answer can't be compared with {right!r}. {why}"
        if not is_right:
            gave = "nothing yet" if answer is None else repr(answer)[:200]
            return f"{call} should give {right!r}, but gives {gave}."
    return ""


def stock_exercises() -> dict[str, Callable[[], Cases]]:
    """The lessons' exercises, by the name of the function that each asks for."""
    of_games = (one for game in GAMES.values() for one in parts_of(game()).lessons.exercises)
    return {exercise.__name__: exercise for exercise in (*BASIC_EXERCISES, *of_games)}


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
                f"The reference stopped on {quoted(case)} with {describe_error(error)}"
            ) from None
    if not answers:
        raise KitError("Give at least one case, or any function would pass.")
    return answers


def _same(answer: Any, right: Any) -> bool:
    """Equal, but for the rounding of floats, however deep in lists, dicts and tables they lie."""
    if answer is right:  # pandas' NA is not equal to itself
        return True
    if all(hasattr(table, "to_numpy") and hasattr(table, "axes") for table in (answer, right)):
        return _same([*answer.axes, answer.to_numpy()], [*right.axes, right.to_numpy()])
    match _plain(answer), _plain(right):
        case Integral() as one, Integral() as other:
            return one == other
        case (Real() | Decimal()) as one, (Real() | Decimal()) as other:
            return isclose(one, other, abs_tol=1e-12) or (isnan(one) and isnan(other))
        case (list() | tuple()) as one, (list() | tuple()) as other:
            return len(one) == len(other) and all(map(_same, one, other))
        case Mapping() as one, Mapping() as other if one.keys() == other.keys():
            return all(_same(one[key], other[key]) for key in other)
        case Set() as one, Set() as other:
            has_twin = (any(_same(mine, theirs) for mine in one - other) for theirs in other - one)
            return len(one) == len(other) and all(has_twin)
        case one, other:
            equal = one == other
            return not hasattr(equal, "axes") and bool(equal)  # a table compares cell by cell


def _plain(value: Any) -> Any:
    """NumPy's arrays and numbers as Python's."""
    return value.tolist() if hasattr(value, "tolist") else value
