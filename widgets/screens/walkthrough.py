"""Watch a hand one sentence at a time, with each run of betting summed up."""

import secrets
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Self

from markupsafe import Markup

from kit import Game, Play, Step, StepKind
from kit.bots import BOTS
from kit.engine.betting import BETTING_TURNS
from kit.engine.game import LARGEST_SEED, read_game
from kit.engine.play import replay
from kit.engine.reading import whole_number
from kit.engine.table import Spotlight
from kit.engine.words import capital, listed, spelled
from kit.teaching import examples
from kit.teaching.scene import Scene
from widgets.draw.pieces import has_dark_marks
from widgets.markup import Child, join, prose, tag
from widgets.screens import controls
from widgets.screens.codec import Unsaved
from widgets.screens.controls import aside, button, number_in, row, rule_box, sentence, small
from widgets.screens.screen import Action
from widgets.screens.tabletop import Moment, TableScreen

MOST_NAMED = 3


def is_betting(step: Step) -> bool:
    """A fold counts only as the answer to a bet: in some games it is a declaration."""
    return step.kind in BETTING_TURNS and step.actor is not None and "all_in" in step.facts


def betting_runs(steps: Sequence[Step]) -> list[range]:
    """The numbers of each two or more steps of betting in a row."""
    groups = groupby(range(len(steps)), lambda number: is_betting(steps[number]))
    runs = (list(numbers) for betting, numbers in groups if betting)
    return [range(run[0], run[-1] + 1) for run in runs if run[1:]]


def summed_up(run: Sequence[Step]) -> Step:
    """A run as one step, on the table that it left."""
    table = run[-1].table
    bets = [step for step in run if step.kind == StepKind.BET]
    raises = [step for step in run if step.kind == StepKind.RAISE]
    clauses = [f"{step.facts['who']} bets {step.facts['chips']:,}" for step in bets]
    if raises:
        who, total = raises[-1].facts["who"], raises[-1].facts["chips"]
        several = f"{spelled(len(raises))} raises take it to {total:,}"
        clauses.append(several if raises[1:] else f"{who} raises to {total:,}")
    last_words = {step.actor: step for step in run}.values()
    for verb in StepKind.CALL, StepKind.CHECK, StepKind.FOLD:
        clauses.append(_doing([step for step in last_words if step.kind == verb], f"{verb}s", verb))
    all_in = [step for step in last_words if step.facts["all_in"]]
    clauses.append(_doing(all_in, "is all-in", "are all-in"))
    words = "; ".join(filter(None, clauses))
    # Only our own words take a capital: a name stays as it was written.
    words = (
        words if any(words.startswith(str(step.facts["who"])) for step in run) else capital(words)
    )
    grew = any(step.facts["chips"] for step in run)
    return replace(
        run[-1],
        rule=run[0].rule,
        template="{betting}.[if grew: The pot is now {pot:chips}.]",
        facts={"betting": words, "grew": grew, "pot": table.pot},
        spotlight=Spotlight(),
        actor=None,
        action="",
        kind="betting",
    )


def with_the_stakes(steps: Sequence[Step]) -> Step:
    """The last of these steps, which also tells of the antes or blinds before it."""
    *before, deal = steps
    told = " ".join(step.text for step in before if step.kind in (StepKind.ANTE, StepKind.BLIND))
    if not told:
        return deal
    facts = {**deal.facts, "stakes_told": told}
    return replace(deal, template="{stakes_told} " + deal.template, facts=facts)


def _doing(steps: Sequence[Step], one: str, many: str) -> str:
    if len(steps) > MOST_NAMED:
        return f"{spelled(len(steps))} players {many}"
    names = listed(step.facts["who"] for step in steps)
    return names and f"{names} {many if steps[1:] else one}"


MILLISECONDS_A_LETTER = 35
FOUR_LINES = 110
"""Letters on a phone. Beyond that, the lit cards stand in for the list of them."""
SHORT_SEEDS = 10_000
DEALS_TO_TRY = 30


