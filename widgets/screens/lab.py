"""The lab: a belief from the table, tried once, tried a thousand times, and then settled."""

import re
import secrets
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from markupsafe import Markup

from kit.engine.errors import ChoiceError, quoted
from kit.engine.game import Game, read_game
from kit.engine.reading import read_number
from kit.engine.table import Step
from kit.teaching.labs import MOST_ROWS, Belief, Results, Trial, beliefs
from kit.teaching.scene import CardRows
from kit.work import result
from widgets import draw
from widgets.draw.figures import drawn, face_down
from widgets.markup import join, tag
from widgets.screens.codec import Unsaved
from widgets.screens.controls import (
    beside,
    button,
    download,
    drawer,
    figures,
    form,
    onward,
    read_seed,
    row,
    sentence,
    small,
    text_field,
    toggle,
)
from widgets.screens.screen import Job, Screen

if TYPE_CHECKING:
    from kit.teaching.experiment import Experiment, RunningTotals

MANY = 1_000
LONGEST_GUESS = 80


class Tries(NamedTuple):
    """A `Tally` without NumPy, which a lab doesn't load until the first try."""

    trials: int
    sums: Any
    batches: tuple[int, ...]


@dataclass(frozen=True)
class Inquiry:
    """How far the learner has got with one belief."""

    guess: str = ""
    tries: Tries | None = None
    truth: Results | None = None
    shows_last_try: bool = False
    """Whether a single try was the last thing asked for."""
    paused: Unsaved[Job | None] = None
    """The search for the truth, if it was stopped."""


