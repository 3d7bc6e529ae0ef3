"""Handing in: the learner sees what this device has, gives a name, and gets a code to send."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from os import urandom
from time import time
from typing import Self

from markupsafe import Markup

from kit import Game, KitError
from kit.engine.errors import ChoiceError
from kit.engine.reading import as_seen
from kit.engine.words import capital, counted
from kit.games import find_game
from kit.teaching import first_tries
from kit.teaching.first_tries import LONGEST_LABEL, FirstTries, Tally, as_label
from kit.teaching.hand_ins import HandIn, Skill
from widgets.markup import Child, join, tag
from widgets.screens import controls
from widgets.screens.codec import Unsaved
from widgets.screens.controls import MARKS_LESSON, button, choice, drawer, row, sentence, small
from widgets.screens.game_links import our_games
from widgets.screens.marked import FIRST_TRIES, filed_by_game, first_tries_in
from widgets.screens.screen import Action, Kept, Screen, device_key

HANDED_IN = "handed-in"
"""The device's record of who last handed in. whose.js reads it too."""
_STAGE = re.compile(r"([^/]+)/(learn|practise|test|problems|solved-\d+)")
ABOUT = (
    "Only your first try at each question counts. After a hint, it doesn’t count as right. "
    "This is your own report, and no proof for a grade."
)


@dataclass(frozen=True)
class HandInScreen(Screen):
    """Nothing of it is saved with the tab, so whoever comes next has to give their own name."""

    title = "Hand in"

    has_looked: Unsaved[bool] = False
    results: Unsaved[Mapping[Skill, Tally]] = field(default_factory=dict)
    times: Unsaved[Mapping[str, list[float]]] = field(default_factory=dict)
    """By lesson, when its stages were begun and last added to, in milliseconds."""
    has_newer_work: Unsaved[bool] = False
    left_out: Unsaved[frozenset[str]] = frozenset()
    name: Unsaved[str] = ""
    owner: Unsaved[str] = ""
    """Who last handed in from this device."""
    device: Unsaved[str] = ""
    made_at: Unsaved[float] = 0
    is_clearing: Unsaved[bool] = False
    cleared_at: Unsaved[float] = 0

    def from_device(self, kept: Kept) -> Self:
        tallies, times = defaultdict(list), defaultdict[str, list[float]](list)
        has_newer_work = False
        for tries, record in _work_in(kept):
            for skill, tally in tries.tallies().items():
                tallies[tries.title, skill].append(tally)
            match record:
                case {"version": int(version)} if version > first_tries.VERSION:
                    has_newer_work = True
                case {"since": int(since), "when": int(when)} if 0 < since <= when < 1e14:
                    times[tries.title] += [float(since), float(when)]
        results = {skill: Tally.sum(tallies[skill]) for skill in tallies}
        screen = replace(self, results=results, times=times, has_newer_work=has_newer_work)
        match kept.get(HANDED_IN):
            case {"version": 1, "name": str(owner), "device": str(device)}:
                return replace(screen, owner=as_label(owner), device=as_label(device))
        return replace(screen, name="", owner="", device="")

    def looks_for(self) -> list[str]:
        return [FIRST_TRIES, f"{_STAGE.pattern}="]

    def first_moves(self) -> list[Action]:
        return [] if self.has_looked else [("work", "")]

    def for_device(self) -> Kept:
        if self.is_ready:
            record = {"version": 1, "name": self.owner, "device": self.device, "when": self.made_at}
            return {HANDED_IN: record}
        return {"reset": self.cleared_at} if self.cleared_at else {}

    @property
    def hand_in(self) -> HandIn:
        chosen = {skill: t for skill, t in self.results.items() if skill[0] not in self.left_out}
        return HandIn(self.name, self.device, chosen)

    @property
    def is_ready(self) -> bool:
        return bool(self.name and self.name == self.owner and self.hand_in.results)

    @property
    def lessons(self) -> dict[str, dict[str, Tally]]:
        lessons: dict[str, dict[str, Tally]] = {}
        for (lesson, skill), tally in sorted(self.results.items()):
            lessons.setdefault(lesson, {})[skill] = tally
        return lessons

    # Actions

    def on_work(self, _: str) -> Self:
        """A static site's first page is made ahead, and must not say that there is no work."""
        return replace(self, has_looked=True)

    def on_lesson(self, setting: str) -> Self:
        lesson, _, state = setting.rpartition("=")
        left_out = self.left_out - {lesson} if state == "on" else self.left_out | {lesson}
        return replace(self, left_out=left_out)

    def on_name(self, fields: Mapping[str, str]) -> Self:
        name = as_label(fields["name"], LONGEST_LABEL + 1)
        if not as_seen(name):
            raise ChoiceError("Type your name first, as your teacher knows it.")
        if len(name) > LONGEST_LABEL:
            raise ChoiceError(f"That name is too long: {LONGEST_LABEL} letters is the most.")
        if not self.hand_in.results:
            raise ChoiceError("Tick at least one lesson.")
        screen = replace(self, name=name, made_at=time(), cleared_at=0)
        return screen.on_mine("") if as_seen(self.owner) in ("", as_seen(name)) else screen

    def on_mine(self, _: str) -> Self:
        return replace(self, owner=self.name or self.owner, device=self.device or urandom(4).hex())

    def on_back(self, _: str) -> Self:
        return replace(self, is_clearing=False) if self.is_clearing else replace(self, name="")

    def on_ask_to_clear(self, _: str) -> Self:
        return replace(self, is_clearing=True)

    def on_clear(self, _: str) -> Self:
        if not self.is_clearing:
            return self
        return type(self)(has_looked=True, cleared_at=time(), narrow=self.narrow)

    # The page

    def body(self) -> Markup:
        if not self.has_looked:
            return join(small("Looking for your work…"), controls.tick("work", 0))
        if self.is_clearing:
            step, parts = "clear", self.warning()
        elif not self.results:
            step, parts = "none", (self.newer_work(), small("Answer some questions in a lesson."))
        elif self.is_ready:
            step, parts = "send", self.ways_to_send()
        elif self.name:
            step, parts = "whose", self.whose_work()
        else:
            step, parts = "name", self.work_and_name()
        return controls.stack(sentence(self.announcement()), parts, data_id=step)

    def announcement(self) -> str:
        if self.is_clearing:
            return "Clear this device for the next person?"
        if not self.results:
            if self.cleared_at:
                return "This device is clear for the next person."
            return "There is nothing to hand in yet." if self.has_looked else ""
        if self.is_ready:
            return f"Now send one of these to your teacher, {self.name}."
        if self.name:
            return f"{self.owner} has already handed in work from this device."
        return "Is this your work?"

    def work_and_name(self) -> Child:
        lessons = [
            tag(
                "div",
                controls.switch(lesson, "lesson", lesson not in self.left_out, lesson),
                small(Tally.sum(skills.values()).words + ". ", self.when(lesson)),
                drawer("By skill", _by_skill(lesson, skills)),
                cls="kt-work",
            )
            for lesson, skills in self.lessons.items()
        ]
        name = controls.text_field("Your name", "name", maxlength=LONGEST_LABEL)
        go_on = controls.submit("Get my code", "kt-main kt-choice")
        return (
            self.owner and controls.aside(f"{self.owner} last handed in here."),
            self.newer_work(),
            lessons,
            controls.form("name", name, go_on, cls="kt-row kt-grow"),
            small(ABOUT),
            row(button("Not my work: clear this device", "ask_to_clear", cls="kt-quiet")),
        )

    def when(self, lesson: str) -> str:
        if not (times := self.times.get(lesson)):
            return ""
        first, last = _ago(min(times)), _ago(max(times))
        return f"Answered {last}." if first == last else f"Begun {first}, last answered {last}."

    def newer_work(self) -> Child:
        words = "Some work here was kept by a newer Kitchen Table. Upgrade to hand that in."
        return self.has_newer_work and controls.aside(words)

    def whose_work(self) -> Child:
        return (
            tag("p", f"If you are not {self.owner}, their first tries are mixed with yours."),
            choice("Clear this device and start again", "ask_to_clear", "", "kt-main"),
            choice(f"It is all mine. Hand in as {self.name}", "mine", ""),
            button("Back", "back"),
        )

    def ways_to_send(self) -> Child:
        code = self.hand_in.code
        file_name = "-".join([*re.findall(r"\w+", self.name), "hand-in.txt"])
        text = f"Kitchen Table hand-in from {self.name}\n\n{code}\n".encode()
        return (
            controls.copyable("Code", code),
            controls.copyable("Link", "", data_link=f"{MARKS_LESSON}#marks={code}"),
            row(controls.download("Save as a file", file_name, text, "text/plain"), cls="kt-wide"),
            small("Nothing has been sent. Paste the code or the link into a message or a form."),
            tag("p", "Will somebody else use this device?"),
            row(button("Clear it for them", "ask_to_clear"), button("Back", "back"), cls="kt-wide"),
        )

    def warning(self) -> Child:
        words = "All its answers, levels and scores will go. If they are yours, send them first."
        buttons = button("Keep them", "back", cls="kt-main"), choice("Clear it", "clear", "")
        return tag("p", words), row(buttons, cls="kt-wide")

    def caption(self) -> str:
        return f"Your work on this device, and a code to send to your teacher. {ABOUT}"


