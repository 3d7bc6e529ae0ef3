"""A screen whose questions count: it keeps each one's first try on the device, to be handed in."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Self

from markupsafe import Markup

from kit import Game
from kit.engine.errors import RuleError, quoted
from kit.engine.words import listed
from kit.teaching.first_tries import (
    HINTED,
    MOST_OF_A_SKILL,
    RIGHT,
    UNKNOWN,
    WRONG,
    FirstTries,
    as_label,
    fingerprint,
)
from kit.teaching.scene import CardRows, Scene
from widgets.markup import Child
from widgets.screens.asking import QuestionScreen
from widgets.screens.codec import Unsaved
from widgets.screens.controls import hand_in, row, sentence, stack
from widgets.screens.screen import Kept, device_key

FIRST_TRIES = "first-tries/"
"""How their keys begin. Under such a key device.js only ever adds, so no tab undoes another."""


def filed_by_game(game: Game | None, stage: str) -> tuple[str, str]:
    return device_key(game, stage), game.title if game else "Poker hands"


def level_skill(title: str) -> str:
    """The level 'Who wins?' and the test's 'Who wins' are one skill."""
    return title.removesuffix("?")


def read_only(only: object, offered: Collection[str]) -> tuple[str, ...]:
    """Check the titles of the levels, or the topics of the drills, that a screen is to keep."""
    names = tuple(only) if isinstance(only, list | tuple) else (only,)
    for name in names:
        if not isinstance(name, str) or name not in offered:
            choices = listed(map(repr, offered), "or")
            raise RuleError(f"only can't have {quoted(name)} here. Choose from {choices}.")
    return names


def first_tries_in(kept: Kept, key: str, game: Game | None) -> FirstTries:
    """Those that the device has for one stage, or else what release 2.0's records tell of them."""
    if (record := kept.get(FIRST_TRIES + key)) is not None:
        return FirstTries.read(record)
    lesson, _, stage = key.rpartition("/")
    match stage, kept.get(key):
        case "learn", {"done": list(titles)}:
            tries = FirstTries()
            for title in map(str, titles):
                tries = tries.after(level_skill(title), fingerprint(title), UNKNOWN)
            return tries
        case "practise" | "test", {"score": score}:  # each question there had one try
            from kit.teaching import drills, exam

            topics = exam.TOPICS if stage == "test" else drills.topics(game)
            marks = dict(drills.Score.read(score).marks)
            return FirstTries.of_letters({topics[k]: marks[k] for k in marks if k in topics})
        case "problems", int() | None as sets if lesson.startswith("chapter-"):
            return FirstTries.of_letters(_problems_done(kept, lesson, sets or 0))
    return FirstTries()


def _problems_done(kept: Kept, lesson: str, sets: int) -> dict[str, str]:
    """A problem had two tries, so only one that was failed is known to have been missed at once."""
    from kit.teaching.chapters import CHAPTERS

    skills = CHAPTERS[lesson.removeprefix("chapter-")].skills
    letters = dict.fromkeys(skills, UNKNOWN * min(sets, MOST_OF_A_SKILL // 2))
    for key in kept:
        match key.startswith(f"{lesson}/solved-") and kept[key]:
            case [number, [*marks]] if number == sets:
                for skill, is_solved in zip(skills, marks, strict=False):
                    letters[skill] += UNKNOWN if is_solved else WRONG
    return {skill: marks for skill, marks in letters.items() if marks}


@dataclass(frozen=True, kw_only=True)
class MarkedScreen(QuestionScreen):
    """Whichever comes first settles a question: a right answer, a miss, giving up, or a hint."""

    first_tries: Unsaved[FirstTries] = FirstTries()  # noqa: RUF009
    """The device's, and not the tab's, so that they go when the device is cleared."""
    has_tried: Unsaved[bool] = False

    # What a sequence supplies

    def filed_under(self) -> tuple[str, str]:
        """Its own key on the device, such as 'razz/learn', and the title that a teacher reads."""
        raise NotImplementedError

    def skill(self) -> str:
        """This question's, as a teacher reads it."""
        return self.question.skill or "Questions"

    def question_key(self) -> str:
        """The same whenever this question is asked again."""
        question, cards = self.question, list[object]()
        if isinstance(question.scene, Scene):
            cards += question.scene.cards
        elif isinstance(question.scene, CardRows):
            cards += (card for row in question.scene.rows.values() for card in row)
        return fingerprint(question.text, *sorted(map(str, question.options)), *cards)

    # Keeping them

    def first_try(self, letter: str) -> Self:
        # The tab may remember more than the device does, if that has been cleared.
        letter = WRONG if self.misses else HINTED if self.hints else letter
        tries = self.first_tries.after(self.skill(), self.question_key(), letter)
        return replace(self, first_tries=tries, has_tried=True)

    def answering(self, answer: str | tuple[int, ...]) -> Self:
        mark = replace(self, answer=answer).mark
        screen = self.first_try(RIGHT if mark.right else WRONG) if mark else self
        return super(MarkedScreen, screen).answering(answer)

    def on_hint(self, value: str) -> Self:
        screen = super().on_hint(value)
        return screen.first_try(HINTED) if screen.hints > self.hints else screen

    def on_give_up(self, value: object) -> Self:
        screen = super().on_give_up(value)
        return screen.first_try(WRONG) if self.is_open and screen.gave_up else screen

    def for_device(self) -> Kept:
        key, title = self.filed_under()
        tries = self.first_tries._replace(title=as_label(title))
        return {FIRST_TRIES + key: tries.record} if self.has_tried else {}

    def from_device(self, kept: Kept) -> Self:
        key, game = self.filed_under()[0], getattr(self, "game", None)
        return replace(self, first_tries=first_tries_in(kept, key, game))


@dataclass(frozen=True, kw_only=True)
class SetScreen(MarkedScreen):
    """A set of questions in order, then how it went, and then another set."""

    tries = 2

    round: int = 0
    """How many sets came before this one."""
    passed: tuple[bool, ...] = ()
    """The marks of this set's questions that are behind us."""

    @property
    def size(self) -> int:
        raise NotImplementedError

    @property
    def place(self) -> int:
        """Of the question that is on show, or was last."""
        return min(len(self.passed), self.size - 1)

    @property
    def is_finished(self) -> bool:
        return len(self.passed) == self.size

    @property
    def has_passed(self) -> bool:
        """The mark of the question on show, once that is over."""
        return self.is_right

    @property
    def marks(self) -> tuple[bool, ...]:
        """With the question on show, Next or no Next."""
        return self.passed if self.is_open or self.is_finished else (*self.passed, self.has_passed)

    def on_next(self, _: str) -> Self:
        if self.is_open or self.is_finished:  # so that a double click skips no question
            return self
        screen = self.unanswered(passed=self.marks)
        return replace(screen, question=screen.pose())

    def on_again(self, _: str) -> Self:
        is_over = len(self.marks) == self.size
        return self.asking(round=self.round + 1, passed=()) if is_over else self

    def summary(self, buttons: Child, cls: str, note: Child = None) -> Markup:
        """The page after the last question."""
        ways_on = row(buttons, cls="kt-wide"), row(hand_in())
        parts = self.track(), sentence(self.announcement()), note, ways_on
        return stack(parts, cls=cls, data_id="end")