@dataclass(frozen=True)
class LabScreen(Screen):
    title = "{game} lab"
    verb: ClassVar[str] = "Try"
    batches: ClassVar[tuple[int, ...]] = (MANY,)

    game: Game
    seed: int | None = None
    """Unless the notebook gives one, it is drawn at the first try."""
    _: KW_ONLY
    tab: int = 0
    inquiries: Mapping[int, Inquiry] = field(default_factory=dict)
    """By tab."""
    goal: Unsaved[int] = 0
    """The tries that the job is working towards. Without any, it is looking for the truth."""
    download: Unsaved[str] = ""
    """The tries as CSV, from when they are asked for until they change."""

    @classmethod
    def create(cls, game: Game, seed: int | None = None, **fields: Any) -> Self:
        seed = None if seed is None else read_seed(seed)
        return cls(read_game(game, "A lab"), seed, **fields)

    def with_game(self, game: Game) -> Self:
        return replace(self, game=game, tab=0, inquiries={}, download="", job=None)

    @cached_property
    def beliefs(self) -> tuple[Belief, ...]:
        return tuple(beliefs(self.game))

    @property
    def belief(self) -> Belief:
        return self.beliefs[self.tab]

    @property
    def experiment(self) -> "Experiment[Any]":
        return self.belief.experiment(self.game)

    @property
    def inquiry(self) -> Inquiry:
        return self.inquiries.get(self.tab, Inquiry())

    @property
    def tries(self) -> int:
        return self.inquiry.tries.trials if self.inquiry.tries else 0

    @cached_property
    def tally(self) -> "RunningTotals | None":
        return self.experiment.tallied(*self.inquiry.tries) if self.inquiry.tries else None

    @cached_property
    def trial(self) -> Trial | None:
        """The single try that is on the table."""
        if not self.inquiry.shows_last_try:
            return None
        from kit.teaching.experiment import next_seed

        return self.experiment.once(next_seed(self.tabs_seed, self.tries - 1))

    @property
    def may_guess(self) -> bool:
        return not (self.tries or self.inquiry.truth or self.inquiry.paused or self.job)

    @property
    def results(self) -> Results | None:
        """The true values once they are known, and until then the tries so far."""
        return self.inquiry.truth or (self.tally.results if self.tally else None)

    @property
    def tabs_seed(self) -> int:
        """No two tabs deal the same cards."""
        return (self.seed or 0) * len(self.beliefs) + self.tab

    def noting(self, **changes: Any) -> Self:
        """With changes to this tab's inquiry."""
        inquiries = {**self.inquiries, self.tab: replace(self.inquiry, **changes)}
        return replace(self, inquiries=inquiries, download="")

    # Actions

    def on_tab(self, value: str) -> Self:
        if value not in map(str, range(len(self.beliefs))):
            raise ChoiceError(f"This lab has no question {quoted(value)}.")
        return replace(self.on_stop(""), tab=int(value), download="")

    def on_guess(self, fields: dict[str, str]) -> Self:
        if len(fields["guess"]) > LONGEST_GUESS:
            raise ChoiceError(f"Keep your guess to {LONGEST_GUESS} letters.")
        return self.noting(guess=fields["guess"]) if self.may_guess else self

    def on_once(self, _: str) -> Self:
        return self.trying(self.tries + 1, is_single=True)

    def on_many(self, count: str) -> Self:
        more = read_number("The tries", count or self.batches[0], 1, self.batches[-1], ChoiceError)
        return self.trying(max(self.goal if self.job else 0, self.tries) + more, is_single=False)

    def trying(self, goal: int, is_single: bool) -> Self:
        def take(lab: Self, tally: "RunningTotals") -> Self:
            tries = Tries(tally.trials, tally.sums.tolist(), tally.batches)
            return lab.noting(tries=tries, shows_last_try=is_single)

        seed = secrets.randbelow(10**9) if self.seed is None else self.seed
        lab = replace(self.on_stop(""), goal=goal, seed=seed)
        return lab.working("Trying", self.experiment.trying(self.tally, goal, lab.tabs_seed), take)

    def on_truth(self, _: str) -> Self:
        stopped = replace(self.on_stop(""), goal=0)
        lab, paused = stopped.noting(shows_last_try=False, paused=None), stopped.inquiry.paused
        if lab.inquiry.truth:
            return lab
        work = paused.work if paused else self.experiment.settling()
        return lab.working("Finding the true value", work, lambda lab, true: lab.noting(truth=true))

    def on_data(self, _: str) -> Self:
        if not self.tally:
            raise ChoiceError("There is nothing to download until you have tried it.")
        work = self.experiment.recounting(self.tally, self.tabs_seed)
        return replace(self.on_stop(""), goal=self.tries).working(
            "Gathering", work, lambda lab, rows: replace(lab, download=rows.to_csv())
        )

    def on_stop(self, _: str) -> Self:
        is_seeking_truth = self.job and not self.goal
        return replace(self.noting(paused=self.job) if is_seeking_truth else self, job=None)

    def on_again(self, _: str) -> Self:
        seed = None if self.seed is None else self.seed + 1
        return replace(self.noting(**vars(Inquiry())), seed=seed, job=None)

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
            tabs[1:] and row(tabs, role="group", aria_label="Questions"),
            self.numbers(),
        )

    def guess(self) -> Markup:
        guess = self.inquiry.guess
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
        passed = sum(self.tries >= count for count in (1, *self.batches))
        due = None if self.inquiry.truth else steps[passed]
        buttons = [button(*step, cls="kt-main" if step == due else "") for step in steps]
        return row(buttons, cls="kt-tries")

    def shown(self) -> Markup:
        trial, tally, truth = self.trial, self.tally, self.inquiry.truth
        if trial and isinstance(trial.step, Step):
            return draw.table(trial.step, you=0, narrow=self.narrow)
        if trial and isinstance(trial.step, CardRows):
            return drawn(trial.step)
        if results := self.results:
            return draw.chart(results, tally.results if tally and truth else None, self.narrow)
        return Markup() if self.narrow else face_down(self.game, self.belief.players)

    def words(self) -> Markup:
        trial, truth = self.trial, self.inquiry.truth
        again = button("Start again", "again", cls="kt-quiet", disabled=self.inquiry == Inquiry())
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
        trial, tally, truth = self.trial, self.tally, self.inquiry.truth
        if trial:
            return f"{self.verb} {self.tries:,}. {trial.text}"
        if truth:
            return self.experiment.finding(truth)
        if self.inquiry.paused:
            return "The search is unfinished. Ask for the true value again to carry on."
        if tally:
            return (
                f"That makes {self.tries:,} tries. Some of what you see is luck: try more, and "
                "watch what moves."
            )
        return "Is that true? Make your guess, then deal a hand and see."

    def numbers(self) -> Markup | None:
        tally, truth = self.tally, self.inquiry.truth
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
        limit = f", up to the first {MOST_ROWS:,}" if self.tries > MOST_ROWS else ""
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
        caption += " The true value is within the ± about 19 times in 20."

    def cell(label: str, series: str) -> Markup | str:
        if (value := results.at(label).get(series)) is None:
            return "not yet"
        margin = with_margins and value.margin and tag("small", axes.spell_margin(value.margin))
        return join(axes.spell(value.mean), " ", margin or None)

    rows = ([label, *(cell(label, series) for series in axes.series)] for label in axes.labels)
    return figures(caption, [axes.along, *(name or axes.measure for name in axes.series)], rows)
