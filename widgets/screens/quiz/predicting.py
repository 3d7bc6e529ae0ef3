"""Predict, then see."""

from typing import Any

from kit import Game, Play
from kit.course.drills import Question
from kit.course.drills.rounds import PREDICTION
from kit.course.own_hand import questions_about
from kit.engine.game import read_game
from widgets.markup import Child
from widgets.screens.controls import small
from widgets.screens.quiz.asking import Quiz


class PredictScreen(Quiz):
    title = "Predict a hand of {game}"

    own: Play | None = None
    """A teacher's hand, which is asked about first."""

    def __init__(self, game: Game | Play, seed: int = 0) -> None:
        if isinstance(game, Play):
            self.own, game = game, game.game
        super().__init__(read_game(game, "A prediction"), seed, PREDICTION)

    def question_for(self, number: int, kind: str) -> Question:
        if self.own and not number:
            return questions_about(self.own)[0]
        return super().question_for(number, kind)

    def save(self) -> dict[str, Any]:
        return super().save() | self.additions(own=self.own and self.own.code)

    def next_words(self) -> str:
        return "Another hand"

    def scoreboard(self) -> Child:
        right, asked = self.score_so_far.tally()
        return small(f"You have called {right} of {asked}." if asked else "")
