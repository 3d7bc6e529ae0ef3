"""Predict, then see."""

from kit import Game, Step
from kit.engine.game import read_game
from widgets.markup import Child
from widgets.screens import controls
from widgets.screens.controls import button, row, sentence, small
from widgets.screens.quiz.asking import Quiz
from widgets.screens.verdicts import sentences


class PredictScreen(Quiz):
    title = "Predict a hand of {game}"

    def __init__(self, game: Game, seed: int = 0) -> None:
        super().__init__(read_game(game, "A prediction"), seed, "winner")

    def explanation(self) -> tuple[Step, ...]:
        assert self.question.verdict
        return self.question.verdict.steps

    @property
    def is_told(self) -> bool:
        return self.at == len(self.explanation()) - 1

    def on_forward(self, _: str) -> None:
        self.on_show(str(self.at + 1))

    def on_back(self, _: str) -> None:
        self.on_show(str(max(self.at - 1, 0)))

    def feedback(self) -> Child:
        steps = self.explanation()
        said = f"You said: {self.answer}."
        buttons = row(
            button("Back", "back", disabled=not self.at),
            button("Next", "forward", cls="" if self.is_told else "kt-main", disabled=self.is_told),
            button("Another hand", "next", cls="kt-main" if self.is_told else ""),
            cls="kt-wide",
        )
        return (
            self.marked(said) if self.is_told else sentence(f"{said} Let's see.", "kt-guess"),
            buttons,
            sentences(steps[: self.at + 1], self.at, "show"),
            controls.keys(ArrowRight="forward", ArrowLeft="back"),
        )

    def scoreboard(self) -> Child:
        right, asked = self.score.tally()
        if self.answer and not self.is_told:  # the score would tell the ending
            right, asked = right - self.is_right, asked - 1
        return small(f"You have called {right} of {asked}." if asked else "")

    def announcement(self) -> str:
        if not self.answer:
            return super().announcement()
        return f"{self.explanation()[self.at].text} {self.headline() * self.is_told}".strip()