def _by_skill(lesson: str, skills: Mapping[str, Tally]) -> Markup:
    rows = ((skill, tally.words) for skill, tally in skills.items())
    return controls.figures(lesson, ("Skill", "First tries"), rows)


def _ago(milliseconds: float) -> str:
    minutes = (time() - milliseconds / 1000) / 60
    for unit, length in ("day", 24 * 60), ("hour", 60), ("minute", 1):
        if minutes >= 2 * length:
            return f"{counted(int(minutes / length), unit)} ago"
    return "just now"


def _work_in(kept: Kept) -> Iterator[tuple[FirstTries, object]]:
    """Each stage's first tries, and their record. A stage that only 2.0 has kept has none."""
    earlier = {}
    for key, record in kept.items():
        if key.startswith(FIRST_TRIES):
            yield FirstTries.read(record), record
        elif stage := _STAGE.fullmatch(key):
            earlier[device_key(stage[1], re.sub("solved.*", "problems", stage[2]))] = stage[1]
    for key, slug in earlier.items():
        if FIRST_TRIES + key not in kept:
            with suppress(KitError):  # a chapter that there is no more
                game, title = _lesson_named(slug, kept)
                yield first_tries_in(kept, key, game)._replace(title=as_label(title)), None


def _lesson_named(slug: str, kept: Kept) -> tuple[Game | None, str]:
    if slug.startswith("chapter-"):
        from kit.teaching.chapters import CHAPTERS  # which is slow to import

        return None, CHAPTERS[slug.removeprefix("chapter-")].title
    if f"{slug}/" == device_key(None, ""):
        return None, filed_by_game(None, "")[1]
    with suppress(KitError):
        game = find_game(slug, our_games(kept))()
        return game, game.title
    return None, capital(slug.replace("-", " "))  # it was a class in somebody's notebook
