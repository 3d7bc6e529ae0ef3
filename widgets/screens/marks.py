"""The teacher's page: paste or open hand-ins, and see who needs help with what."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Self

from markupsafe import Markup

from kit.engine.errors import ChoiceError
from kit.engine.words import counted
from kit.teaching.first_tries import Tally, fingerprint
from kit.teaching.hand_ins import HandIn, check_count, read_hand_ins
from kit.teaching.marks import HELP_RULE, NO_PROOF, Marks, Student, skill_words
from widgets.markup import Child, join, tag
from widgets.screens import controls
from widgets.screens.codec import Unsaved
from widgets.screens.controls import button, drawer, row, sentence, small, stack
from widgets.screens.screen import Kept, Screen

LINKED = "marks/"
"""Each link opens in a tab of its own, so the device collects those hand-ins, under these keys."""
MOST_LINKED = 500
MOST_STUDENTS, MOST_SKILLS, WEAKEST, MOST_LINES = 150, 40, 5, 100
KEY = "Right at the first try, out of those asked. ✗ is under half, ✓ is all, and – is not tried."


@dataclass(frozen=True)
class MarksScreen(Screen):
    title = "Marks"
    link_name = "marks"

    codes: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()
    join_names: bool = False
    lesson: str = ""
    """The one on show, or '' for all."""
    readings: int = 0
    news: Unsaved[str] = ""
    is_forgetting: Unsaved[bool] = False
    linked: Unsaved[Mapping[str, str | None]] = field(default_factory=dict)
    hand_ins: Unsaved[tuple[HandIn, ...]] = ()
    marks: Unsaved[Marks] = field(default_factory=lambda: Marks([]))

    def resumed(self) -> Self:
        found = read_hand_ins([("", "\n".join(self.codes))])
        return replace(self, hand_ins=tuple(found.hand_ins)).marked()

    def marked(self) -> Self:
        shown = self.hand_ins
        if self.lesson:
            shown = tuple(one._replace(results=one.of(self.lesson)) for one in shown)
        return replace(self, marks=Marks(shown, self.join_names))

    def adding(self, hand_ins: Iterable[HandIn]) -> Self:
        together = dict(zip(self.codes, self.hand_ins, strict=True))
        together |= {hand_in.code: hand_in for hand_in in hand_ins}
        check_count(len(together), sum(len(one.results) for one in together.values()))
        screen = replace(self, codes=tuple(together), hand_ins=tuple(together.values()))
        return replace(screen, lesson="").marked()  # or a new student might show no work

    def reading(self, sources: Iterable[tuple[str, str]]) -> Self:
        hand_ins, faults = read_hand_ins(sources)
        if not (hand_ins or faults[1:]):  # so that what was pasted stays, to be put right
            raise ChoiceError(faults[0] if faults else "Choose a file first.")
        screen = self.adding(hand_ins)
        return replace(
            screen,
            faults=tuple(dict.fromkeys([*faults, *self.faults])),
            readings=self.readings + 1,
            news=f"Read {counted(len(screen.codes) - len(self.codes), 'new hand-in')}.",
        )

    def for_device(self) -> Kept:
        return {f"{LINKED}version": 1 if any(self.linked.values()) else None, **self.linked}

    def from_device(self, kept: Kept) -> Self:
        keys = [key for key in kept if key.startswith(LINKED) and isinstance(kept[key], str)]
        linked = {key: kept[key] for key in keys} if kept.get(f"{LINKED}version") == 1 else {}
        if linked == self.linked:
            return self
        return replace(self, linked=linked).adding(read_hand_ins(linked.items()).hand_ins)

    # Actions

    def on_paste(self, fields: Mapping[str, str]) -> Self:
        if not fields["text"].strip():
            raise ChoiceError("Paste some hand-ins first, or open their files.")
        return self.reading([("What you pasted", fields["text"])])

    def on_files(self, files: Sequence[Sequence[str]]) -> Self:
        return self.reading((name, text) for name, text in files)

    def on_open(self, text: str) -> Self:
        screen = self.reading([("That link", text)])
        codes = (hand_in.code for hand_in in read_hand_ins([("", text)]).hand_ins)
        linked = {**self.linked, **{LINKED + fingerprint(code): code for code in codes}}
        if len(linked) > MOST_LINKED:
            return replace(screen, news="This device keeps no more links, so only this tab has it.")
        return replace(screen, linked=linked)

    def on_join(self, state: str) -> Self:
        return replace(self, join_names=state == "on").marked()

    def on_lesson(self, lesson: str) -> Self:
        return replace(self, lesson=lesson).marked()

    def on_ask_to_forget(self, state: str) -> Self:
        return replace(self, is_forgetting=state == "on")

    def on_forget(self, _: str) -> Self:
        linked = dict.fromkeys(self.linked)
        return type(self)(readings=self.readings + 1, linked=linked, narrow=self.narrow)

    # The page

    def body(self) -> Markup:
        promise = small(f"{NO_PROOF} Nothing is sent anywhere.")
        if not self.codes:
            return join(self.ways_in(), self.unread(), promise)
        marks = self.marks
        need = [self.needs(student) for student in marks.in_need]
        weakest = [
            [tag("b", skill_words(skill)), small(marks.about(skill))]
            for skill, tally in islice(marks.skills.items(), WEAKEST)
            if tally.right < tally.asked
        ]
        return join(
            tag("div", sentence(marks.summary), small(self.news), data_news=self.readings),
            promise,
            self.unread(),
            self.lesson_menu(),
            need and _section("Who needs help", small(f"They have {HELP_RULE}."), _list(need)),
            weakest and _section("The class’s weakest skills", _list(weakest)),
            _section("Everyone", self.grid(), small(KEY)),
            self.notes(),
            self.ways_out(),
            _section("Add more", self.ways_in()),
        )

    def ways_in(self) -> Markup:
        box = tag("textarea", name="text", rows=4, spellcheck="false", autocomplete="off")
        label = "Paste codes, links, whole emails, or a column from a form"
        return stack(
            controls.form(
                "paste",
                controls.labelled(label, box),
                row(controls.submit("Read them", "kt-main kt-choice"), cls="kt-wide"),
                cls="kt-stack",
            ),
            controls.file_button("Or open files", "files"),
            data_id=self.readings,  # a new one is empty
        )

    def unread(self) -> Child:
        title = f"{len(self.faults):,} could not be read"
        return bool(self.faults) and _section(title, _list(self.faults), cls="kt-aside")

    def lesson_menu(self) -> Child:
        lessons = sorted({lesson for one in self.hand_ins for lesson, _ in one.results})
        options = {"": "All lessons"} | {lesson: lesson for lesson in lessons[:MOST_LINES]}
        return bool(lessons[1:]) and controls.select("Show", "lesson", options, self.lesson)

    def needs(self, student: Student) -> Child:
        name = tag("b", tag("bdi", student.name))
        return name, f": {student.total.words}", small(student.weakest)

    def grid(self) -> Markup:
        marks = self.marks
        skills, students = [*marks.skills][:MOST_SKILLS], marks.students[:MOST_STUDENTS]
        everyone = Student("Whole class", marks.skills, Tally.sum(marks.skills.values()), ())
        cells = (
            [tag("bdi", name), _cell(total), *(_cell(results.get(skill)) for skill in skills)]
            for name, results, total, _ in (everyone, *students)
        )
        caption = "Students against skills, with the weakest first."
        if (len(skills), len(students)) != (len(marks.skills), len(marks.students)):
            caption += f" Here are {len(students)} and {len(skills)}. The CSV file has them all."
        headings = [join(tag("small", lesson), " ", skill) for lesson, skill in skills]
        table = controls.figures(caption, ["Student", "In all", *headings], cells)
        return tag("div", table, cls="kt-marks")

    def notes(self) -> Child:
        joining = controls.switch("One name is one student, on any device", "join", self.join_names)
        notes = self.marks.notes
        return notes and drawer(f"Check {counted(len(notes), 'name')}", _list(notes), joining)

    def ways_out(self) -> Markup:
        if self.is_forgetting:
            keep = button("Keep them", "ask_to_forget", "off", "kt-main")
            return row(keep, controls.choice("Yes, forget them", "forget", ""), cls="kt-wide")
        table = self.marks.rows().to_csv().encode("utf-8-sig")
        forget = button("Forget these", "ask_to_forget", "on")
        return row(controls.download("Save marks.csv", "marks.csv", table), forget, cls="kt-wide")

    def announcement(self) -> str:
        return f"{self.news} {self.marks.summary}" if self.codes else ""

    def caption(self) -> str:
        return f"Paste or open your students’ hand-ins, to see who needs help. {NO_PROOF}"


def _section(title: str, *children: Child, cls: str = "") -> Markup:
    return tag("section", tag("h2", title), children, cls=f"kt-marks-part {cls}".strip())


def _list(lines: Sequence[Child]) -> Markup:
    more = len(lines) - MOST_LINES
    items = [*lines[:MOST_LINES], *([f"And {more:,} more."] if more > 0 else [])]
    return tag("ul", [tag("li", item) for item in items])


def _cell(tally: Tally | None) -> Child:
    if not tally:
        return "–"
    if tally.is_weak:
        return tag("b", f"✗ {tally.short}", cls="kt-wrong")
    return f"✓ {tally.short}" if 0 < tally.right == tally.asked else tally.short
