"""Deal one hand from memory, a question at a time."""

from typing import Any

from markupsafe import Markup

from kit import Game
from kit.course.drills import Score
from kit.course.drills.asking import bare_notes
from kit.course.exam import TOPICS, Ask, exam
from kit.engine.game import LARGEST_SEED, read_game
from kit.errors import whole_number
from widgets import draw
from widgets.markup import Child, prose, tag
from widgets.screens import controls, device
from widgets.screens.controls import choice, rule_box, sentence, small
from widgets.screens.exam import finish
from widgets.screens.quiz import parts
from widgets.screens.screen import Screen

MOST_HANDS = 10**9


class ExamScreen(Screen):
    title = "Deal {game} from memory"

    asks: tuple[Ask, ...]
    answers: tuple[str, ...]
    at: int
    """The question on show. It has been answered if `answers` reach that far."""
    finished = False
    result = Score()
    """The marks, by topic, of the last hand that was dealt to its end."""
    taken = 0
    """How many hands have been used, so that the next is a new one on any visit."""
    elsewhere = finish.Elsewhere()

    def __init__(self, game: Game, seed: int = 0, next_lesson: str = "") -> None:
        self.game = read_game(game, "A test")
        self.seed = whole_number("seed", seed, 0, LARGEST_SEED)
        self.next_lesson = finish.read_lesson(next_lesson)
        self.deal(0)

    def deal(self, hand: int) -> None:
        self.asks = exam(self.game, self.seed, hand)
        self.hand, self.answers, self.at = hand, (), 0

    @property
    def ask(self) -> Ask:
        return self.asks[self.at]

    @property
    def answer(self) -> str:
        return self.answers[self.at] if self.at < len(self.answers) else ""

    @property
    def marks(self) -> list[bool]:
        return [given == ask.right for given, ask in zip(self.answers, self.asks, strict=False)]

    # Actions

    def on_answer(self, option: str) -> None:
        if self.answer or self.finished:
            return
        self.answers += (parts.read_option(option, self.ask.options),)
        if len(self.answers) == len(self.asks):
            self.result, self.taken = Score(), max(self.taken, self.hand) + 1
            for ask, right in zip(self.asks, self.marks, strict=True):
                self.result = self.result.after(ask.topic, right)

    def on_next(self, _: str) -> None:
        if self.at + 1 == len(self.answers) == len(self.asks):
            self.finished = True
        elif self.answer:  # so that a double click skips no question
            self.at += 1

    def on_again(self, _: str) -> None:
        if self.finished:
            self.finished = False
            self.deal(max(self.hand + 1, self.taken))

    def set_game(self, game: Game) -> None:
        """A hand can't change its rules halfway, so one that has begun gives way to another."""
        if game.slug != self.game.slug:
            self.finished, self.result, self.taken = False, Score(), 0
            self.elsewhere = finish.Elsewhere()
        elif len(self.answers) == len(self.asks):
            self.finished = True
        self.game = game
        self.deal(self.hand + bool(self.answers))

    # The two memories

    def save(self) -> dict[str, Any]:
        return {
            "version": self.version,
            "seed": self.seed,
            "rules": self.game.changed_rules,
            "hand": self.hand,
            "answers": list(self.answers),
            "at": self.at,
            "finished": self.finished,
            "record": self.record(),
        }

    def restore(self, saved: dict[str, Any]) -> None:
        self.game = type(self.game)(**saved["rules"])
        self.seed = whole_number("seed", saved["seed"], 0, LARGEST_SEED)
        self.deal(whole_number("hand", saved["hand"], 0, 2 * MOST_HANDS))
        given = zip(saved["answers"], self.asks, strict=False)
        self.answers = tuple(parts.read_option(answer, ask.options) for answer, ask in given)
        count = len(self.answers)
        self.at = whole_number("at", saved["at"], max(count - 1, 0), min(count, len(self.asks) - 1))
        self.take_record(saved["record"])
        self.finished = bool(saved["finished"] and self.result.marks)

    def record(self) -> dict[str, Any]:
        return {"hands": self.taken, "score": dict(self.result.marks)}

    def take_record(self, record: object) -> None:
        """Unless it is unsound, or older than ours."""
        if not isinstance(record, dict):
            return
        taken, marks = record.get("hands"), Score.read(record.get("score")).marks
        result = Score(tuple(mark for mark in marks if mark[0] in TOPICS))
        if type(taken) is int and self.taken <= taken <= MOST_HANDS and result.marks:
            self.taken, self.result = taken, result

    def for_device(self) -> device.Kept:
        return {device.key(self.game, "test"): self.record()} if self.result.marks else {}

    def from_device(self, kept: device.Kept) -> None:
        self.take_record(kept.get(device.key(self.game, "test")))
        self.elsewhere = self.elsewhere.updated(self.game, kept)
        if self.result.marks and not (self.hand or self.answers):  # back for another visit
            self.finished = True

    # Rendering

    def body(self) -> Markup:
        if self.finished:
            return finish.page(self.game, self.result, self.elsewhere, self.next_lesson)
        track = parts.track(self.marks, len(self.asks))
        count = small(f"Question {self.at + 1} of {len(self.asks)}")
        if self.answer:
            lead, side = self.marked(), self.feedback()
        else:
            lead, side = sentence(self.ask.text), parts.options(self.ask.options)
        stage = controls.beside(self.table(self.narrow), parts.lead(track, lead), side, count)
        return tag("div", stage, cls="kt-quiz")

    def table(self, narrow: bool = False) -> Markup:
        """Totals and the names of hands would give answers away, until the hand is judged."""
        step = self.ask.after if self.answer else self.ask.before
        judged = self.answer and self.ask.topic in ("winner", "chips")
        notes = None if judged else bare_notes(self.game, step.table)
        return draw.table(step, narrow=narrow, notes=notes)

    def said(self) -> str:
        right, happens = self.ask.right, self.ask.happens
        if self.answer == right or happens.startswith(right) or self.ask.topic == "first":
            return happens
        return f"The answer: {right}."

    def marked(self) -> Markup:
        return parts.marked(self.answer == self.ask.right, self.said())

    def feedback(self) -> Child:
        ask, last = self.ask, self.at + 1 == len(self.asks)
        more = []
        if self.answer != ask.right:
            more = [f"You said: {self.answer}.", ask.faults.get(self.answer, "")]
            more += [ask.happens] * (ask.happens != self.said())
        onward = choice("See how you did" if last else "Carry on", "next", "", "kt-main")
        return parts.buttons(onward), small(prose(" ".join(filter(None, more)))), rule_box(ask.rule)

    def announcement(self) -> str:
        if self.finished:
            return finish.headline(self.result)
        if self.answer:
            return f"{parts.headline(self.answer == self.ask.right)} {self.said()}"
        return self.ask.text

    def picture(self) -> str:
        step = self.ask.before
        return draw.table(step, notes=bare_notes(self.game, step.table))

    def caption(self) -> str:
        return f"{self.ask.text} (Choose: {' / '.join(self.ask.options)}.)"
