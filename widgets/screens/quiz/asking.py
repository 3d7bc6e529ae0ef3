"""What drills and predictions share: a question beside its table, hints, and a score."""

from typing import Any

from markupsafe import Markup

from kit import Game, Step
from kit.cards import known
from kit.course import drills
from kit.course.drills import Question, Score
from kit.course.drills.rounds import PREDICTION
from kit.engine.game import LARGEST_SEED
from kit.errors import whole_number
from kit.words import capital, listed
from widgets import draw
from widgets.markup import Child, join, prose, tag
from widgets.screens import controls
from widgets.screens.controls import button, choice, number_in, row, rule_box, sentence, small
from widgets.screens.quiz import parts
from widgets.screens.quiz.hands import hands
from widgets.screens.screen import Screen
from widgets.screens.settings import house_rules_drawer, with_rule
from widgets.screens.verdicts import sentences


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
        self.question = self.question_for(number, kind)
        self.number, self.answer, self.hints, self.at = number, "", 0, 0

    def question_for(self, number: int, kind: str) -> Question:
        return drills.question(self.game, self.seed_of(number), kind)

    def seed_of(self, number: int) -> int:
        return (self.seed + 1_000_003 * number) % (LARGEST_SEED + 1)

    # What each kind of quiz says for itself

    def ask_another(self) -> None:
        self.ask(self.number + 1, self.question.kind)

    def next_words(self) -> str:
        raise NotImplementedError

    def track(self) -> Child:
        return None

    def scoreboard(self) -> Child:
        raise NotImplementedError

    # How the answer went

    @property
    def is_right(self) -> bool:
        return self.answer in self.question.right

    @property
    def is_prediction(self) -> bool:
        return self.question.kind == PREDICTION

    def explanation(self) -> tuple[Step, ...]:
        """A prediction's verdict. Otherwise the answer given, and the right one if it was wrong."""
        question = self.question
        if self.is_prediction and question.verdict:
            return question.verdict.steps
        answers = [self.answer] if self.is_right else [self.answer, question.right[0]]
        return tuple(question.shown[answer] for answer in answers)

    @property
    def is_told(self) -> bool:
        """False while a prediction's verdict is being read out."""
        return not (self.answer and self.is_prediction) or self.at == len(self.explanation()) - 1

    @property
    def score_so_far(self) -> Score:
        """Without a mark that would tell the ending."""
        return self.score if self.is_told else self.score.before_last(self.question.kind)

    # Actions

    def on_answer(self, option: str) -> None:
        if not self.answer:
            self.answer = parts.read_option(option, self.question.options)
            self.score = self.score.after(self.question.kind, self.is_right, bool(self.hints))

    def on_hint(self, _: str) -> None:
        if not self.answer:
            self.hints = min(self.hints + 1, len(self.question.hints))

    def on_show(self, number: str) -> None:
        if self.answer:
            self.at = min(number_in(number, "A sentence"), len(self.explanation()) - 1)

    def on_forward(self, _: str) -> None:
        self.on_show(str(self.at + 1))

    def on_back(self, _: str) -> None:
        self.on_show(str(max(self.at - 1, 0)))

    def on_next(self, _: str) -> None:
        if self.answer:  # so that a double click skips no question
            self.ask_another()

    def on_rule(self, setting: str) -> None:
        if self.game:
            self.set_game(with_rule(self.game, setting))

    def set_game(self, game: Game) -> None:
        if type(game) is not type(self.game):
            self.score = Score()
        self.game = game
        self.ask_another()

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
            self.on_show(str(self.at))

    # Rendering

    def body(self) -> Markup:
        lead = [self.track(), sentence(self.question.text, "kt-asked" * bool(self.answer))]
        side = self.choices()
        if self.answer:
            lead.append(self.marked())
            side = self.verdict() if self.is_prediction else self.reasons()
            side = side, rule_box(self.explanation()[self.at].rule)
        stage = tag("div", controls.beside(self.table(), parts.lead(lead), side), cls="kt-quiz")
        return join(stage, self.scoreboard(), self.house_rules())

    def choices(self) -> Child:
        question = self.question
        hints = [tag("p", prose(hint), cls="kt-aside") for hint in question.hints[: self.hints]]
        more = "Another hint" if self.hints else "Hint"
        ask_for_hint = button(more, "hint", cls="kt-quiet", disabled=self.hints == 2)
        return parts.options(question.options), row(ask_for_hint), hints

    def marked(self) -> Markup:
        """How it went, and the sentence that is on the table."""
        words = self.explanation()[self.at].text
        if not self.is_told:
            return parts.said(None, words)
        if self.at and not self.is_prediction:
            return parts.said(tag("b", prose(self.answers()[1]), cls="kt-right"), words)
        return parts.marked(self.is_right, words)

    def answers(self) -> tuple[str, str]:
        right = listed(map(capital, self.question.right), "or")
        return f"You said: {capital(self.answer)}.", f"The answer: {right}."

    def onward(self) -> Markup:
        return choice(self.next_words(), "next", "", "kt-main")

    def reasons(self) -> Child:
        """After a miss, either answer can be put on the table. The other is told below."""
        if self.is_right:
            return parts.buttons(self.onward())
        other = 1 - self.at
        flip = choice("Show the answer" if other else "Show mine", "show", other)
        words = f"{self.answers()[other]} {self.explanation()[other].text}"
        return parts.buttons(self.onward(), flip), tag("p", prose(words), cls="kt-reason")

    def verdict(self) -> Child:
        """A prediction's verdict, a sentence at a time."""
        steps, (yours, right) = self.explanation(), self.answers()
        back = button("Back", "back", disabled=not self.at)
        if self.is_told:
            buttons = parts.buttons(back, self.onward())
        else:
            skip = button("Skip to the end", "show", len(steps) - 1)
            buttons = parts.buttons(back, button("Next", "forward", cls="kt-main"), skip)
        return (
            buttons,
            small(yours, f" {right}" * (self.is_told and not self.is_right)),
            sentences(steps[: self.at + 1], self.at, "show"),
            controls.keys(ArrowRight="forward", ArrowLeft="back"),
        )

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

    def house_rules(self) -> Child:
        return house_rules_drawer(self.game) if self.game and self.game.house_rules() else None

    def announcement(self) -> str:
        if not self.answer:
            return self.question.hints[self.hints - 1] if self.hints else self.question.text
        steps, headline = self.explanation(), parts.headline(self.is_right)
        if self.is_prediction:
            return f"{steps[self.at].text} {headline * self.is_told}".strip()
        right = [f"{self.answers()[1]} {step.text}" for step in steps[1:]]
        return " ".join([headline, steps[0].text, *right])

    def picture(self) -> str:
        step, notes = self.question.step, self.question.notes
        return draw.table(step, notes=notes) if self.game else hands(step, named=False)

    def caption(self) -> str:
        return f"{self.question.text} (Choose {listed(self.question.options, 'or')}.)"
