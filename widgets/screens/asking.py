"""The one screen that asks a `Question`. Levels, drills, the test and chapters stand on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from markupsafe import Markup

from kit.engine.cards import known
from kit.engine.errors import ChoiceError
from kit.engine.reading import read_number
from kit.engine.table import Step
from kit.engine.words import listed
from kit.teaching.question import (
    MARKING_RULE,
    Mark,
    PickOne,
    PickSeveral,
    Picture,
    Question,
    TypeNumber,
)
from kit.teaching.reading import LONGEST_ANSWER
from kit.teaching.scene import Scene, Targets
from widgets.draw.figures import drawn
from widgets.draw.middle import tab_corners
from widgets.markup import Child, join, prose, tag
from widgets.screens import controls
from widgets.screens.advice import CoachedScreen
from widgets.screens.codec import Unsaved
from widgets.screens.controls import button, choice, number_in, row, sentence, sentences, small
from widgets.screens.screen import image
from widgets.screens.tabletop import how_to_choose

BLANK = Question("", form=PickOne((), {}))
SHORT_OPTION = 18  # characters: longer options go two abreast on a phone
PHONE = "344"  # pixels across
HOW_TO_TYPE = {
    "chance": "A fraction, a decimal or a percentage, such as 1/8, 0.125 or 12.5%.",
    "count": "A whole number.",
    "number": "A decimal or a fraction.",
}


@dataclass(frozen=True, kw_only=True)
class QuestionScreen(CoachedScreen):
    """One question, and how far the learner has got with it.

    A sequence says which question to `pose`, what it keeps `after_marking`, and what is next.
    Nothing of the answer is rendered until the learner has given one.
    """

    tries: ClassVar[int | None] = 1
    """How many misses end the question. With None, the learner goes on until they are right."""

    question: Unsaved[Question] = BLANK
    answer: str | tuple[int, ...] = ""
    """The words that were chosen or typed, or the places of the options that were tapped."""
    misses: int = 0
    hints: int = 0
    gave_up: bool = False
    shown: int = 0
    """Which sentence of a verdict is on the table. After a miss, 1 puts the right answer there."""

    # What a sequence supplies

    def pose(self) -> Question:
        """The question that the saved fields call for."""
        raise NotImplementedError

    def after_marking(self) -> Self:
        return self

    def next_words(self) -> str:
        return "Next"

    def track(self) -> Child:
        return None

    def footnote(self) -> Child:
        return None

    # Where the learner stands

    def resumed(self) -> Self:
        return replace(self, question=self.pose())

    def unanswered(self, **changes: Any) -> Self:
        return replace(
            self, answer="", misses=0, hints=0, gave_up=False, topic="", shown=0, **changes
        )

    def asking(self, **changes: Any) -> Self:
        """At the start of the question that these changes call for."""
        return self.unanswered(**changes).resumed()

    @property
    def places(self) -> tuple[int, ...]:
        return self.answer if isinstance(self.answer, tuple) else ()

    @property
    def picks(self) -> tuple[Any, ...]:
        return tuple(self.question.options[place] for place in self.places)

    @cached_property
    def mark(self) -> Mark | None:
        """For the latest answer, once that is complete."""
        question, picks = self.question, self.picks
        if isinstance(question.form, PickSeveral):
            return question.mark(picks) if question.form.is_complete(picks) else None
        return question.mark(picks[0] if picks else self.answer) if self.answer else None

    @property
    def is_right(self) -> bool:
        return bool(self.mark and self.mark.right)

    @property
    def is_open(self) -> bool:
        return not (self.is_right or self.gave_up or self.misses == self.tries)

    @property
    def standing(self) -> tuple[int, ...]:
        """The places that the next tap adds to."""
        form = self.question.form
        if not self.mark:
            return self.places
        kept = form.kept(self.picks) if isinstance(form, PickSeveral) else ()
        return tuple(map(self.question.options.index, kept))

    @property
    def read_out(self) -> Sequence[Step]:
        """Once a showdown has been called, the sentences of its verdict."""
        return self.question.verdict.steps if self.question.verdict and not self.is_open else ()

    @property
    def is_told(self) -> bool:
        """False while a verdict is being read out, since the mark would give its ending away."""
        return self.shown >= len(self.read_out) - 1

    @property
    def can_compare(self) -> bool:
        """Whether a miss has a picture of its own, to set against the right answer's."""
        return bool(self.mark and self.mark.scene and not (self.is_open or self.is_right))

    # Actions

    def on_answer(self, given: str | Mapping[str, str]) -> Self:
        """An option's words, or a form in which a number was typed."""
        words = given if isinstance(given, str) else given["answer"]
        if not self.is_open or (words and words == self.answer):  # a double tap is one try
            return self
        self.question.mark(words)  # which refuses what is no answer
        return self.answering(words)

    def on_tap(self, value: str) -> Self:
        """An option by its place, which gives away nothing of a face-down card."""
        if not self.is_open:
            return self
        form, options = self.question.form, self.question.options
        places = tuple(sorted({*self.standing} ^ {read_place("A tap", value, len(options))}))
        if isinstance(form, PickSeveral):
            form.chosen(tuple(options[place] for place in places))  # which refuses one too many
        return self.answering(places)

    def answering(self, answer: str | tuple[int, ...]) -> Self:
        screen = replace(self, answer=answer)
        if not screen.mark:
            return screen
        return (
            screen if screen.is_right else replace(screen, misses=self.misses + 1)
        ).after_marking()

    def on_hint(self, _: str) -> Self:
        hints = min(self.hints + 1, len(self.question.hints))
        return replace(self, hints=hints, answer=self.standing) if self.is_open else self

    def on_give_up(self, _: object) -> Self:
        may_give_up = self.is_open and isinstance(self.question.form, TypeNumber)
        return replace(self, gave_up=True) if may_give_up else self

    def on_show(self, number: str) -> Self:
        last = len(self.read_out) - 1 if self.read_out else int(self.can_compare)
        return replace(self, shown=min(number_in(number, "A sentence"), last))

    def on_forward(self, _: str) -> Self:
        return self.on_show(str(self.shown + 1))

    def on_back(self, _: str) -> Self:
        return self.on_show(str(max(self.shown - 1, 0)))

    # The table

    def scene(self) -> Picture:
        """What is on show: the answer's scene, else the latest hint's, else the question's."""
        question, mark = self.question, self.mark
        if self.read_out:
            return Scene.of(self.read_out[self.shown])
        if mark and mark.scene and not self.shown:
            return mark.scene
        if not (self.is_open or isinstance(question.form, TypeNumber)):
            return question.solution.scene or question.scene
        return (question.hints[self.hints - 1].scene if self.hints else None) or question.scene

    def table(self) -> Markup:
        scene = self.scene()
        if isinstance(scene, Scene) and self.is_open:
            scene = scene.but(targets=self.targets(scene))
        return drawn(scene, self.narrow)

    def targets(self, scene: Scene) -> Targets:
        """Whatever in the scene is an option, or has an option named after it."""
        form, options = self.question.form, self.question.options
        if scene.step and not isinstance(form, PickSeveral):
            cards = {card: card.label for card in known(scene.table.slots) if card.label in options}
            lines = {line: line for line in tab_corners(scene) if line in options}
            names = enumerate(map(scene.table.name, range(len(scene.names))))
            seats = {seat: name for seat, name in names if name in options}
            return Targets(cards, lines, seats, "answer")
        return Targets.among(
            scene,
            {option: str(place) for place, option in enumerate(options)},
            action="tap",
            picked=[str(place) for place in self.standing],
            mistaken=[str(place) for place in self.places if place not in self.standing],
            toggles=isinstance(form, PickSeveral) and (form.size > 1 or bool(form.closer)),
        )

    # The page

    def body(self) -> Markup:
        question, said = self.question, self.said()
        below = self.ways_to_answer() if self.is_open else self.explanation()
        if question.scene is None:
            parts = self.track(), sentence(question.text), said, below, self.footnote()
            return controls.stack(parts, cls="kt-problem", data_id=question.text)
        asked = sentence(question.text, "kt-asked" if said and not self.is_open else "")
        lead = tag("div", self.track(), asked, said, cls="kt-lead")
        return tag(
            "div", controls.beside(self.table(), lead, below, self.footnote()), cls="kt-quiz"
        )

    def ways_to_answer(self) -> Child:
        question, form, hint = self.question, self.question.form, self.hint_button()
        if isinstance(form, TypeNumber):
            return self.number_box(form)
        if isinstance(form, PickSeveral):
            return small(self.how_to_tap(form)), row(self.closer(form), hint), self.hints_given()
        scene = self.scene()
        targets = self.targets(scene) if isinstance(scene, Scene) and scene.step else Targets()
        said = [one for one in question.options if isinstance(one, str)]
        said = [one for one in said if one not in targets.values]
        options = [choice(prose(question.label(one)), "answer", one) for one in said]
        is_wordy = any(len(one) > SHORT_OPTION for one in said)
        cls = "kt-answers kt-wordy" if is_wordy else "kt-answers"
        return (
            tag("div", options, cls=cls, data_id="options"),
            row(how_to_choose(targets), hint) if hint or targets else None,
            self.hints_given(),
        )

    def number_box(self, number: TypeNumber, hint: Child = None) -> Markup:
        return join(
            number_form("answer", "Check"),
            small(HOW_TO_TYPE[number.kind]),
            row(hint, button("Show me how", "give_up", cls="kt-quiet")),
            controls.drawer("How it is marked", small(MARKING_RULE)),
        )

    def how_to_tap(self, form: PickSeveral) -> str:
        if self.standing:
            return f"{len(self.standing)} picked. Tap one again to put it back."
        return "Tap each card that belongs." if form.closer else f"Tap {form.size}."

    def closer(self, form: PickSeveral) -> Child:
        if not form.closer:
            return None
        place = form.options.index(form.closer)
        return choice("Check", "tap", place, "kt-main", disabled=not self.standing)

    def hint_button(self) -> Child:
        if not self.question.hints:
            return None
        is_last = self.hints == len(self.question.hints)
        more = "Another hint" if self.hints and self.question.hints[1:] else "Hint"
        return button(more, "hint", cls="kt-quiet", disabled=is_last)

    def hints_given(self) -> Child:
        given = self.question.hints[: self.hints]
        return [controls.aside(prose(hint.words)) for hint in given]

    def said(self) -> Markup | None:
        """How the answer went, and the sentence that goes with the table."""
        if not self.mark:
            return None
        if not self.is_told:
            return remark(None, self.words())
        if self.shown and not self.read_out:
            return remark(tag("b", prose(self.the_answer()), cls="kt-right"), self.words())
        return marked(self.is_right, self.words())

    def words(self) -> str:
        question = self.question
        if self.read_out:
            return self.read_out[self.shown].text
        if self.is_put_right:
            why = question.solution.words
            return why if why.startswith(str(question.right[0])) else self.the_answer()
        return question.solution.words if self.shown or not self.mark else self.mark.words

    @property
    def is_put_right(self) -> bool:
        """Whether a wrong option has nothing to show, so that the right one is shown at once."""
        is_miss = not (self.is_open or self.is_right)
        return is_miss and not self.can_compare and bool(self.question.options)

    def you_said(self) -> str:
        form = self.question.form
        picks = form.chosen(self.picks) if isinstance(form, PickSeveral) else self.picks
        return f"You said: {' '.join(map(self.question.label, picks or [str(self.answer)]))}."

    def the_answer(self) -> str:
        return f"The answer: {self.question.answer}."

    def way_on(self) -> Child:
        return choice(self.next_words(), "next", "", "kt-main")

    def explanation(self) -> Child:
        """What takes the place of the ways to answer: the reasons, and the way on."""
        question, onward = self.question, self.way_on()
        if isinstance(question.form, TypeNumber):
            return self.worked(question.form), ways_on(onward)
        if self.read_out:
            return self.verdict(onward), controls.rule_box(self.read_out[self.shown].rule)
        rule = controls.rule_box(question.rule) if question.rule else None
        if self.is_right or not self.mark:
            return ways_on(onward), rule
        is_hint = any(hint.words == self.mark.words for hint in question.hints)  # too late for one
        yours = self.you_said() if is_hint else f"{self.you_said()} {self.mark.words}".strip()
        why = question.solution.words
        if self.is_put_right:
            return (
                ways_on(onward),
                small(prose(yours if why == self.words() else f"{yours} {why}")),
                rule,
            )
        flip = choice("Show mine" if self.shown else "Show the answer", "show", 1 - self.shown)
        other = yours if self.shown else f"{self.the_answer()} {why}"
        return ways_on(onward, flip), tag("p", prose(other), cls="kt-reason"), rule

    def verdict(self, onward: Child) -> Child:
        steps, back = self.read_out, button("Back", "back", disabled=not self.shown)
        skip = button("Skip to the end", "show", len(steps) - 1)
        ahead = onward if self.is_told else [button("Next", "forward", cls="kt-main"), skip]
        return (
            ways_on(back, ahead),
            small(self.you_said(), self.is_told and not self.is_right and f" {self.the_answer()}"),
            sentences(steps[: self.shown + 1], self.shown, "show"),
            controls.keys(ArrowRight="forward", ArrowLeft="back"),
        )

    def worked(self, number: TypeNumber) -> Child:
        if self.is_right and not number.working:
            return None
        just_said = self.mark and self.mark.words
        hints = " ".join(hint.words for hint in self.question.hints if hint.words != just_said)
        answer = self.question.answer
        sum_ = f"{number.working_words} = {answer}." if number.working else f"It is {answer}."
        why = None if self.is_right or not number.why else [" ", prose(number.why)]
        notation = " C(n, k) is the number of ways to choose k things from n."
        parts = prose(hints), " ", tag("b", sum_), why, "comb" in number.working and notation
        return controls.aside(parts)

    def announcement(self) -> str:
        question, form = self.question, self.question.form
        if not self.mark:
            if isinstance(form, TypeNumber) and self.gave_up:
                return form.solution.words
            return question.hints[self.hints - 1].words if self.hints else question.text
        verdict = headline(self.is_right)
        if self.read_out:
            return f"{self.words()} {verdict}" if self.is_told else self.words()
        if self.can_compare:
            return f"{verdict} {self.mark.words} {self.the_answer()} {question.solution.words}"
        return f"{verdict} {self.words()}"

    def picture(self) -> str:
        return drawn(self.question.scene)

    def caption(self) -> str:
        text, options = self.question.text, self.question.options
        return f"{text} (Choose {listed(options, 'or')}.)" if options else text


