"""What a chapter is made of. Its prose and its formulas are in its notebook."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from kit.course.figures import Figure
from kit.course.question import Question
from kit.engine.game import Game
from kit.probability.problems import Setter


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

    def __repr__(self) -> str:
        return f"{self.title}: {self.question}"
