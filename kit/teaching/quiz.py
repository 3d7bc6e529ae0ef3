"""A teacher's list of questions, some of which are made afresh from a seed."""

from collections.abc import Callable, Iterable, Mapping
from inspect import signature
from typing import NamedTuple, Self, TypeAlias
from zlib import crc32

from kit.engine.errors import KitError, quoted
from kit.engine.game import Game
from kit.engine.reading import short_list
from kit.teaching.first_tries import fingerprint
from kit.teaching.question import Question
from kit.teaching.reading import LONGEST_SKILL, QuestionError, read_words

Maker: TypeAlias = Callable[..., Question]
"""A function of a seed. If it has a parameter called `game`, it is given the quiz's game too."""
Entry: TypeAlias = Question | Maker
MOST_QUESTIONS = 100
MOST_SEEDS_TRIED = 20


class QuestionSet(NamedTuple):
    """What a quiz asks, whether on a screen, in a vote or on paper."""

    entries: tuple[Entry, ...]
    title: str = ""
    game: Game | None = None

    @classmethod
    def of(cls, given: Entry | Iterable[Entry], title: str = "", game: Game | None = None) -> Self:
        is_one = isinstance(given, Question) or callable(given)
        entries = short_list("A quiz", [given] if is_one else given, MOST_QUESTIONS, QuestionError)
        if not entries:
            raise QuestionError("A quiz needs at least one question.")
        for number, entry in enumerate(entries, 1):
            if not (isinstance(entry, Question) or callable(entry)):
                raise QuestionError(
                    f"Question {number} must be a kit.Question, or a function that makes one from "
                    f"a seed, not {quoted(entry)}."
                )
            if callable(entry):
                _check_call(entry, game)
        return cls(tuple(entries), read_words("title", title, LONGEST_SKILL), game)

    @property
    def varies(self) -> bool:
        """Whether another seed gives other questions."""
        return any(map(callable, self.entries))

    @property
    def follows_rules(self) -> bool:
        return any(callable(entry) and _takes_game(entry) for entry in self.entries)

    def dealt(self, *seed: object) -> tuple[Question, ...]:
        """The same questions for the same seed."""
        return tuple(
            entry if isinstance(entry, Question) else _made(entry, self.game, (*seed, place))
            for place, entry in enumerate(self.entries)
        )


class FoundQuiz(NamedTuple):
    """A notebook's questions, as one seed makes them."""

    notebook: str
    seed: int
    title: str
    questions: Mapping[str, Question]
    """In order, by `signature_of` each."""
    varies: bool = False
    """Whether another seed would give others."""


def signature_of(question: Question) -> str:
    """Changes when what is asked or what is right does, but not for a better hint or reason."""
    cards = question.scene and question.scene.rows
    return fingerprint(ascii((question, question.answer, cards)))


def name_of(maker: Maker, unnamed: str = "A function") -> str:
    name = getattr(getattr(maker, "func", maker), "__name__", "")
    return name if name.isidentifier() else unnamed


def _takes_game(maker: Maker) -> bool:
    return "game" in signature(maker).parameters


def _check_call(maker: Maker, game: Game | None) -> None:
    try:
        signature(maker).bind(0, **({"game": game} if game and _takes_game(maker) else {}))
    except (TypeError, ValueError):
        raise QuestionError(
            f"{name_of(maker)} must take a seed, and nothing else but `game` if the quiz has one."
        ) from None


def _made(maker: Maker, game: Game | None, seed: object) -> Question:
    """On an odd deal a slip may be the answer, or two options alike. That deal is passed over."""
    more = {"game": game} if game and _takes_game(maker) else {}
    for attempt in range(MOST_SEEDS_TRIED):
        number = crc32(repr((seed, attempt)).encode()) >> 1
        try:
            question = maker(number, **more)
        except QuestionError as error:
            refusal: KitError = error
            continue
        if not isinstance(question, Question):
            raise QuestionError(
                f"{name_of(maker)} must return a kit.Question, but gave {quoted(question)}."
            )
        return question
    raise QuestionError(
        f"{name_of(maker)} made no question from {MOST_SEEDS_TRIED} seeds. The last: {refusal}"
    ) from refusal
