"""One choice, straight away. The learner chooses first, and hears why afterwards."""

from typing import Any

from markupsafe import Markup

from kit import Game, Play, View
from kit.course.levels.playing import ending, telling_moment
from kit.course.own_hand import at_a_choice
from kit.course.review import Graded
from kit.course.review.wording import how_it_went, option_label, verdict
from kit.engine.game import read_game
from kit.engine.verdict import outcome
from kit.reading.choices import read_bet
from kit.words import listed
from widgets import draw
from widgets.markup import join, prose, tag
from widgets.screens import controls
from widgets.screens.advice import REASONS, Coaching, advice_box, choices, said
from widgets.screens.controls import button, row, sentence
from widgets.screens.review import table_then


class FirstChoiceScreen(Coaching):
    title = "Your first choice in {game}"
    chosen = ""
    graded: Graded | None = None

    own: tuple[Play, int] | None = None
    """A teacher's hand, and the seed that it stands in for."""

    def __init__(self, game: Game | Play, seed: int = 1) -> None:
        self.seed = seed
        if isinstance(game, Play):
            self.own, game = (at_a_choice(game), seed), game.game
        self.deal(read_game(game, "A first choice"))

    def set_game(self, game: Game) -> None:
        if game != self.game:
            self.deal(game)

    def deal(self, game: Game) -> None:
        self.game = game
        is_own = self.own and (self.own[0].game, self.own[1]) == (game, self.seed)
        self.ask(self.own[0] if self.own and is_own else telling_moment(game, self.seed))

    def ask(self, play: Play) -> None:
        assert play.decision
        self.play, self.decision, self.seat = play, play.decision, play.decision.seat
        self.on_again("")

    def on_choose(self, choice: str) -> None:
        self.chosen, self.graded, self.topic = self.decision.read(choice), None, ""

    def on_bet(self, fields: dict[str, str]) -> None:
        self.on_choose(read_bet(fields["size"], self.decision))

    def on_coach(self, _: str) -> None:
        if self.chosen:
            self.graded = Graded.of(self.play, self.chosen, self.ending().table)

    def on_again(self, _: str) -> None:
        self.chosen, self.graded = "", None

    def on_deal(self, _: str) -> None:
        self.seed += 1
        self.deal(self.game)

    def ending(self) -> View:
        return ending(self.play, self.chosen)

    def save(self) -> dict[str, Any]:
        return {
            "version": self.version,
            "game": self.game.slug,
            "rules": self.game.changed_rules,
            "seed": self.seed,
            "chosen": self.chosen,
        } | self.additions(own=self.own and self.own[0].code)

    def restore(self, saved: dict[str, Any]) -> None:
        if saved["game"] != self.game.slug:
            raise ValueError("This choice was saved for another game.")
        self.seed = saved["seed"]
        self.deal(type(self.game)(**saved["rules"]))
        if saved["chosen"]:
            self.on_choose(saved["chosen"])

    def question(self) -> str:
        return f"You are {self.play.table.name(self.seat)}. {self.decision.question}"

    def asking(self, live: bool = True) -> Markup:
        view = self.play.view(self.seat)
        return draw.table(
            view.now,
            you=self.seat,
            narrow=self.narrow and live,
            targets=draw.Targets.of(self.decision, self.game.layout) if live else None,
        )

    def body(self) -> Markup:
        if not self.chosen:
            asked = sentence(self.question(), "kt-lead"), choices(self.decision)
            return controls.beside(self.asking(), asked, controls.rule_box(self.decision.rule))
        steps = self.ending().this_hand
        paid = [step.text for step in steps if step.kind in ("win", "pay")]
        picture = draw.table(outcome(steps), you=self.seat, narrow=self.narrow)
        told = f"You chose “{option_label(self.decision, self.chosen)}”."
        # The coach needs NumPy, so it speaks a moment after the table has answered the click.
        coach = join(controls.tick("coach", 0), controls.small("The coach is thinking…"))
        if it := self.graded:
            told, coach = verdict(it), advice_box(it.advice, self.game, self.topic)
            paid.append(how_it_went(it))
            if self.topic in REASONS:
                picture = table_then(it, self.topic, self.narrow)
        return controls.beside(
            picture,
            sentence(told),
            row(button("Choose again", "again"), button("Another hand", "deal"), cls="kt-wide"),
            tag("div", coach, cls="kt-stack"),
            tag("p", prose("The hand plays out. " + " ".join(paid))),
        )

    def announcement(self) -> str:
        if it := self.graded:
            words = said(it.advice, self.topic)
            return words if self.topic in REASONS else f"{verdict(it)} {words}"
        return self.ending().now.text if self.chosen else self.question()

    def picture(self) -> str:
        return self.asking(live=False)

    def caption(self) -> str:
        options = (option_label(self.decision, option) for option in self.decision.sensible)
        return f"{self.question()} (Choose {listed(options, 'or')}.)"
