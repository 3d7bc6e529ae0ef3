"""Watch a hand, one sentence at a time."""

import secrets
from collections.abc import Iterable
from typing import Any

from markupsafe import Markup

from kit import Game, Play
from kit.bots import BOTS
from kit.course import examples
from kit.engine.game import LARGEST_SEED, read_game
from kit.engine.play import replay
from widgets import draw
from widgets.markup import Child, join, prose, tag
from widgets.screens import controls
from widgets.screens.controls import button, number_in, row, rule_box, sentence, small
from widgets.screens.moment import Moment
from widgets.screens.stepping import BETTING, Stepping

MILLISECONDS_A_LETTER = 35
FOUR_LINES = 110
"""Letters on a phone. Beyond that, the lit cards stand in for the list of them."""
SHORT_SEEDS = 10_000
DEALS_TO_TRY = 30


class WalkthroughScreen(Stepping):
    title = "Watch a hand of {game}"
    link_name = "watch"
    version = 2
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
        self.moment = Moment(game, 0)
        self.reopen(self.moment)
        self.own = self.first = self.moment
        if example is not None:
            self.on_example(example)

    def begin(self, game: Game, players: int, seed: int | None, deals: int | None) -> None:
        names, seat = self.play.setup.names, self.moment.seat
        seat = seat if seat is not None and seat < players else None
        if seed is None and seat is None:  # a seat could work a short seed out from its own cards
            seed = (self.play.setup.seed + 1 + secrets.randbelow(SHORT_SEEDS - 1)) % SHORT_SEEDS
        play = game.start(names if len(names) == players else players, seed, deals=deals)
        if game != self.game and (seed is None or seed != self.asked_seed):
            play = _with_a_showdown(play)
        self.reopen(Moment(play, 0, seat))

    def reopen(self, moment: Moment) -> None:
        """A special case is known by its play, so it keeps its note in a link or a saved state."""
        before = None if self.example else self.moment
        super().reopen(moment)
        cases = examples.examples(self.game) if self.play.setup.deck else ()
        self.example = next((case for case in cases if case.play == self.play), None)
        if self.example and before:
            self.own = before

    def leave_example(self) -> None:
        if self.example:
            self.moment = self.own

    def follow(self, game: Game) -> None:
        self.leave_example()
        super().follow(game)

    def set_seat(self, seat: int | str | None) -> None:
        self.moment = self.moment._replace(seat=self.play.view(seat, 0).seat)

    @property
    def seat(self) -> int | None:
        return self.moment.seat

    def save(self) -> dict[str, Any]:
        return super().save() | self.additions(
            betting=self.betting != "summed" and self.betting,
            summed=self.is_summed,
            seeded=self.asked_seed == self.play.setup.seed,
            own=self.example and self.own.play != self.first.play and self.own.code,
        )

    def restore(self, saved: dict[str, Any]) -> None:
        self.betting = saved.get("betting", "summed")
        if self.betting not in BETTING:
            raise ValueError("There is no such way to show the betting.")
        super().restore(saved)
        self.own = Moment.read(saved["own"], self.game) if "own" in saved else self.first
        self.asked_seed = self.play.setup.seed if saved.get("seeded") else None
        if saved.get("summed") and self.run:
            self.go(self.run[-1])
            self.opened = range(0)

    # Actions

    def on_seat(self, seat: str) -> None:
        self.set_seat(number_in(seat, "The seat") if seat else None)

    def on_seed(self, fields: dict[str, str]) -> None:
        self.redeal(seed=number_in(fields["seed"], "A seed"))

    def on_example(self, title: str) -> None:
        example = examples.example(self.game, title)
        self.reopen(Moment(example.play, example.step))
        self.example, self.asked_seed = example, None

    def on_case(self, title: str) -> None:
        """From the menu, whose first entry is the way back to the learner's own hand."""
        if title:
            self.on_example(title)
        elif self.example:
            self.reopen(self.own._replace(step=0))

    def on_deal(self, _: str) -> None:
        self.leave_example()
        self.redeal(seed=None)

    # The page

    def body(self) -> Markup:
        step = self.shown_step()
        picture, odds_note = self.drawn(self.moment.view, step)
        stage = controls.beside(
            picture,
            sentence(step.brief if self.narrow and len(step.text) > FOUR_LINES else step.text),
            self.stepper(),
            tag("p", prose(self.example.note), cls="kt-aside") if self.example else tag("div"),
            self.slider(),
            small("A card marked in blue is face down at a real table."),
            rule_box(step.rule),
            self.viewpoint(),
            odds_note,
        )
        return join(
            tag("div", stage, cls="kt-watch"),
            self.drawers(step, self.seed_box()),
            controls.keys(ArrowRight="next", ArrowLeft="back"),
            self.autoplay and controls.tick("tick", 700 + MILLISECONDS_A_LETTER * len(step.text)),
        )

    def stepper(self) -> Markup:
        at_end = self.step == self.last_step
        return row(
            button("Back", "back", disabled=self.step == self.stops[0]),
            button("Next", "next", cls="" if at_end else "kt-main", disabled=at_end),
            controls.onward() if at_end else tag("a", hidden=True),  # the menu keeps its focus
            self.special_cases(),
            cls="kt-stepper",
        )

    def special_cases(self) -> Child:
        """Beside Next, so that a phone shows the table that it changes."""
        cases = {title: title for title in examples.titles(self.game)}
        way_back = {"": "An ordinary hand" if self.example else "Special cases"}
        shown = self.example.title if self.example else ""
        return controls.select("Special cases", "case", way_back | cases, shown) if cases else None

    def slider(self) -> Markup:
        stops = self.stops
        place = stops.index(self.step) + 1
        count = f"Step {place} of {len(stops)}"
        slider = tag(
            "input", type="range", min=1, max=len(stops), value=place, data_action="slide",
            aria_label="Step", aria_valuetext=count,
        )  # fmt: skip
        autoplay = button("Pause" if self.autoplay else "Autoplay", "autoplay", cls="kt-quiet")
        return row(slider, tag("span", count, cls="kt-small kt-count"), autoplay)

    def viewpoint(self) -> Markup:
        table, seat = self.play.table, self.moment.seat
        views = {str(number): f"{table.name(number)}'s view" for number in range(len(table.seats))}
        chosen = "" if seat is None else str(seat)
        every_bet = controls.switch("Show every bet", "every_bet", self.betting == "every")
        return controls.drawer(
            "View, odds and a new deal",
            row(
                controls.select("Show", "seat", {"": "All cards face up"} | views, chosen),
                button("New deal", "deal"),
                controls.switch("Odds", "odds", self.show_odds),
                every_bet if self.runs else None,
                cls="kt-fields",
            ),
        )

    def seed_box(self) -> Markup:
        """A seed fixes every card, so a single seat isn't told it."""
        seed = self.play.setup.seed if self.seat is None else ""
        field = controls.text_field("Seed", "seed", seed, inputmode="numeric", size=10)
        return join(
            controls.form("seed", field, controls.submit("Deal this seed")),
            small("The same seed always gives the same cards."),
        )

    def announcement(self) -> str:
        return self.shown_step().text

    def picture(self) -> str:
        return draw.table(self.moment.ending, you=self.seat)


def _with_a_showdown(play: Play) -> Play:
    """This deal, or the first after it that isn't folded out: new rules show best at a showdown."""
    for more in range(DEALS_TO_TRY):
        deal = replay(play.setup._replace(seed=(play.setup.seed + more) % LARGEST_SEED))
        if any(step.kind in ("showdown", "claim") for step in deal.finish(BOTS["steady"]).steps):
            return deal
    return play
