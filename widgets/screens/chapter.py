"""The four stages of a chapter on probability: guess, deal, reason, and then problems."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from markupsafe import Markup

from kit.engine.errors import ChoiceError, quoted
from kit.engine.reading import read_number, whole_number
from kit.teaching.chapters import CHAPTERS
from kit.teaching.chapters.plan import Dial, Shown, Slide, set_problem
from kit.teaching.labs import Belief
from kit.teaching.question import PickOne, Question
from kit.teaching.scene import TwoWay
from widgets.draw.figures import drawn
from widgets.markup import Child, join, prose, tag
from widgets.screens import controls
from widgets.screens.asking import QuestionScreen, marked, progress_track, remark
from widgets.screens.codec import Unsaved
from widgets.screens.controls import beside, button, choice, onward, row, sentence, small, toggle
from widgets.screens.lab import LabScreen
from widgets.screens.marked import SetScreen
from widgets.screens.screen import Action, Kept, Screen

if TYPE_CHECKING:
    from kit.teaching.experiment import Experiment

MOST_BUTTONS = 4
MOST_TAPPED = 4  # a deck has four of a rank
MOST_SETS = 10**6


def _label(chapter: str, stage: str) -> str:
    return f"{CHAPTERS[chapter].title}: {stage}"


@dataclass(frozen=True)
class GuessScreen(QuestionScreen):
    """The opening question. It is not marked here, but kept for the later stages to answer."""

    chapter: str
    guessed: str = ""

    @classmethod
    def create(cls, chapter: str) -> Self:
        return cls(chapter).resumed()

    def pose(self) -> Question:
        return CHAPTERS[self.chapter].guess()

    def on_answer(self, given: Any) -> Self:
        self.question.mark(given)  # which refuses what is no answer
        return replace(self, guessed=given)

    def on_rethink(self, _: str) -> Self:
        return replace(self, guessed="")

    def first_moves(self) -> list[Action]:
        if self.guessed:
            return [("rethink", "")]
        return [("answer", option) for option in self.question.options]

    def for_device(self) -> Kept:
        return {f"chapter-{self.chapter}/guess": self.guessed or None}

    def from_device(self, kept: Kept) -> Self:
        guessed = kept.get(f"chapter-{self.chapter}/guess")
        return replace(self, guessed=str(guessed) if guessed in self.question.options else "")

    @property
    def label(self) -> str:
        return _label(self.chapter, "your guess")

    def ways_to_answer(self) -> Child:
        if not self.guessed:
            return super().ways_to_answer(), small("Go with your gut. Nothing is scored.")
        return (
            controls.aside(prose(self.announcement())),
            row(onward(), button("Change my guess", "rethink", cls="kt-quiet")),
        )

    def announcement(self) -> str:
        return self.guessed and f"You say “{self.guessed}”. Now deal some cards, and see."

    def caption(self) -> str:
        return f"{self.question.text} ({' / '.join(self.question.options)})"


@dataclass(frozen=True, kw_only=True)
class DealingScreen(LabScreen):
    """A chapter's lab: after the guess, deal once, a hundred times and ten thousand."""

    verb, batches = "Deal", (100, 10_000)

    opening: Unsaved[GuessScreen]

    @classmethod
    def of(cls, chapter: str, seed: int | None = None) -> Self:
        return cls.create(CHAPTERS[chapter].game, seed, opening=GuessScreen.create(chapter))

    @cached_property
    def beliefs(self) -> tuple[Belief, ...]:
        chapter = CHAPTERS[self.opening.chapter]
        return (
            Belief(chapter.title, "", chapter.question, 2, chapter.assumes, chapter.experiment),
        )

    @property
    def experiment(self) -> "Experiment[Any]":
        from kit.teaching.chapters import experiments  # it brings NumPy with it

        kind: type[Experiment[Any]] = getattr(experiments, self.belief.tested_by)
        return kind(self.game, self.belief.players)

    def on_answer(self, option: str) -> Self:
        return replace(self, opening=self.opening.on_answer(option))

    def for_device(self) -> Kept:
        return self.opening.for_device()

    def from_device(self, kept: Kept) -> Self:
        return replace(self, opening=self.opening.from_device(kept))

    @property
    def label(self) -> str:
        return _label(self.opening.chapter, "deal and see")

    def body(self) -> Markup:
        if not self.opening.guessed:
            return join(small("First commit yourself, and then deal."), self.opening.body())
        stage = beside(self.shown(), self.words())
        return controls.stack(self.buttons(), stage, self.numbers(), cls="kt-dealing")

    def shown(self) -> Markup:
        return super().shown() if self.results else drawn(self.opening.question.scene)

    def guess(self) -> Markup:
        guessed = self.opening.guessed
        if not self.inquiry.truth or self.trial:
            return small("Your guess: ", tag("q", guessed))
        mark = self.opening.question.mark(guessed)
        return marked(mark.right, f"You said “{guessed}”. {mark.words}")

    def said(self) -> str:
        return super().said() if self.results else self.belief.question

    def announcement(self) -> str:
        return super().announcement() if self.opening.guessed else ""

    def caption(self) -> str:
        return self.belief.question


