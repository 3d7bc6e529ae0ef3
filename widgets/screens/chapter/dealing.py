"""A chapter's lab: once the learner has guessed, deal once, a hundred times and ten thousand."""

from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from kit.course.labs import Belief
from kit.engine.game import Game
from widgets.markup import join, tag
from widgets.screens import figure
from widgets.screens.bench import Bench
from widgets.screens.chapter.guessing import GuessScreen
from widgets.screens.controls import beside, small
from widgets.screens.lab import LabScreen
from widgets.screens.quiz import parts
from widgets.screens.screen import Move

if TYPE_CHECKING:
    from kit.course.labs.experiment import Experiment


class DealingScreen(LabScreen, GuessScreen):
    title = "{chapter}: deal and see"
    verb, batches = "Deal", (100, 10_000)

    def __init__(self, chapter: str, seed: int | None = None) -> None:
        GuessScreen.__init__(self, chapter)
        super().__init__(self.chapter.game, seed)

    def set_game(self, game: Game) -> None:
        it = self.chapter
        self.beliefs = (Belief(it.title, "", it.question, 2, it.assumes, it.experiment),)
        self.game, self.tab, self.job, self.benches = game, 0, None, (Bench(),)

    @property
    def experiment(self) -> "Experiment[Any]":
        from kit.probability import experiments  # it brings NumPy with it

        kind: type[Experiment[Any]] = getattr(experiments, self.belief.tested_by)
        return kind(self.game, self.belief.players)

    def first_moves(self) -> list[Move]:
        return []

    def body(self) -> Markup:
        if not self.guessed:
            return join(small("First commit yourself, and then deal."), self.asking())
        stage = beside(self.shown(), self.words())
        return tag("div", self.buttons(), stage, self.numbers(), cls="kt-stack kt-dealing")

    def shown(self) -> Markup:
        return super().shown() if self.results else figure.shown(self.opening.cards)

    def guess(self) -> Markup:
        if not self.bench.truth or self.bench.trial:
            return small("Your guess: ", tag("q", self.guessed))
        reply = f"You said “{self.guessed}”. {self.opening.replies[self.guessed]}"
        return parts.marked(self.guessed == self.opening.right, reply)

    def said(self) -> str:
        return super().said() if self.results else self.chapter.question

    def announcement(self) -> str:
        return super().announcement() if self.guessed else ""

    def caption(self) -> str:
        return self.chapter.question
