"""An experiment for any game at all, played out through the engine."""

import numpy as np

from kit.batch import Array
from kit.bots import BOTS
from kit.bots.playing import played_out
from kit.chart import Axes, number_words
from kit.course.examples import one_hand
from kit.course.labs.experiment import Experiment, next_seed
from kit.course.labs.results import Results, Trial, leaders
from kit.engine.game import Game
from kit.engine.play import Play
from kit.words import counted


class BestSeat(Experiment[Game]):
    at_once = 20
    long_run = 3_000

    @property
    def axes(self) -> Axes:
        seats = (*(f"seat {number}" for number in range(1, self.players)), "the dealer")
        return Axes("Chips won in a hand, on average", "Seat", seats, unit="chips")

    def play(self, seed: int, trial: int) -> Play:
        hand = one_hand(self.game, self.players, next_seed(seed, trial)).finish(BOTS["steady"])
        return played_out(hand, ["steady"] * self.players, BOTS)

    def observe(self, seed: int, trials: int) -> Array:
        plays = (self.play(seed, trial) for trial in range(trials))
        return np.array([np.subtract(play.chips, play.setup.stacks) for play in plays]).T

    def once(self, seed: int) -> Trial:
        play = self.play(seed, 0)
        won = play.chips[-1] - play.setup.stacks[-1]
        result = f"is {counted(abs(won))} {'up' if won > 0 else 'down'}" if won else "breaks even"
        return Trial(play.steps[-1], f"{play.steps[-1].text} The dealer {result}.")

    def finding(self, truth: Results) -> str:
        seats = truth.of()
        best = leaders(seats)
        dealer = f"averages {number_words(seats['the dealer'].mean)} chips a hand"
        if best == ["the dealer"]:
            return f"True: the dealer {dealer}, more than any other seat."
        if "the dealer" in best:
            return f"Too close to call: the dealer {dealer}, and luck could explain any gap."
        most = number_words(seats[best[0]].mean)
        return f"False: the dealer {dealer}, and {best[0]} averages {most}."
