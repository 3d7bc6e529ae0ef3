"""A teacher's own questions, one after another."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import comb
from typing import Self

from markupsafe import Markup

from kit import Game
from kit.engine.words import capital
from kit.teaching.first_tries import fingerprint
from kit.teaching.question import PickOne, PickSeveral, Question, TypeNumber
from kit.teaching.quiz import QuestionSet, name_of, signature_of
from kit.teaching.scene import Scene
from widgets.markup import Child, tag
from widgets.screens.asking import progress_track, unasked
from widgets.screens.codec import Unsaved
from widgets.screens.controls import choice, onward, read_seed, small
from widgets.screens.marked import SetScreen
from widgets.screens.screen import HOW_TO_WAKE, Action

MOST_SETS_AHEAD = 64


@dataclass(frozen=True)
class QuizScreen(SetScreen):
    """A choice has one try. A number, or cards to tap, has a second."""

    written: Unsaved[QuestionSet]
    game: Game | None
    seed: int
    edition: str
    """A saved state is found by how its screen began, so edited questions begin afresh."""
    questions: Unsaved[tuple[Question, ...]] = ()

    @classmethod
    def create(cls, written: QuestionSet, seed: int = 0) -> Self:
        seed = read_seed(seed)
        screen = cls(written, written.game, seed, "").resumed()
        edition = fingerprint(written.title, *map(signature_of, screen.questions))
        return replace(screen, edition=edition)

    def resumed(self) -> Self:
        questions = self.written._replace(game=self.game).dealt(self.seed, self.round)
        return super(QuizScreen, replace(self, questions=questions)).resumed()

    def pose(self) -> Question:
        return self.questions[self.place]

    @property
    def size(self) -> int:
        return len(self.questions)

    @property
    def is_open(self) -> bool:
        is_spent = self.misses and isinstance(self.question.form, PickOne)
        return super().is_open and not (is_spent or self.is_finished)

    @property
    def has_passed(self) -> bool:
        return self.is_right and not (self.misses or self.hints)

    @property
    def standing(self) -> tuple[int, ...]:
        """Cards stay picked after a miss, since some of them may be right."""
        form = self.question.form
        if isinstance(form, PickSeveral) and form.closer:
            return tuple(place for place in self.places if form.options[place] != form.closer)
        return super().standing

    def answering(self, answer: str | tuple[int, ...]) -> Self:
        return self if answer == self.answer else super().answering(answer)

    def with_game(self, game: Game) -> Self:
        if game == self.game or not self.written.follows_rules:
            return replace(self, game=game)
        return self.asking(game=game, passed=())

    def filed_under(self) -> tuple[str, str]:
        scenes = (one.scene for one in self.questions if isinstance(one.scene, Scene))
        game = self.game or next((scene.step.game for scene in scenes if scene.step), None)
        title = self.written.title or (game.title if game else "Quiz")
        return f"quiz/{fingerprint(title)}", title

    def skill(self) -> str:
        """The words of a fresh question change, so it goes by its function's name."""
        entry = self.written.entries[self.place]
        if self.question.skill or not callable(entry):
            return self.question.skill or self.question.text
        return capital(name_of(entry, super().skill()).replace("_", " "))

    def first_moves(self) -> list[Action]:
        """The first question, and the second if it is a choice. A typed number waits for Python."""
        form = self.question.form
        if self.is_finished or len(self.passed) >= (2 if isinstance(form, PickOne) else 1):
            return []
        if not self.is_open:
            return [("next", "")] if self.questions[1:] else []
        hint = [] if self.places or not self.question.hints else [("hint", "")]
        if isinstance(form, TypeNumber):
            return [*hint, ("give_up", "")]
        if isinstance(form, PickOne):
            return [*hint, *(("answer", one) for one in form.options if isinstance(one, str))]
        return [] if self.misses else [*hint, *(("tap", str(n)) for n in self.early_taps(form))]

    def early_taps(self, form: PickSeveral) -> Iterator[int]:
        """Every set up to some size: to be quick for the right one alone would point it out."""
        picked = len(self.places)
        sets = sum(comb(len(form.options) - bool(form.closer), n) for n in range(picked + 2))
        may_grow = sets <= MOST_SETS_AHEAD and not (self.hints and picked)
        for place, option in enumerate(form.options):
            is_open = picked if option == form.closer else may_grow
            if is_open or place in self.places:
                yield place

    # The page

    @property
    def label(self) -> str:
        return self.written.title or "Quiz"

    def track(self) -> Child:
        return progress_track(self.marks, len(self.questions)) if self.questions[1:] else None

    def ways_to_answer(self) -> Child:
        form = self.question.form
        if isinstance(form, TypeNumber):
            return self.number_box(form, self.hint_button()), self.hints_given()
        return super().ways_to_answer()

    def next_words(self) -> str:
        return "Next question" if len(self.marks) < len(self.questions) else "See how you did"

    def way_on(self) -> Child:
        """A lone question needs no page of results."""
        return super().way_on() if self.questions[1:] else self.ending()

    def ending(self) -> Child:
        fresh = "Fresh questions" if self.questions[1:] else "Another one"
        return onward(), choice(fresh if self.written.varies else "Try again", "again", "")

    def body(self) -> Markup:
        if not self.is_finished:
            return super().body()
        marked = zip(self.questions, self.passed, strict=True)
        shaky = dict.fromkeys(one.skill for one, right in marked if one.skill and not right)
        note = small(f"To practise: {' · '.join(shaky)}") if shaky else None
        return self.summary(self.ending(), "kt-summary", note)

    def announcement(self) -> str:
        if not self.is_finished:
            return super().announcement()
        return f"{sum(self.passed)} of {len(self.passed)} right, with no hint and no second try."

    def stand_in(self) -> Markup:
        title = tag("p", tag("b", self.written.title)) if self.written.title else None
        wake = tag("p", tag("small", HOW_TO_WAKE))
        return tag("div", title, map(unasked, self.questions), wake)
