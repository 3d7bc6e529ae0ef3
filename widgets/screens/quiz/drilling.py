"""Drills in short rounds, with a score that shows which rules are still shaky."""

from typing import Any

from markupsafe import Markup

from kit import Game
from kit.course import drills
from kit.course.drills.rounds import LONGEST, Round
from kit.engine.game import read_game
from kit.errors import RuleError
from widgets.markup import Child, join, tag
from widgets.screens import controls, device
from widgets.screens.controls import choice, row, sentence, small
from widgets.screens.quiz import parts
from widgets.screens.quiz.asking import Quiz

SIGNS = {"shaky": "✗", "getting there": "◐", "solid": "✓", "new": "○"}


class DrillsScreen(Quiz):
    title = "Drills: {game}"
    version = 2

    round = Round()
    resting = False
    """Whether the round's summary is on show, in front of the next round's first question."""

    def __init__(self, game: Game | None = None, seed: int = 0) -> None:
        game = None if game is None else read_game(game, "A drill")
        super().__init__(game, seed, next(iter(drills.kinds(game))))

    @property
    def kinds(self) -> dict[str, str]:
        return drills.kinds(self.game)

    @property
    def is_over(self) -> bool:
        return len(self.round.answers) >= self.round.length(self.score.missed(self.kinds))

    def ask_another(self) -> None:
        # Counting earlier visits' answers keeps their deals from coming round again.
        number, kinds = max(self.number + 1, self.score.tally()[1]), list(self.kinds)
        round = Round() if self.resting else self.round
        kind = round.next_kind(self.score, kinds, self.seed_of(number), self.question.kind)
        try:
            self.ask(number, kind)
        except RuleError:  # somebody's own game may never come to a side pot
            self.ask(number, kinds[0])

    # Actions

    def on_answer(self, option: str) -> None:
        if not self.answer:
            self.on_again("")
            super().on_answer(option)
            self.round = self.round.after(self.question.kind, self.is_right)

    def on_next(self, _: str) -> None:
        if self.answer:
            self.resting = self.is_over
            self.ask_another()

    def on_again(self, _: str) -> None:
        if self.resting:
            self.round, self.resting = Round(), False

    def set_game(self, game: Game) -> None:
        if type(game) is not type(self.game):
            self.round, self.resting = Round(), False
        elif self.answer:
            self.resting = self.is_over
        super().set_game(game)

    # The two memories

    def save(self) -> dict[str, Any]:
        return super().save() | self.additions(round=self.round.answers, resting=self.resting)

    def restore(self, saved: dict[str, Any]) -> None:
        super().restore(saved)
        answers = saved.get("round", ())[:LONGEST]
        self.round = Round(tuple((str(kind), bool(right)) for kind, right in answers))
        self.resting = bool(answers and saved.get("resting"))

    def for_device(self) -> device.Kept:
        marks = dict(self.score.marks)
        return {device.key(self.game, "practise"): {"score": marks}} if marks else {}

    def from_device(self, kept: device.Kept) -> None:
        self.score = self.score.updated(parts.kept_score(self.game, kept))

    # Rendering

    def body(self) -> Markup:
        if not self.resting:
            return super().body()
        buttons = row(controls.onward(), choice("Keep practising", "again", ""), cls="kt-wide")
        track = parts.track(self.round.marks, len(self.round.marks))
        summary = tag(
            "div",
            track,
            sentence(self.summary()),
            buttons,
            cls="kt-summary kt-stack",
            data_id="end",
        )
        return join(summary, self.scoreboard(), self.house_rules())

    def summary(self) -> str:
        marks, missed = self.round.marks, self.score.missed(self.kinds)
        count = f"{sum(marks)} of {len(marks)} right"
        if missed:
            return f"{count}. Still to put right: {'; '.join(self.kinds[k] for k in missed)}."
        return f"{count}." if all(marks) else f"{count}, and you made up for each miss."

    def track(self) -> Child:
        round = self.round if self.is_told else Round(self.round.answers[:-1])
        length = round.length(self.score_so_far.missed(self.kinds))
        return parts.track(round.marks, max(length, len(round.marks) + (not self.answer)))

    def next_words(self) -> str:
        return "Finish the round" if self.is_over else "Next question"

    def scoreboard(self) -> Child:
        score, topics = self.score_so_far, []
        for kind, topic in self.kinds.items():
            standing = score.standing(kind)
            sign = tag("span", SIGNS[standing], aria_hidden="true")
            words = f" {topic}" if standing == "new" else f" {topic}: {standing}"
            topics.append(tag("li", sign, words, data_standing=standing))
        right, asked = score.tally()
        count = f"So far, {right} of {asked} right." if asked else "A round is five questions."
        lead = small(
            count, " What you miss comes back." * bool(not asked or score.missed(self.kinds))
        )
        return tag("div", lead, tag("ul", topics, aria_label="Your score"), cls="kt-score")

    def announcement(self) -> str:
        return self.summary() if self.resting else super().announcement()
