"""One choice, straight away. The learner chooses first, and hears why afterwards."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from markupsafe import Markup

import kit
from kit import Game, Play, View
from kit.bots import BOTS
from kit.engine.game import read_game
from kit.engine.verdict import outcome
from kit.errors import TableError
from kit.words import listed
from widgets import draw
from widgets.markup import join, prose, tag
from widgets.screens import controls
from widgets.screens.advice import advice_box, choices, grade, option_label
from widgets.screens.controls import button, row, sentence
from widgets.screens.screen import Screen

if TYPE_CHECKING:
    from kit.coach import Advice

DEALS_TO_TRY = 20


def steady_turns(play: Play) -> Iterator[Play]:
    """The play at each decision of its first hand, and after the last, as Steady plays it."""
    yield play
    while play.decision and play.table.hand_number == 1:
        yield (play := play.choose(BOTS["steady"](play.view(play.decision.seat))))


def telling_moment(game: Game, seed: int) -> Play:
    """A play paused on the kind of choice that sets the game apart, or else on its last bet."""
    for attempt in range(DEALS_TO_TRY):
        *plays, _ = steady_turns(game.start(game.size_near(), seed + attempt * 1_000))
        pauses = [(play, play.decision) for play in plays if play.decision]
        special = [pause for pause, decision in pauses if decision.kind != "bet"]
        facing_a_bet = [pause for pause, decision in pauses if decision.to_call]
        if special or (facing_a_bet and not game.declarations):
            return special[0] if special else facing_a_bet[-1]
    if pauses:
        return pauses[-1][0]
    raise TableError(f"Nobody makes a choice in {game.title}, so watch it instead.")


class FirstChoiceScreen(Screen):
    title = "Your first choice in {game}"
    chosen = ""
    advice: "Advice | None" = None

    def __init__(self, game: Game, seed: int = 1) -> None:
        self.seed = seed
        self.set_game(read_game(game, "A first choice"))

    def set_game(self, game: Game) -> None:
        self.game = game
        self.ask(telling_moment(game, self.seed))

    def ask(self, play: Play) -> None:
        assert play.decision
        self.play, self.decision, self.seat = play, play.decision, play.decision.seat
        self.chosen, self.advice = "", None

    def on_choose(self, choice: str) -> None:
        self.chosen = self.decision.read(choice)

    def on_bet(self, fields: dict[str, str]) -> None:
        self.on_choose(f"bet {fields['size']}")

    def on_coach(self, _: str) -> None:
        self.advice = kit.advise(self.play.view(self.seat))

    def on_again(self, _: str) -> None:
        self.chosen = ""

    def on_deal(self, _: str) -> None:
        self.seed += 1
        self.set_game(self.game)

    def ending(self) -> View:
        """The end of the hand, with the steady bot making every choice after the learner's."""
        *_, play = steady_turns(self.play.choose(self.chosen))
        return play.view(self.seat, play.hand_around(0)[-1])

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
        # The coach needs NumPy, so it speaks a moment after the table has answered the click.
        coach = join(controls.tick("coach", 0), controls.small("The coach is thinking…"))
        if self.advice:
            verdict = grade(self.advice, self.decision, self.chosen)
            coach = tag("p", prose(verdict)) + advice_box(self.advice, self.decision)
        return controls.beside(
            draw.table(outcome(steps), you=self.seat, narrow=self.narrow),
            sentence(f"You chose “{option_label(self.decision, self.chosen)}”."),
            tag("p", prose("The hand plays out. " + " ".join(paid))),
            tag("div", coach, cls="kt-stack"),
            row(button("Choose again", "again"), button("Another hand", "deal"), cls="kt-wide"),
        )

    def announcement(self) -> str:
        if self.chosen and self.advice:
            return f"{grade(self.advice, self.decision, self.chosen)} {self.advice.why}"
        return self.ending().now.text if self.chosen else self.question()

    def picture(self) -> str:
        return self.asking(live=False)

    def caption(self) -> str:
        options = (option_label(self.decision, option) for option in self.decision.options)
        return f"{self.question()} (Choose {listed(options, 'or')}.)"