def read_place(what: str, value: object, count: int) -> int:
    """The place of one of so many things, from 0."""
    return read_number(what, str(value), 0, count - 1, ChoiceError)


def progress_track(marks: Sequence[bool], length: int) -> Markup:
    """A piece for each question, coloured once it is answered."""
    pieces = [tag("i", data_mark="right" if right else "wrong") for right in marks]
    words = f"{len(marks)} of {length} answered, {sum(marks)} right"
    rest = [tag("i") for _ in range(length - len(marks))]
    return tag("div", pieces, rest, cls="kt-track", role="img", aria_label=words)


def headline(right: bool) -> str:
    return "Right!" if right else "Not quite."


def marked(right: bool, words: str) -> Markup:
    """A tick or a cross, and why."""
    sign, cls = ("✓", "kt-right") if right else ("✗", "kt-wrong")
    return remark(tag("b", f"{sign} {headline(right)}", cls=cls), words)


def remark(first: Child, words: str) -> Markup:
    return tag("p", first, " ", tag("span", prose(words)), cls="kt-said")


def ways_on(*children: Child) -> Markup:
    """What takes the options' place. It is a new element, so the focus goes to its main button."""
    return row(*children, cls="kt-wide", data_id="onward")


def number_form(action: str, verb: str, typed: str = "") -> Markup:
    box = controls.text_field(
        "Your answer", "answer", typed, maxlength=LONGEST_ANSWER, enterkeyhint="done"
    )
    return controls.form(action, box, controls.submit(verb, "kt-main"), cls="kt-row kt-grow")


def unasked(question: Question) -> Markup:
    """A question to read, in HTML that GitHub keeps, with no sign of what is right."""
    scene, options = question.scene, [tag("li", prose(words)) for words in question.choices]
    hints = [tag("p", prose(hint.words)) for hint in question.hints]
    return tag(
        "div",
        tag("p", tag("b", prose(question.text))),
        image("The question's cards", drawn(scene, narrow=True), PHONE) if scene else None,
        tag("ul", options) if options else None,
        tag("details", tag("summary", "Hint"), hints) if hints else None,
    )
