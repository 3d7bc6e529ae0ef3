"""Predict, then see."""

from kit import Game
from kit.course.drills.rounds import PREDICTION
from kit.engine.game import read_game
from widgets.markup import Child
from widgets.screens.controls import small
from widgets.screens.quiz.asking import Quiz


class PredictScreen(Quiz):
    title = "Predict a hand of {game}"

    def __init__(self, game: Game, seed: int = 0) -> None:
        super().__init__(read_game(game, "A prediction"), seed, PREDICTION)

    def next_words(self) -> str:
        return "Another hand"

    def scoreboard(self) -> Child:
        right, asked = self.score_so_far.tally()
        return small(f"You have called {right} of {asked}." if asked else "")