@dataclass(frozen=True)
class ReasoningScreen(Screen):
    """The reasoning, a picture at a time, each with something to turn."""

    chapter: str
    at: int = 0
    turned: Mapping[str, int] = field(default_factory=dict)
    """The dials of this slide that the learner has moved."""

    @property
    def slides(self) -> list[Slide]:
        return list(CHAPTERS[self.chapter].slides)

    @property
    def slide(self) -> Slide:
        return self.slides[self.at]

    @property
    def is_last(self) -> bool:
        return self.at == len(self.slides) - 1

    @property
    def settings(self) -> dict[str, int]:
        return {name: self.turned.get(name, dial.start) for name, dial in self.slide.dials.items()}

    @cached_property
    def shown(self) -> Shown:
        return self.slide.show(**self.settings)

    def on_next(self, _: str) -> Self:
        return self if self.is_last else replace(self, at=self.at + 1, turned={})

    def on_back(self, _: str) -> Self:
        return replace(self, at=self.at - 1, turned={}) if self.at else self

    def on_dial(self, setting: str) -> Self:
        name, _, place = setting.partition("=")
        if not any(name in slide.dials for slide in self.slides):
            raise ChoiceError(f"There is nothing called {quoted(name)} to turn.")
        if not (dial := self.slide.dials.get(name)):  # it was dragged just before Next
            return self
        number = read_number("A setting", place, 0, len(dial.options) - 1, ChoiceError)
        if not dial.label and number.bit_count() > MOST_TAPPED:
            raise ChoiceError("A deck has only four of those. Tap one to take it back.")
        return replace(self, turned={**self.turned, name: number})

    @property
    def label(self) -> str:
        return _label(self.chapter, "the reason")

    def body(self) -> Markup:
        dials = [_dial(name, dial, self.settings[name]) for name, dial in self.slide.dials.items()]
        on = onward() if self.is_last else button("Next", "next", cls="kt-main")
        count = tag("span", f"{self.at + 1} of {len(self.slides)}", cls="kt-small kt-count")
        figure = self.shown.figure
        stage = beside(
            _two_way(figure) if isinstance(figure, TwoWay) else drawn(figure, self.narrow),
            sentence(self.slide.prompt),
            tag("div", dials, cls="kt-dials", data_id=self.at),
            tag("p", prose(self.shown.words), cls="kt-finding"),
            row(button("Back", "back", disabled=not self.at), count, on, cls="kt-wide"),
            self.is_last and self.temptation(),
        )
        keys = controls.keys(ArrowRight="next", ArrowLeft="back")
        return tag("div", stage, keys, cls="kt-reasoning")

    def temptation(self) -> Markup:
        guess = CHAPTERS[self.chapter].guess().form
        assert isinstance(guess, PickOne)
        named = tag("b", f"The tempting answer was “{guess.tempting}”.")
        return tag("div", remark(named, guess.mark(guess.tempting).words), cls="kt-aside")

    def announcement(self) -> str:
        return self.shown.words if self.turned else self.caption()

    def picture(self) -> str:
        return "" if isinstance(self.shown.figure, TwoWay) else drawn(self.shown.figure)

    def caption(self) -> str:
        return f"{self.slide.prompt} {self.shown.words}"


