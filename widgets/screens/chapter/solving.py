"""Problems with fresh numbers. A miss gets a hint and another try, and then the working."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from kit.engine.game import LARGEST_SEED
from kit.errors import whole_number
from kit.probability.problems import RULE, Mark, Problem, set_problem
from kit.reading.numbers import LONGEST_ANSWER
from widgets.markup import Child, join, prose, tag
from widgets.screens.chapter.guessing import ChapterScreen
from widgets.screens.controls import (
    button,
    choice,
    drawer,
    form,
    onward,
    row,
    sentence,
    small,
    submit,
    text_field,
)
from widgets.screens.device import Kept
from widgets.screens.quiz import parts

TRIES = 2
MOST_SETS = 10**6
HOW_TO_TYPE = {
    "chance": "A fraction, a decimal or a percentage, such as 1/8, 0.125 or 12.5%.",
    "count": "A whole number.",
    "number": "A decimal or a fraction.",
}


class SolvingScreen(ChapterScreen):
    title = "{chapter}: problems"
    sets_done = 0
    marks: tuple[bool, ...] = ()
    """For the problems that are behind us in this set."""
    typed: tuple[str, ...] = ()
    gave_up = False

    def __init__(self, chapter: str, seed: int = 0) -> None:
        super().__init__(chapter)
        self.seed = whole_number("seed", seed, 0, LARGEST_SEED)

    @property
    def is_finished(self) -> bool:
        return len(self.marks) == len(self.chapter.problems)

    @property
    def problem(self) -> Problem:
        return set_problem(
            self.chapter.problems[len(self.marks)], "screen", self.seed, self.sets_done
        )

    @property
    def mark(self) -> Mark | None:
        return self.problem.mark(self.typed[-1]) if self.typed else None

    @property
    def is_right(self) -> bool:
        return bool(self.mark and self.mark.is_right)

    @property
    def is_open(self) -> bool:
        return not (self.is_finished or self.is_right or self.gave_up or len(self.typed) == TRIES)

    def on_answer(self, fields: Mapping[str, str]) -> None:
        if self.is_open and fields["answer"] not in self.typed:  # a double tap is one try
            self.problem.mark(fields["answer"])
            self.typed = (*self.typed, fields["answer"])

    def on_give_up(self, _: object) -> None:
        self.gave_up = self.gave_up or self.is_open

    def on_next(self, _: str) -> None:
        if not (self.is_open or self.is_finished):
            self.marks, self.typed, self.gave_up = (*self.marks, self.is_right), (), False

    def on_again(self, _: str) -> None:
        if self.is_finished:
            self.sets_done, self.marks = self.sets_done + 1, ()

    def save(self) -> dict[str, Any]:
        state = {
            "set": self.sets_done,
            "marks": self.marks,
            "typed": self.typed,
            "gave_up": self.gave_up,
        }
        return {"version": self.version, "seed": self.seed} | state

    def restore(self, saved: dict[str, Any]) -> None:
        self.sets_done = whole_number("set", saved["set"], 0, MOST_SETS)
        self.gave_up = saved["gave_up"]
        self.marks, self.typed = tuple(saved["marks"]), tuple(saved["typed"])

    @property
    def reached(self) -> tuple[int, tuple[bool, ...]]:
        """The set that a new visit should open, and its marks, Next or no Next."""
        marks = self.marks if self.is_open or self.is_finished else (*self.marks, self.is_right)
        is_whole = len(marks) == len(self.chapter.problems)
        return (self.sets_done + 1, ()) if is_whole else (self.sets_done, marks)

    def for_device(self) -> Kept:
        done, marks = self.reached
        solved = [done, list(marks)] if marks else None
        return {self.key("problems"): done or None, self.key(f"solved-{self.seed}"): solved}

    def from_device(self, kept: Kept) -> None:
        """Catch up with an earlier visit, or with another tab."""
        done = whole_number("set", kept.get(self.key("problems"), 0), 0, MOST_SETS)
        marks: tuple[bool, ...] = ()
        match kept.get(self.key(f"solved-{self.seed}")):
            case [number, [*solved]] if number == done and len(solved) < len(self.chapter.problems):
                marks = tuple(map(bool, solved))
        own_set, own_marks = self.reached
        if (done, len(marks)) > (own_set, len(own_marks)):
            self.sets_done, self.marks, self.typed, self.gave_up = done, marks, (), False

    def body(self) -> Markup:
        track = parts.track(self.marks, len(self.chapter.problems))
        if self.is_finished:
            again = choice("Fresh numbers", "again", "")
            rest = join(sentence(self.announcement()), row(onward(), again, cls="kt-wide"))
        else:
            marked = self.mark and parts.marked(*self.mark)
            rest = join(
                sentence(self.problem.text), marked, self.box() if self.is_open else self.working()
            )
        return tag(
            "div",
            track,
            rest,
            cls="kt-stack kt-problem",
            data_id=f"{self.sets_done}-{len(self.marks)}",
        )

    def box(self) -> Child:
        field = text_field("Your answer", "answer", maxlength=LONGEST_ANSWER, enterkeyhint="done")
        return (
            form("answer", field, submit("Check", "kt-main"), cls="kt-row kt-grow"),
            small(HOW_TO_TYPE[self.problem.kind]),
            drawer("How it is marked", small(RULE)),
            row(button("Show me how", "give_up", cls="kt-quiet")),
        )

    def working(self) -> Child:
        it = self.problem
        choose = " C(n, k) is the number of ways to choose k things from n." * (
            "comb" in it.working
        )
        hint = "" if self.mark and self.mark.words == it.hint else it.hint
        sum_ = tag("b", f"{it.working_words} = {it.answer_words}.")
        return (
            tag("p", prose(hint), " ", sum_, choose, cls="kt-aside"),
            parts.buttons(choice("Next", "next", "", "kt-main")),
        )

    def announcement(self) -> str:
        if self.is_finished:
            return f"You solved {sum(self.marks)} of {len(self.marks)}."
        if mark := self.mark:
            return f"{parts.headline(mark.is_right)} {mark.words}"
        return self.problem.text if self.is_open else f"It is {self.problem.answer_words}."

    def caption(self) -> str:
        return "" if self.is_finished else self.problem.text
