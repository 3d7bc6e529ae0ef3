"""What a chapter is made of, and the sums that several use. Its prose is in its notebook."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple, TypeAlias

from kit.data import Axes, Chart, Value
from kit.engine.cards import DECK, Card
from kit.engine.game import Game
from kit.teaching.question import Dice, Question, TypeNumber
from kit.teaching.reading import QuestionError
from kit.teaching.scene import Figure


def none_among(drawn: int, wanted: int = 4, deck: int = 52) -> Fraction:
    """The chance that so many cards from a deck all miss the wanted ones."""
    return Fraction(comb(deck - wanted, drawn), comb(deck, drawn))


def at_least_one(drawn: int, wanted: int = 4, deck: int = 52) -> Fraction:
    return 1 - none_among(drawn, wanted, deck)


def cards_where(fits: Callable[[Card], object]) -> set[Card]:
    return set(filter(fits, DECK))


def bars(measure: str, figures: Mapping[str, Fraction | float], **axes: str) -> Chart:
    about = Axes(measure, "", tuple(figures), **axes)  # type: ignore[arg-type]
    return Chart(about, (tuple(Value(float(figure)) for figure in figures.values()),))


Setter: TypeAlias = Callable[[Dice], Question]
CLEARLY_APART, MOST_TRIES = 0.1, 1_000


def set_problem(setter: Setter, *seed: object) -> Question:
    """The same problem for the same seed, with numbers on which no slip looks right."""
    dice = Dice(setter.__name__, *seed)
    for _ in range(MOST_TRIES):
        try:
            problem = setter(dice)
        except QuestionError:  # a slip would be marked right
            continue
        assert isinstance(problem.form, TypeNumber)
        answer = problem.form.answer
        gaps = (abs(float(trap - answer)) for trap in problem.form.traps)
        if answer and min(gaps) > CLEARLY_APART * abs(float(answer)):
            return problem
    return setter(dice)


class Dial(NamedTuple):
    """Something in a picture that the learner can change. Its setting is a place in `options`."""

    label: str
    options: Sequence[str]
    start: int = 0

    @classmethod
    def over(cls, label: str, values: Iterable[object], start: int = 0) -> "Dial":
        return cls(label, [*map(str, values)], start)


class Shown(NamedTuple):
    """A slide's picture for one setting of its dials, and what it shows in words."""

    figure: Figure
    words: str


class Slide(NamedTuple):
    """One step of the reasoning."""

    prompt: str
    show: Callable[..., Shown]
    """It takes each dial's setting by name."""
    dials: Mapping[str, Dial]
    """One with no label is worked by tapping the picture."""


def slide(prompt: str, **dials: Dial) -> Callable[[Callable[..., Shown]], Slide]:
    """Make a function a slide, with this prompt and a dial for each of its arguments."""
    return lambda show: Slide(prompt, show, dials)


class ChapterPlan(NamedTuple):
    """What a chapter's four stages hold: a guess, an experiment, slides and problems."""

    slug: str
    title: str
    question: str
    game: Game
    guess: Callable[[], Question]
    experiment: str
    """A class in `experiments.py`, which needs NumPy."""
    assumes: str
    slides: Sequence[Slide]
    problems: Sequence[Setter]
    skills: Sequence[str]
    """What each problem shows, as a teacher's marks name it."""

    def __repr__(self) -> str:
        return f"{self.title}: {self.question}"