def _dial(name: str, dial: Dial, place: int) -> Child:
    if not dial.label:
        return None
    if len(dial.options) <= MOST_BUTTONS:
        buttons = [
            toggle(option, "dial", f"{name}={at}", at == place, "kt-quiet")
            for at, option in enumerate(dial.options)
        ]
        label = tag("span", dial.label)
        return tag("div", label, buttons, cls="kt-dial", role="group", aria_label=dial.label)
    slider = tag(
        "input", type="range", name=name, min=0, max=len(dial.options) - 1, value=place,
        data_action="dial", aria_label=dial.label, aria_valuetext=dial.options[place],
    )  # fmt: skip
    label = tag("span", f"{dial.label}: ", tag("b", dial.options[place]))
    return tag("div", label, slider, cls="kt-dial")


@dataclass(frozen=True)
class ProblemsScreen(SetScreen):
    """Sets of problems with fresh numbers. A miss gets a hint and another try, then the working."""

    chapter: str
    seed: int

    @classmethod
    def create(cls, chapter: str, seed: int = 0) -> Self:
        return cls(chapter, controls.read_seed(seed)).resumed()

    @property
    def size(self) -> int:
        return len(CHAPTERS[self.chapter].problems)

    def pose(self) -> Question:
        setter = CHAPTERS[self.chapter].problems[self.place]
        return set_problem(setter, "screen", self.seed, self.round)

    @property
    def reached(self) -> tuple[int, tuple[bool, ...]]:
        """The set that a new visit should open, and its marks."""
        return (self.round + 1, ()) if len(self.marks) == self.size else (self.round, self.marks)

    @property
    def device_keys(self) -> tuple[str, str]:
        return f"chapter-{self.chapter}/problems", f"chapter-{self.chapter}/solved-{self.seed}"

    def filed_under(self) -> tuple[str, str]:
        return self.device_keys[0], CHAPTERS[self.chapter].title

    def skill(self) -> str:
        return CHAPTERS[self.chapter].skills[self.place]

    def for_device(self) -> Kept:
        (done, marks), (sets, solved) = self.reached, self.device_keys
        place = {sets: done or None, solved: [done, list(marks)] if marks else None}
        return {**super().for_device(), **place}

    def from_device(self, kept: Kept) -> Self:
        """Catch up with an earlier visit, or with another tab."""
        (own_set, own_marks), (sets, solved) = self.reached, self.device_keys
        done = whole_number("set", kept.get(sets, 0), 0, MOST_SETS)
        marks: tuple[bool, ...] = ()
        match kept.get(solved):
            case [number, [*so_far]] if number == done and len(so_far) < self.size:
                marks = tuple(map(bool, so_far))
        is_behind = (done, len(marks)) > (own_set, len(own_marks))
        screen = super().from_device(kept)
        return screen.asking(round=done, passed=marks) if is_behind else screen

    @property
    def label(self) -> str:
        return _label(self.chapter, "problems")

    def track(self) -> Child:
        return progress_track(self.passed, self.size)

    def body(self) -> Markup:
        if not self.is_finished:
            return super().body()
        return self.summary([onward(), choice("Fresh numbers", "again", "")], "kt-problem")

    def announcement(self) -> str:
        if self.is_finished:
            return f"You solved {sum(self.marks)} of {len(self.marks)}."
        return super().announcement()

    def caption(self) -> str:
        return "" if self.is_finished else super().caption()


def _two_way(table: TwoWay) -> Markup:
    rows = [
        [
            name,
            *(
                tag("mark", cell) if (row, at) in table.lit else cell
                for at, cell in enumerate(cells)
            ),
        ]
        for row, (name, *cells) in enumerate(table.rows)
    ]
    return tag("div", controls.figures(table.caption, table.headings, rows), cls="kt-two-way")
