"""Moving through a finished play, with each run of betting as one step unless it is asked for."""

from bisect import bisect_left, bisect_right
from dataclasses import replace

from kit import Step
from kit.bots import BOTS
from kit.errors import whole_number
from widgets.screens.betting_runs import WAGERS, betting_runs, summed_up
from widgets.screens.controls import number_in
from widgets.screens.moment import Moment
from widgets.screens.screen import Move
from widgets.screens.tabletop import Tabletop

BETTING = ("summed", "every", "skipped")


class Stepping(Tabletop):
    """`step` always numbers the play's own steps. A summed run goes by the last of its steps."""

    autoplay = False
    betting = "summed"
    runs: list[range]
    opened = range(0)
    """A run that is shown bet by bet, because one of its steps was asked for by number."""

    def reopen(self, moment: Moment) -> None:
        self.moment = moment._replace(play=moment.play.finish(BOTS["steady"]))
        self.runs = betting_runs(self.play.steps)
        self.opened, self.autoplay = self.run, False

    @property
    def last_step(self) -> int:
        return len(self.play.steps) - 1

    @property
    def run(self) -> range:
        """The run of betting that this step is in, if any."""
        return next((run for run in self.runs if self.step in run), range(0))

    @property
    def is_summed(self) -> bool:
        return self.betting == "summed" and bool(self.run) and self.run != self.opened

    @property
    def stops(self) -> list[int]:
        """The steps that are shown."""
        steps, passed = self.play.steps, set()
        if self.betting == "summed":
            passed = {step for run in self.runs if run != self.opened for step in run[:-1]}
            repeats = {n for n, step in enumerate(steps[:-1]) if step.facts.get("again")}
            passed |= repeats - {self.step}  # a side pot reads out the same hands
        elif self.betting == "skipped":
            passed = {n for n in range(1, self.last_step) if steps[n].kind in WAGERS} - {self.step}
        return [step for step in range(len(steps)) if step not in passed]

    def shown_step(self) -> Step:
        steps = self.moment.view.this_hand
        if self.is_summed:
            return summed_up(steps[-len(self.run) :])
        light = steps[-1].spotlight  # players who tie may have used different lines
        return replace(steps[-1], spotlight=light._replace(lines=light.lines[:1]))

    def go(self, step: int, autoplay: bool = False) -> None:
        self.moment = self.moment._replace(step=max(0, min(step, self.last_step)))
        self.autoplay = autoplay and step < self.last_step

    def go_to_stop(self, place: int, autoplay: bool = False) -> None:
        stops = self.stops
        self.go(stops[max(0, min(place, len(stops) - 1))], autoplay)

    def set_step(self, step: int) -> None:
        self.go(whole_number("step", step, 0, 10**9))
        self.opened = self.run

    def first_moves(self) -> list[Move]:
        return [("next", ""), ("back", "")]

    # Actions

    def on_next(self, _: str) -> None:
        self.go_to_stop(bisect_right(self.stops, self.step))

    def on_back(self, _: str) -> None:
        self.go_to_stop(bisect_left(self.stops, self.step) - 1)

    def on_slide(self, number: str) -> None:
        self.go_to_stop(number_in(number, "The step") - 1)

    def on_step(self, number: str) -> None:
        self.go(number_in(number, "The step") - 1)
        self.opened = self.run

    def on_every_bet(self, state: str) -> None:
        """A run that is on show opens at its first bet, or closes up."""
        if state == "on":
            self.go(self.run[0] if self.is_summed else self.step)
        elif self.run:
            self.go(self.run[-1])
        self.betting, self.opened = "every" if state == "on" else "summed", range(0)

    def on_skip_bets(self, state: str) -> None:
        self.betting = "skipped" if state == "on" else "every"

    def on_autoplay(self, _: str) -> None:
        self.go(self.stops[0] if self.step == self.last_step else self.step, not self.autoplay)

    def on_tick(self, _: str) -> None:
        if self.autoplay:
            self.go_to_stop(bisect_right(self.stops, self.step), autoplay=True)
