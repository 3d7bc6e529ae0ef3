"""Endless drills, with a score that shows which rules are still shaky."""

from kit import Game, Step
from kit.course import drills
from kit.engine.game import read_game
from kit.words import capital, listed
from widgets.markup import Child, prose, tag
from widgets.screens.controls import button, row, small
from widgets.screens.quiz.asking import Quiz

SIGNS = {"shaky": "✗", "getting there": "◐", "solid": "✓", "new": "○"}


class DrillsScreen(Quiz):
    title = "Drills: {game}"

    def __init__(self, game: Game | None = None, seed: int = 0) -> None:
        game = None if game is None else read_game(game, "A drill")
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
            right = listed(map(capital, self.question.right), "or")
            titles = f"You said: {capital(self.answer)}", f"The answer: {right}"
            said = [
                button(
                    [tag("b", prose(title)), tag("span", prose(step.text))], "show", number,
                    "kt-reason", aria_current="true" if number == self.at else None,
                )
                for number, (title, step) in enumerate(zip(titles, steps, strict=True))
            ]  # fmt: skip
            said = [said, small("Pick either one to see it on the table.")]
        onward = row(button("Next question", "next", cls="kt-main"), cls="kt-wide")
        return self.marked(), said, onward

    def scoreboard(self) -> Child:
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
        mine, *other = (step.text for step in self.explanation())
        right = [f"The answer: {self.question.right[0]}. {why}" for why in other]
        return " ".join([self.headline(), mine, *right])
