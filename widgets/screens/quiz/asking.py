"""What drills and predictions share: a question beside its table, hints, and a score."""

from typing import Any

from markupsafe import Markup

from kit import Game, Step
from kit.cards import known
from kit.course import drills
from kit.course.drills import Question, Score
from kit.engine.game import LARGEST_SEED
from kit.errors import ChoiceError, quoted, whole_number
from kit.words import capital, listed
from widgets import draw
from widgets.markup import Child, join, prose, tag
from widgets.screens import controls
from widgets.screens.controls import button, choice, number_in, row, rule_box, sentence
from widgets.screens.quiz.hands import hands
from widgets.screens.screen import Screen
from widgets.screens.settings import house_rules_drawer, with_rule


class Quiz(Screen):
    """One question at a time. Nothing of its answer is rendered until the learner has chosen."""

    question: Question
    number = 0
    score = Score()
    answer = ""
    hints = 0
    at = 0
    """Which of the `explanation` is on the table."""

    def __init__(self, game: Game | None, seed: int, kind: str) -> None:
        self.game, self.seed = game, whole_number("seed", seed, 0, LARGEST_SEED)
        self.ask(0, kind)

    def ask(self, number: int, kind: str) -> None:
        self.question = drills.question(self.game, self.seed_of(number), kind)
        self.number, self.answer, self.hints, self.at = number, "", 0, 0

    def seed_of(self, number: int) -> int:
        return (self.seed + 1_000_003 * number) % (LARGEST_SEED + 1)

    # What each kind of quiz says for itself

    def next_kind(self) -> str:
        return self.question.kind

    def explanation(self) -> tuple[Step, ...]:
        raise NotImplementedError

    def feedback(self) -> Child:
        raise NotImplementedError

    def scoreboard(self) -> Child:
        raise NotImplementedError

    # Actions

    @property
    def is_right(self) -> bool:
        return self.answer in self.question.right

    def on_answer(self, option: str) -> None:
        if self.answer:
            return
        if option not in self.question.options:
            allowed = listed(map(quoted, self.question.options), "or")
            raise ChoiceError(f"{quoted(option)} is not an answer here. Choose {allowed}.")
        self.answer = option
        self.score = self.score.after(self.question.kind, self.is_right, bool(self.hints))

    def on_hint(self, _: str) -> None:
        if not self.answer:
            self.hints = min(self.hints + 1, len(self.question.hints))

    def on_show(self, number: str) -> None:
        if self.answer:
            self.at = min(number_in(number, "A sentence"), len(self.explanation()) - 1)

    def on_next(self, _: str) -> None:
        if self.answer:  # so that a double click skips no question
            self.ask(self.number + 1, self.next_kind())

    def on_rule(self, setting: str) -> None:
        if self.game:
            self.set_game(with_rule(self.game, setting))

    def set_game(self, game: Game) -> None:
        if type(game) is not type(self.game):
            self.score = Score()
        self.game = game
        self.ask(self.number + 1, self.next_kind())

    def save(self) -> dict[str, Any]:
        return {
            "seed": self.seed,
            "rules": self.game.changed_rules if self.game else {},
            "question": [self.number, self.question.kind],
            "state": [self.answer, self.hints, self.at],
            "score": dict(self.score.marks),
        }

    def restore(self, saved: dict[str, Any]) -> None:
        self.game = self.game and type(self.game)(**saved["rules"])
        self.seed, self.score = saved["seed"], Score(tuple(saved["score"].items()))
        self.ask(*saved["question"])
        if saved["state"][0] in ("", *self.question.options):
            self.answer, self.hints, self.at = saved["state"]

    # Rendering

    def body(self) -> Markup:
        side = self.feedback() if self.answer else self.choices()
        stage = controls.beside(self.table(), sentence(self.question.text), side)
        rule = rule_box(self.explanation()[self.at].rule) if self.answer else None
        return join(stage, tag("div", rule), self.scoreboard(), self.house_rules())

    def choices(self) -> Child:
        question = self.question
        options = [choice(prose(capital(option)), "answer", option) for option in question.options]
        hints = [tag("p", prose(hint), cls="kt-aside") for hint in question.hints[: self.hints]]
        more = "Another hint" if self.hints else "Hint"
        ask_for_hint = button(more, "hint", cls="kt-quiet", disabled=self.hints == 2)
        return tag("div", options, cls="kt-answers"), row(ask_for_hint), hints

    def table(self) -> Markup:
        question = self.question
        step = question.clue if self.hints == 2 else question.step
        step = self.explanation()[self.at] if self.answer else step
        if self.game is None:
            return hands(step, named=bool(self.answer))
        if self.answer:
            return draw.table(step, narrow=self.narrow)
        return draw.table(step, narrow=self.narrow, notes=question.notes, targets=self.targets())

    def targets(self) -> draw.Targets:
        """Whatever on the table has an option named after it."""
        step, options = self.question.step, self.question.options
        table = step.table
        return draw.Targets(
            {card: card.label for card in known(table.slots) if card.label in options},
            {line: line for line in step.game.layout.lines if line in options},
            {seat: table.name(seat) for seat in table.order if table.name(seat) in options},
            "answer",
        )

    def headline(self) -> str:
        return "Right!" if self.is_right else "Not quite."

    def marked(self, more: str = "") -> Markup:
        sign, cls = ("✓", "kt-right") if self.is_right else ("✗", "kt-wrong")
        return sentence(f"{sign} {self.headline()} {more}".strip(), cls)

    def house_rules(self) -> Child:
        return house_rules_drawer(self.game) if self.game and self.game.house_rules() else None

    def announcement(self) -> str:
        return self.question.hints[self.hints - 1] if self.hints else self.question.text

    def picture(self) -> str:
        step, notes = self.question.step, self.question.notes
        return draw.table(step, notes=notes) if self.game else hands(step, named=False)

    def caption(self) -> str:
        return f"{self.question.text} (Choose {listed(self.question.options, 'or')}.)"
