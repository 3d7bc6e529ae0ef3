"""Questions beside their table: endless drills, and predicting how a hand comes out."""

from typing import Any

from markupsafe import Markup

from kit import Game, Step, drills
from kit.cards import known
from kit.drills import Question, Score
from kit.errors import ChoiceError, quoted, whole_number
from kit.game import LARGEST_SEED
from kit.words import listed
from widgets import draw
from widgets.markup import Child, join, prose, tag
from widgets.screens import controls
from widgets.screens.controls import button, choice, number_in, row, rule_box, sentence, small
from widgets.screens.screen import Screen
from widgets.screens.settings import changed_rules_in_words, house_rule_fields, with_rule
from widgets.screens.tabletop import checked_game
from widgets.screens.verdicts import sentences

SIGNS = {"shaky": "✗", "getting there": "◐", "solid": "✓", "new": "○"}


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

    def progress(self) -> Child:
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
            self.game = with_rule(self.game, setting)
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
        stage = controls.stage(self.table(), sentence(self.question.text), side)
        return join(stage, self.progress(), self.house_rules())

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
            return self.hands(step)
        if self.answer:
            return draw.table(step, narrow=self.narrow)
        return draw.table(step, narrow=self.narrow, notes=question.notes, targets=self.targets())

    def hands(self, step: Step) -> Markup:
        """With no game there is no table to draw, so the cards can be large."""
        table, rows = step.table, []
        for seat in table.live:
            cards, caption = draw.card_row(table.cards(seat)), ""
            if self.answer:
                made = step.game.claim(table, seat).hand
                assert made
                cards, caption = draw.card_row(made.cards, made), made.description
                if dict(step.spotlight.became) != made.became:  # a wrong answer's wilds
                    cards, caption = draw.card_row(table.cards(seat)), ""
            lit = " kt-lit-hand" if self.answer and seat in step.spotlight.seats else ""
            words = tag("p", tag("b", table.name(seat)), tag("span", caption))
            rows.append(tag("div", words, cards, cls=f"kt-hand{lit}"))
        return tag("div", rows, cls="kt-hands")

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
        right = listed(self.question.right, "or")
        return "Right!" if self.is_right else f"Not quite. The answer is: {right}."

    def marked(self) -> Markup:
        sign, cls = ("✓", "kt-right") if self.is_right else ("✗", "kt-wrong")
        return sentence(f"{sign} {self.headline()}", cls)

    def house_rules(self) -> Child:
        if not (self.game and self.game.house_rules()):
            return None
        changed = changed_rules_in_words(self.game)
        fields = row(house_rule_fields(self.game, "rule"), cls="kt-fields")
        return controls.drawer("House rules" + f" ({'; '.join(changed)})" * bool(changed), fields)

    def announcement(self) -> str:
        return self.question.hints[self.hints - 1] if self.hints else self.question.text

    def picture(self) -> str:
        return draw.table(self.question.step, notes=self.question.notes)


class Drills(Quiz):
    """Endless questions on a game's rules, or with no game on poker hands themselves."""

    def __init__(self, game: Game | None = None, seed: int = 0) -> None:
        game = None if game is None else checked_game(game)
        self.label = f"Drills: {game.title if game else 'poker hands'}"
        super().__init__(game, seed, next(iter(drills.kinds(game))))

    def next_kind(self) -> str:
        kinds, seed = drills.kinds(self.game), self.seed_of(self.number + 1)
        return self.score.next_kind(kinds, seed, self.question.kind)

    def explanation(self) -> tuple[Step, ...]:
        """The learner's own answer, and then the right one if that was wrong."""
        shown, right = self.question.shown, self.question.right[0]
        return (shown[self.answer],) if self.is_right else (shown[self.answer], shown[right])

    def feedback(self) -> Child:
        steps = self.explanation()
        said: Child = tag("p", prose(steps[0].text))
        if not self.is_right:
            titles = f"You said: {self.answer}", "The right answer"
            said = [
                button(
                    [tag("b", prose(title)), tag("span", prose(step.text))], "show", number,
                    "kt-reason", aria_current="true" if number == self.at else None,
                )
                for number, (title, step) in enumerate(zip(titles, steps, strict=True))
            ]  # fmt: skip
            said = [said, small("Pick either one to see it on the table.")]
        onward = row(button("Next question", "next", cls="kt-main"), cls="kt-wide")
        return self.marked(), said, onward, rule_box(self.question.rule)

    def progress(self) -> Child:
        right, asked = self.score.tally()
        topics = []
        for kind, topic in drills.kinds(self.game).items():
            standing = self.score.standing(kind)
            sign = tag("span", SIGNS[standing], aria_hidden="true")
            words = f" {topic}" if standing == "new" else f" {topic}: {standing}"
            topics.append(tag("li", sign, words, data_standing=standing))
        count = f"{right} of {asked} right." if asked else "Answer a few, and see what is shaky."
        shaky = any(self.score.standing(kind) == "shaky" for kind in drills.kinds(self.game))
        lead = small(count, " Shaky rules will come up more often." * shaky)
        return tag("div", lead, tag("ul", topics, aria_label="Your score"), cls="kt-score")

    def announcement(self) -> str:
        if not self.answer:
            return super().announcement()
        return " ".join([self.headline(), *(step.text for step in self.explanation())])


class Predict(Quiz):
    """A real hand, stopped just before the verdict: say who takes it, and then see."""

    def __init__(self, game: Game, seed: int = 0) -> None:
        game = checked_game(game)
        self.label = f"Predict a hand of {game.title}"
        super().__init__(game, seed, "winner")

    def explanation(self) -> tuple[Step, ...]:
        assert self.question.verdict
        return drills.read_out(self.question.verdict)

    @property
    def is_told(self) -> bool:
        return self.at == len(self.explanation()) - 1

    def on_forward(self, _: str) -> None:
        self.on_show(str(self.at + 1))

    def on_back(self, _: str) -> None:
        self.on_show(str(max(self.at - 1, 0)))

    def feedback(self) -> Child:
        steps = self.explanation()
        said = sentence(f"You said: {self.answer}. Let's see.", "kt-guess")
        buttons = row(
            button("Back", "back", disabled=not self.at),
            button("Next", "forward", cls="" if self.is_told else "kt-main", disabled=self.is_told),
            button("Another hand", "next", cls="kt-main" if self.is_told else ""),
            cls="kt-wide",
        )
        return (
            self.marked() if self.is_told else said,
            buttons,
            sentences(steps[: self.at + 1], self.at, "show"),
            rule_box(steps[self.at].rule),
            controls.keys(ArrowRight="forward", ArrowLeft="back"),
        )

    def progress(self) -> Child:
        right, asked = self.score.tally()
        if self.answer and not self.is_told:  # the score would tell the ending
            right, asked = right - self.is_right, asked - 1
        return small(f"You have called {right} of {asked}." if asked else "")

    def announcement(self) -> str:
        if not self.answer:
            return super().announcement()
        return f"{self.explanation()[self.at].text} {self.headline() * self.is_told}".strip()


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]
