"""The lab: a saying from the table, tried once, tried a thousand times, and then settled."""

import secrets
from functools import lru_cache
from time import monotonic
from typing import TYPE_CHECKING, Any, NamedTuple

from markupsafe import Markup

from kit.course.lore import Lore, Results, Trial, lore_of
from kit.engine.game import LARGEST_SEED, Game
from kit.engine.steps import Step
from kit.errors import ChoiceError, quoted, whole_number
from widgets import draw
from widgets.markup import join, tag
from widgets.screens.controls import button, drawer, row, sentence, small, stage
from widgets.screens.working import Working, figures

if TYPE_CHECKING:
    from kit.course.lore.experiment import Experiment, Tally

MANY = 1_000
SECONDS_AT_ONCE = 0.4


class Bench(NamedTuple):
    """How far the learner has got with one saying."""

    trial: Trial | None = None
    """The single try that is on the table, if that was the last thing asked for."""
    tally: "Tally | None" = None
    long_run: "Tally | None" = None
    truth: Results | None = None


class Job(NamedTuple):
    """Add tries to one of a bench's tallies, until it has `goal` of them."""

    tally: str
    goal: int


class Lab(Working):
    """Test a game's table lore. The same `seed` gives the same tries."""

    job: Job | None = None

    def __init__(self, game: Game, seed: int | None = None) -> None:
        self.sayings = lore_of(game)
        self.game, self.label = game, f"{game.title} lab"
        seed = secrets.randbelow(10**9) if seed is None else seed
        self.seed = whole_number("seed", seed, 0, LARGEST_SEED)
        self.tab = 0
        self.benches = (Bench(),) * len(self.sayings)

    @property
    def lore(self) -> Lore:
        return self.sayings[self.tab]

    @property
    def experiment(self) -> "Experiment[Any]":
        return self.lore.experiment(self.game)

    @property
    def bench(self) -> Bench:
        return self.benches[self.tab]

    @property
    def tries(self) -> int:
        return self.bench.tally.trials if self.bench.tally else 0

    @property
    def deals(self) -> int:
        """The seed of this tab's tries, so that no two tabs deal the same cards."""
        return self.seed * len(self.sayings) + self.tab

    def change(self, **changes: Any) -> None:
        benches = list(self.benches)
        benches[self.tab] = self.bench._replace(**changes)
        self.benches = tuple(benches)

    # Actions

    def on_tab(self, value: str) -> None:
        if value not in map(str, range(len(self.sayings))):
            raise ChoiceError(f"This lab has no question {quoted(value)}.")
        self.tab, self.job = int(value), None

    def on_once(self, _: str) -> None:
        from kit.course.lore.experiment import next_seed

        trial = self.experiment.once(next_seed(self.deals, self.tries))
        tally = self.experiment.extend(self.bench.tally, self.tries + 1, self.deals)
        self.job = None
        self.change(trial=trial, tally=tally)

    def on_many(self, _: str) -> None:
        waiting = self.job.goal if self.job and self.job.tally == "tally" else self.tries
        self.job = Job("tally", waiting + MANY)
        self.on_work("")

    def on_truth(self, _: str) -> None:
        self.job = None
        if truth := self.bench.truth or self.experiment.exact():
            self.change(truth=truth, trial=None)
        else:
            self.job = Job("long_run", self.experiment.long_run)
            self.on_work("")

    def on_work(self, _: str) -> None:
        due = monotonic() + SECONDS_AT_ONCE
        while self.job:
            name, goal = self.job
            seed = self.deals if name == "tally" else None
            tally = self.experiment.extend(getattr(self.bench, name), goal, seed)
            self.change(**{name: tally})
            if name == "tally":
                self.change(trial=None)
            if tally.trials >= goal:
                self.job = None
                if name == "long_run":
                    self.change(truth=tally.results, trial=None)
            if monotonic() >= due:
                break

    def on_stop(self, _: str) -> None:
        self.job = None

    def on_again(self, _: str) -> None:
        self.job, self.seed = None, self.seed + 1
        self.change(**Bench()._asdict())

    # Showing

    def body(self) -> Markup:
        tabs = [
            button(lore.title, "tab", tab, "kt-quiet", aria_pressed=str(tab == self.tab).lower())
            for tab, lore in enumerate(self.sayings)
        ]
        return join(
            tag("div", tabs, cls="kt-row", role="group", aria_label="Questions")
            if tabs[1:]
            else None,
            tag("p", tag("q", self.lore.saying), " ", self.lore.question, cls="kt-saying"),
            self.buttons(),
            stage(self.shown(), self.words()),
            self.numbers(),
        )

    def buttons(self) -> Markup:
        bench = self.bench
        due = "once" if not self.tries else "many" if self.tries < MANY else "truth"
        words = {"once": "Try once", "many": f"Try {MANY:,} times", "truth": "See the true value"}
        return row(
            [
                button(text, action, cls="kt-main" if action == due and not bench.truth else "")
                for action, text in words.items()
            ],
            button("Start again", "again", cls="kt-quiet", disabled=bench == Bench()),
        )

    def shown(self) -> Markup:
        trial, tally, _, truth = self.bench
        if trial:
            return draw.table(trial.step, you=0, narrow=self.narrow)
        if tally or truth:
            return _plot(tally.results if tally else None, truth, self.narrow)
        return draw.table(self.face_down(), narrow=self.narrow)

    def face_down(self) -> Step:
        return self.game.start(self.lore.players, seed=1).steps[-1].seen_by(None)

    def words(self) -> Markup:
        trial, _, long_run, truth = self.bench
        progress = None
        if self.job and self.job.tally == "tally":
            progress = self.progress("Tries", self.tries, self.job.goal)
        elif self.job and long_run:
            progress = self.progress("The long run", long_run.trials, self.job.goal)
        return join(
            tag("div", progress),
            sentence(self.said()),
            small(truth.method) if truth and not trial else None,
            small(f"Your tries so far: {self.tries:,}.") if truth and not trial else None,
            small(tag("b", "Assumes: "), self.lore.assumes),
        )

    def said(self) -> str:
        trial, tally, long_run, truth = self.bench
        if trial:
            return f"Try {self.tries:,}. {trial.text}"
        if truth:
            return self.experiment.finding(truth)
        if long_run and not self.job:
            return "The long run is unfinished. Ask for the true value again to carry on."
        if tally:
            return (
                f"That makes {self.tries:,} tries. Some of what you see is luck: try more, and "
                "watch what moves."
            )
        return "Is that so? Make your guess, then deal a hand and see."

    def numbers(self) -> Markup | None:
        _, tally, _, truth = self.bench
        tables = [
            _figures(results, title)
            for results, title in [
                (truth, "the true values"),
                (tally and tally.results, f"your tries ({self.tries:,})"),
            ]
            if results
        ]
        return drawer("The numbers", tables) if tables else None

    def announcement(self) -> str:
        return "Working." if self.job else "" if self.bench == Bench() else self.said()

    def picture(self) -> str:
        return draw.table(self.face_down())


@lru_cache(4)
def _plot(tally: Results | None, truth: Results | None, narrow: bool) -> Markup:
    from widgets import plots

    axes = next(results.axes for results in (truth, tally) if results)
    description = f"Plot. {axes.measure}. {axes.along}. The same figures are under “The numbers”."
    return plots.svg(lambda: plots.lab_figure(tally, truth, narrow), description, narrow)


def _figures(results: Results, title: str) -> Markup:
    axes, with_margins = results.axes, results.trials is not None
    caption = f"{axes.measure}: {title}."
    if axes.moves:
        caption += f" Above zero, {axes.moves[0]}; below it, {axes.moves[1]}."
    if with_margins:
        caption += " ± covers the truth about 19 times in 20."

    def cell(label: str, series: str) -> Markup | str:
        if (value := results.at(label).get(series)) is None:
            return "not yet"
        margin = with_margins and value.margin and tag("small", axes.spell_margin(value.margin))
        return join(axes.spell(value.mean), " ", margin or None)

    rows = ([label, *(cell(label, series) for series in axes.series)] for label in axes.labels)
    return figures(caption, [axes.along, *(name or axes.measure for name in axes.series)], rows)
