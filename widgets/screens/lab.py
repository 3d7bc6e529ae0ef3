"""The lab: a belief from the table, tried once, tried a thousand times, and then settled."""

import re
import secrets
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from kit.course.figures import Piles
from kit.course.labs import Belief, beliefs
from kit.course.labs.results import MOST_ROWS, Results, Trial
from kit.engine.game import LARGEST_SEED, Game, read_game
from kit.engine.steps import Step
from kit.errors import ChoiceError, quoted, whole_number
from kit.reading.amounts import read_number
from kit.work import result
from widgets import draw
from widgets.markup import join, tag
from widgets.screens import figure
from widgets.screens.bench import Bench
from widgets.screens.controls import (
    beside,
    button,
    download,
    drawer,
    figures,
    form,
    onward,
    row,
    sentence,
    small,
    text_field,
    toggle,
)
from widgets.screens.screen import Screen

if TYPE_CHECKING:
    from kit.course.labs.experiment import Experiment

MANY = 1_000
LONGEST_GUESS = 80


class LabScreen(Screen):
    title = "{game} lab"
    verb = "Try"
    batches: tuple[int, ...] = (MANY,)
    download = ""
    """The tries as CSV, from when they are asked for until they change."""
    goal = 0
    """The tries that the job is working towards. Without any, it is looking for the truth."""

    def __init__(self, game: Game, seed: int | None = None) -> None:
        seed = secrets.randbelow(10**9) if seed is None else seed
        self.seed = whole_number("seed", seed, 0, LARGEST_SEED)
        self.set_game(read_game(game, "A lab"))

    def set_game(self, game: Game) -> None:
        self.game, self.beliefs, self.tab, self.job = game, beliefs(game), 0, None
        self.benches = (Bench(),) * len(self.beliefs)

    @property
    def belief(self) -> Belief:
        return self.beliefs[self.tab]

    @property
    def experiment(self) -> "Experiment[Any]":
        return self.belief.experiment(self.game)

    @property
    def bench(self) -> Bench:
        return self.benches[self.tab]

    @property
    def tries(self) -> int:
        return self.bench.tally.trials if self.bench.tally else 0

    @property
    def may_guess(self) -> bool:
        return not (self.tries or self.bench.truth or self.bench.paused or self.job)

    @property
    def results(self) -> Results | None:
        """The true values once they are known, and until then the tries so far."""
        tally, truth = self.bench.tally, self.bench.truth
        return truth or (tally.results if tally else None)

    @property
    def deals(self) -> int:
        """The seed of this tab's tries, so that no two tabs deal the same cards."""
        return self.seed * len(self.beliefs) + self.tab

    def change(self, **changes: Any) -> None:
        benches = list(self.benches)
        benches[self.tab] = self.bench._replace(**changes)
        self.benches, self.download = tuple(benches), ""

    # Actions

    def on_tab(self, value: str) -> None:
        if value not in map(str, range(len(self.beliefs))):
            raise ChoiceError(f"This lab has no question {quoted(value)}.")
        self.on_stop("")
        self.tab, self.download = int(value), ""

    def on_guess(self, fields: dict[str, str]) -> None:
        if len(fields["guess"]) > LONGEST_GUESS:
            raise ChoiceError(f"Keep your guess to {LONGEST_GUESS} letters.")
        if self.may_guess:
            self.change(guess=fields["guess"])

    def on_once(self, _: str) -> None:
        self.try_until(self.tries + 1, partial(self.single_try, self.tries))

    def single_try(self, after: int) -> Trial:
        from kit.course.labs.experiment import next_seed

        return self.experiment.once(next_seed(self.deals, after))

    def on_many(self, count: str) -> None:
        more = read_number("The tries", count or self.batches[0], 1, self.batches[-1], ChoiceError)
        self.try_until(max(self.goal if self.job else 0, self.tries) + more, lambda: None)

    def try_until(self, goal: int, trial: Callable[[], Trial | None]) -> None:
        self.on_stop("")
        self.goal, work = goal, self.experiment.trying(self.bench.tally, goal, self.deals)
        self.start("Trying", work, lambda tally: self.change(tally=tally, trial=trial()))

    def on_truth(self, _: str) -> None:
        self.on_stop("")
        self.goal, paused = 0, self.bench.paused
        self.change(trial=None, paused=None)
        if not self.bench.truth:
            work = paused.work if paused else self.experiment.settling()
            self.start("Finding the true value", work, lambda truth: self.change(truth=truth))

    def on_data(self, _: str) -> None:
        if not (tally := self.bench.tally):
            raise ChoiceError("There is nothing to download until you have tried it.")
        self.on_stop("")
        self.goal, work = tally.trials, self.experiment.recounting(tally, self.deals)
        self.start("Gathering", work, lambda rows: setattr(self, "download", rows.to_csv()))

    def on_stop(self, _: str) -> None:
        if self.job and not self.goal:
            self.change(paused=self.job)
        self.job = None

    def on_again(self, _: str) -> None:
        self.job, self.seed = None, self.seed + 1
        self.change(**Bench()._asdict())

    # Keeping

    def save(self) -> dict[str, Any]:
        benches = [bench.saved() for bench in self.benches]
        state = {"rules": self.game.changed_rules, "seed": self.seed, "tab": self.tab}
        is_fresh = not (self.tab or any(benches))  # then its random seed is left out
        return {"version": self.version} | ({} if is_fresh else state | {"benches": benches})

    def restore(self, saved: dict[str, Any]) -> None:
        if "benches" not in saved:
            return
        self.set_game(type(self.game)(**saved["rules"]))
        self.seed = saved["seed"]
        for self.tab, bench in enumerate(saved["benches"]):
            if bench:
                self.change(**Bench.restored(bench, self.experiment, self.single_try)._asdict())
        self.tab = saved["tab"]

    # Showing

    def body(self) -> Markup:
        tabs = [
            toggle(belief.title, "tab", tab, tab == self.tab, "kt-quiet")
            for tab, belief in enumerate(self.beliefs)
        ]
        return join(
            tag("p", tag("q", self.belief.saying), " ", self.belief.question, cls="kt-saying"),
            self.buttons(),
            beside(self.shown(), self.words()),
            tabs[1:] and tag("div", tabs, cls="kt-row", role="group", aria_label="Questions"),
            self.numbers(),
        )

    def guess(self) -> Markup:
        guess = self.bench.guess
        if not self.may_guess:
            return small(guess.strip() and ["Your guess: ", tag("q", tag("bdi", guess))])
        label = "Your guess, in any words"
        box = text_field(label, "guess", guess, maxlength=LONGEST_GUESS, data_action="guess")
        return form("once", box, cls="kt-row kt-grow")

    def buttons(self) -> Markup:
        steps = [
            (f"{self.verb} once", "once", ""),
            *((f"{self.verb} {count:,} times", "many", count) for count in self.batches),
            ("See the true value", "truth", ""),
        ]
        due = None if self.bench.truth else sum(self.tries >= it for it in (1, *self.batches))
        buttons = [button(*it, cls="kt-main" * (at == due)) for at, it in enumerate(steps)]
        return row(buttons, cls="kt-tries")

    def shown(self) -> Markup:
        trial, tally, truth, *_ = self.bench
        if trial and isinstance(trial.step, Step):
            return draw.table(trial.step, you=0, narrow=self.narrow)
        if trial and isinstance(trial.step, Piles):
            return figure.shown(trial.step)
        if results := self.results:
            return draw.chart(results, tally.results if tally and truth else None, self.narrow)
        return Markup() if self.narrow else draw.table(self.face_down())

    def face_down(self) -> Step:
        return self.game.start(self.game.size_near(self.belief.players), 1).steps[-1].seen_by(None)

    def words(self) -> Markup:
        trial, truth = self.bench.trial, self.bench.truth
        again = button("Start again", "again", cls="kt-quiet", disabled=self.bench == Bench())
        said, guess = sentence(self.said()), self.guess()
        lead = (said, guess) if self.may_guess else (guess, said)
        return join(
            tag("div", lead, self.progress(), cls="kt-lead"),
            row(onward() if truth else None, again),
            small(truth.method) if truth and not trial else None,
            small(f"Your tries so far: {self.tries:,}.") if truth and not trial else None,
            small(tag("b", "Assumes: "), self.belief.assumes),
        )

    def said(self) -> str:
        trial, tally, truth, paused, _ = self.bench
        if trial:
            return f"{self.verb} {self.tries:,}. {trial.text}"
        if truth:
            return self.experiment.finding(truth)
        if paused:
            return "The search is unfinished. Ask for the true value again to carry on."
        if tally:
            return (
                f"That makes {self.tries:,} tries. Some of what you see is luck: try more, and "
                "watch what moves."
            )
        return "Is that so? Make your guess, then deal a hand and see."

    def numbers(self) -> Markup | None:
        _, tally, truth, *_ = self.bench
        tables = [
            _figures(results, title)
            for results, title in [
                (truth, "the true values"),
                (tally and tally.results, f"your tries ({self.tries:,})"),
            ]
            if results
        ]
        return drawer("The numbers", tables, self.data() if tally else None) if tables else None

    def data(self) -> Markup:
        if self.download:
            name = "-".join(re.findall(r"\w+", f"{self.game.slug} {self.belief.title}".lower()))
            offer = download(
                "Download the CSV file", f"{name}.csv", self.download.encode("utf-8-sig")
            )
        else:
            offer = button("Get the data", "data")
        limit = f", up to the first {MOST_ROWS:,}" * (self.tries > MOST_ROWS)
        return row(offer, small(f"A row for each of your tries{limit}, for a spreadsheet."))

    def announcement(self) -> str:
        return "Working." if self.job else "" if self.may_guess else self.said()

    def picture(self) -> str:
        """The chart so far. Before any try, that of one batch which is always the same."""
        if self.results:
            return draw.chart(self.results)
        tries = min(MANY, self.experiment.at_once)
        return draw.chart(result(self.experiment.trying(None, tries, 0)).results)

    def caption(self) -> str:
        return f"“{self.belief.saying}” {self.belief.question}"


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
