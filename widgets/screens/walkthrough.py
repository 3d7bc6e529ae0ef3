"""Watch a hand, one sentence at a time."""

import secrets
from collections.abc import Iterable

from markupsafe import Markup

from kit import Game, Play
from kit.bots import BOTS
from kit.course import examples
from kit.engine.game import read_game
from kit.errors import whole_number
from kit.poker.game import BettingGame
from widgets import draw
from widgets.markup import join, tag
from widgets.screens import controls
from widgets.screens.controls import button, number_in, row, rule_box, sentence, small
from widgets.screens.moment import Moment
from widgets.screens.tabletop import Tabletop

MILLISECONDS_A_LETTER = 35
WAGERS = ("check", "call", "bet", "raise")


class WalkthroughScreen(Tabletop):
    title = "Watch a hand of {game}"
    link_name = "watch"
    autoplay = False
    skip_bets = False
    example: examples.Example | None = None
    own: Moment
    """The learner's own table, to which a new deal returns after an example."""

    def __init__(
        self,
        game: Game | Play,
        players: int | Iterable[str] | None = None,
        seed: int = 1,
        deals: int | None = None,
        example: str | None = None,
    ) -> None:
        if not isinstance(game, Play):
            game = read_game(game, "A walk-through")
            game = game.start(game.size_near() if players is None else players, seed, deals=deals)
        self.reopen(Moment(game, 0))
        if example is not None:
            self.on_example(example)

    def begin(self, game: Game, players: int, seed: int | None, deals: int | None) -> None:
        seed = secrets.randbelow(10_000) if seed is None else seed  # short enough to read out
        names, seat = self.play.setup.names, self.moment.seat
        play = game.start(names if len(names) == players else players, seed, deals=deals)
        self.reopen(Moment(play, 0, seat if seat is not None and seat < players else None))

    def reopen(self, moment: Moment) -> None:
        self.moment = moment._replace(play=moment.play.finish(BOTS["steady"]))
        self.example, self.autoplay = None, False

    @property
    def last_step(self) -> int:
        return len(self.play.steps) - 1

    def set_step(self, step: int) -> None:
        self.go(whole_number("step", step, 0, 10**9))

    def set_seat(self, seat: int | str | None) -> None:
        self.moment = self.moment._replace(seat=self.play.view(seat, 0).seat)

    @property
    def seat(self) -> int | None:
        return self.moment.seat

    def go(self, step: int, autoplay: bool = False) -> None:
        self.moment = self.moment._replace(step=max(0, min(step, self.last_step)))
        self.autoplay = autoplay and step < self.last_step

    def neighbour(self, direction: int) -> int:
        step = self.moment.step + direction
        while self.skip_bets and 0 < step < self.last_step and self.play.steps[step].kind in WAGERS:
            step += direction
        return step

    # Actions

    def on_next(self, _: str) -> None:
        self.go(self.neighbour(1))

    def on_back(self, _: str) -> None:
        self.go(self.neighbour(-1))

    def on_skip_bets(self, state: str) -> None:
        self.skip_bets = state == "on"

    def on_step(self, number: str) -> None:
        self.go(number_in(number, "The step") - 1)

    def on_autoplay(self, _: str) -> None:
        step = self.moment.step
        self.go(0 if step == self.last_step else step, not self.autoplay)

    def on_tick(self, _: str) -> None:
        if self.autoplay:
            self.go(self.neighbour(1), autoplay=True)

    def on_seat(self, seat: str) -> None:
        self.set_seat(number_in(seat, "The seat") if seat else None)

    def on_seed(self, fields: dict[str, str]) -> None:
        self.redeal(seed=number_in(fields["seed"], "A seed"))

    def on_example(self, title: str) -> None:
        example, own = examples.example(self.game, title), self.own if self.example else self.moment
        self.reopen(Moment(example.play, example.step))
        self.example, self.own = example, own

    def on_deal(self, _: str) -> None:
        if self.example:
            self.moment = self.own
        self.redeal(seed=None)

    # The page

    def body(self) -> Markup:
        view = self.moment.view
        step = view.this_hand[-1]
        picture, odds_note = self.drawn(view, step)
        note = self.example and tag("p", self.example.note, cls="kt-aside")
        told = tag("div", sentence(step.text), rule_box(step.rule), note, cls="kt-stack kt-told")
        seed = controls.text_field(
            "Seed", "seed", self.play.setup.seed, inputmode="numeric", size=10
        )
        same_deal = "The same seed always gives the same cards."
        return join(
            controls.beside(picture, self.stepper(), told, self.viewpoint(), odds_note),
            self.special_cases(),
            self.drawers(
                step,
                controls.form("seed", seed, controls.submit("Deal this seed")),
                small(same_deal),
            ),
            controls.keys(ArrowRight="next", ArrowLeft="back"),
            self.autoplay and controls.tick("tick", 700 + MILLISECONDS_A_LETTER * len(step.text)),
        )

    def stepper(self) -> Markup:
        step, count = self.moment.step + 1, self.last_step + 1
        slider = tag(
            "input", type="range", min=1, max=count, value=step, data_action="step",
            aria_label="Step", aria_valuetext=f"Step {step} of {count}",
        )  # fmt: skip
        return row(
            button("Back", "back", disabled=step == 1),
            button("Next", "next", cls="kt-main", disabled=step == count),
            button("Pause" if self.autoplay else "Autoplay", "autoplay"),
            cls="kt-wide",
        ) + row(slider, tag("span", f"Step {step} of {count}", cls="kt-small kt-count"))

    def viewpoint(self) -> Markup:
        table, seat = self.play.table, self.moment.seat
        views = {str(number): f"{table.name(number)}'s view" for number in range(len(table.seats))}
        chosen = "" if seat is None else str(seat)
        return join(
            row(
                controls.select("Show", "seat", {"": "All cards face up"} | views, chosen),
                button("New deal", "deal"),
                controls.switch("Odds", "odds", self.show_odds),
                isinstance(self.game, BettingGame)
                and controls.switch("Skip the betting", "skip_bets", self.skip_bets),
                cls="kt-fields",
            ),
            small("A card marked in blue is face down at a real table."),
        )

    def special_cases(self) -> Markup:
        shown = self.example and self.example.title
        buttons = [
            controls.toggle(title, "example", title, title == shown, "kt-quiet")
            for title in examples.titles(self.game)
        ]
        return row(tag("span", "Special cases:", cls="kt-small"), buttons) if buttons else join()

    def announcement(self) -> str:
        return self.moment.view.this_hand[-1].text

    def picture(self) -> str:
        return draw.table(self.moment.ending, you=self.seat)