@dataclass(frozen=True)
class WalkthroughScreen(TableScreen):
    """Steps through a finished play. A run of betting is one stop, which goes by its last step."""

    title = "Watch a hand of {game}"
    link_name = "watch"

    every_bet: bool = False
    opened: range = range(0)
    """A run that is shown bet by bet, because one of its steps was asked for by number."""
    own: Moment | None = None
    """During a special case, the learner's own table, to which a new deal returns."""
    example: Unsaved[examples.Example | None] = None
    runs: Unsaved[tuple[range, ...]] = ()
    autoplay: Unsaved[bool] = False

    @classmethod
    def create(
        cls,
        game: Game | Play,
        players: int | Iterable[str] | None = None,
        seed: int = 1,
        deals: int | None = None,
        example: str | None = None,
    ) -> Self:
        if not isinstance(game, Play):
            game = read_game(game, "A walk-through")
            game = game.start(game.size_near() if players is None else players, seed, deals=deals)
        screen = cls(Moment(game, 0)).reopen(Moment(game, 0))
        return screen if example is None else screen.on_example(example)

    @property
    def seat(self) -> int | None:
        return self.moment.seat

    @property
    def run(self) -> range:
        """The run of betting that this step is in, if any."""
        return next((run for run in self.runs if self.step in run), range(0))

    @property
    def is_summed(self) -> bool:
        return not self.every_bet and bool(self.run) and self.run != self.opened

    @cached_property
    def stops(self) -> list[int]:
        """The steps that are shown."""
        steps, passed = self.play.steps, set()
        if not self.every_bet:
            passed = {step for run in self.runs if run != self.opened for step in run[:-1]}
            repeats = {n for n, step in enumerate(steps[:-1]) if step.facts.get("again")}
            passed |= repeats - {self.step}  # a side pot reads out the same hands
            passed |= set(range(1, self.first_cards + 1)) - {self.step}
        return [step for step in range(len(steps)) if step not in passed]

    @property
    def first_cards(self) -> int:
        """The step that the first stop shows, since a table with no cards has little to look at."""
        return next((number for number, step in enumerate(self.play.steps) if step.table.slots), 0)

    @property
    def shown_moment(self) -> Moment:
        is_opening = self.step == 0 and not self.every_bet
        return self.moment._replace(step=self.first_cards) if is_opening else self.moment

    @cached_property
    def shown_step(self) -> Step:
        steps = self.shown_moment.view.this_hand
        if self.shown_moment.step != self.step:
            return with_the_stakes(steps)
        if self.is_summed:
            return summed_up(steps[-len(self.run) :])
        light = steps[-1].spotlight  # players who tie may have used different lines
        return replace(steps[-1], spotlight=light._replace(lines=light.lines[:1]))

    # Another hand

    def begin(self, game: Game, players: int, seed: int | None, deals: int | None) -> Self:
        names, seat = self.play.setup.names, self.seat
        seat = seat if seat is not None and seat < players else None
        if seed is None and seat is None:  # a seat could work a short seed out from its own cards
            seed = (self.play.setup.seed + 1 + secrets.randbelow(SHORT_SEEDS - 1)) % SHORT_SEEDS
        play = game.start(names if len(names) == players else players, seed, deals=deals)
        if game != self.game and (seed is None or seed != self.asked_seed):
            play = _with_a_showdown(play)
        return self.reopen(Moment(play, 0, seat))

    def reopen(self, moment: Moment) -> Self:
        finished = moment._replace(play=moment.play.finish(BOTS["steady"]))
        screen = replace(self, moment=finished, autoplay=False).resumed()
        own = (self.own or self.moment) if screen.example else None
        return replace(screen, opened=screen.run, own=own)

    def resumed(self) -> Self:
        """A special case is known by its play, so it keeps its note in a link or a saved state."""
        cases = examples.examples(self.game) if self.play.setup.deck else ()
        example = next((case for case in cases if case.play == self.play), None)
        return replace(self, example=example, runs=tuple(betting_runs(self.play.steps)))

    def at_own_table(self) -> Self:
        return replace(self, moment=self.own or self.moment, own=None)

    def under_new_rules(self, game: Game) -> Self:
        return TableScreen.under_new_rules(self.at_own_table(), game)

    def on_deal(self, _: str) -> Self:
        return self.at_own_table().redeal(seed=None)

    def on_seed(self, fields: dict[str, str]) -> Self:
        return self.redeal(seed=number_in(fields["seed"], "A seed"))

    def on_example(self, title: str) -> Self:
        example = examples.example(self.game, title)
        screen = self.reopen(Moment(example.play, example.step))
        return replace(screen, example=example, own=self.own or self.moment, asked_seed=None)

    def on_case(self, title: str) -> Self:
        """From the menu, whose first entry is the way back to the learner's own hand."""
        if title:
            return self.on_example(title)
        return self.reopen(self.own._replace(step=0)) if self.own else self

    # Another step, or another seat

    def at_step(self, step: int, autoplay: bool = False) -> Self:
        moment = self.moment._replace(step=max(0, min(step, self.last_step)))
        return replace(self, moment=moment, autoplay=autoplay and step < self.last_step)

    def at_stop(self, place: int, autoplay: bool = False) -> Self:
        return self.at_step(self.stops[max(0, min(place, len(self.stops) - 1))], autoplay)

    def with_step(self, step: int) -> Self:
        screen = self.at_step(whole_number("step", step, 0, 10**9))
        return replace(screen, opened=screen.run)

    def with_seat(self, seat: int | str | None) -> Self:
        return replace(self, moment=self.moment._replace(seat=self.play.view(seat, 0).seat))

    def first_moves(self) -> list[Action]:
        return [("next", ""), ("back", "")]

    def on_next(self, _: str) -> Self:
        return self.at_stop(bisect_right(self.stops, self.step))

    def on_back(self, _: str) -> Self:
        return self.at_stop(bisect_left(self.stops, self.step) - 1)

    def on_slide(self, number: str) -> Self:
        return self.at_stop(number_in(number, "The step") - 1)

    def on_step(self, number: str) -> Self:
        screen = self.at_step(number_in(number, "The step") - 1)
        return replace(screen, opened=screen.run)

    def on_seat(self, seat: str) -> Self:
        return self.with_seat(number_in(seat, "The seat") if seat else None)

    def on_every_bet(self, state: str) -> Self:
        """A run that is on show opens at its first bet, or closes up."""
        screen = self
        if state == "on":
            screen = self.at_step(self.run[0] if self.is_summed else self.step)
        elif self.run:
            screen = self.at_step(self.run[-1])
        return replace(screen, every_bet=state == "on", opened=range(0))

    def on_autoplay(self, _: str) -> Self:
        step = self.stops[0] if self.step == self.last_step else self.step
        return self.at_step(step, not self.autoplay)

    def on_tick(self, _: str) -> Self:
        if not self.autoplay:
            return self
        return self.at_stop(bisect_right(self.stops, self.step), autoplay=True)

    # The page

    def body(self) -> Markup:
        step = self.shown_step
        picture, odds_note = self.drawn(self.shown_moment.view, step)
        is_marked = has_dark_marks(Scene.of(step, you=self.shown_moment.seat))
        stage = controls.beside(
            picture,
            sentence(step.brief if self.narrow and len(step.text) > FOUR_LINES else step.text),
            self.stepper(),
            aside(prose(self.example.note)) if self.example else tag("div"),
            self.slider(),
            small(is_marked and "A dark corner or edge means face down at a real table."),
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
        every_bet = controls.switch("Show every bet", "every_bet", self.every_bet)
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
        return self.shown_step.text


def _with_a_showdown(play: Play) -> Play:
    """This deal, or the first after it that isn't folded out: new rules show best at a showdown."""
    for more in range(DEALS_TO_TRY):
        deal = replay(play.setup._replace(seed=(play.setup.seed + more) % LARGEST_SEED))
        kinds = {step.kind for step in deal.finish(BOTS["steady"]).steps}
        if kinds & {StepKind.SHOWDOWN, StepKind.CLAIM}:
            return deal
    return play
