"""How far the learner has got with one of a lab's beliefs."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from kit.chart import Value
from kit.course.labs.results import Results, Trial
from widgets.screens.job import Job

if TYPE_CHECKING:
    from kit.course.labs.experiment import Experiment, Tally


class Bench(NamedTuple):
    trial: Trial | None = None
    """The single try that is on the table, if that was the last thing asked for."""
    tally: "Tally | None" = None
    truth: Results | None = None
    paused: Job | None = None
    """The search for the truth, if it was stopped."""
    guess: str = ""

    def saved(self) -> dict[str, Any]:
        trial, tally, truth, _, guess = self
        parts = {
            "guess": guess,
            "tries": tally and [tally.trials, tally.sums.tolist(), tally.batches],
            "truth": truth and [truth.trials, truth.rows],
            "on_the_table": bool(trial),
        }
        return {name: part for name, part in parts.items() if part}

    @classmethod
    def restored(
        cls, saved: dict[str, Any], experiment: "Experiment[Any]", try_after: Callable[[int], Trial]
    ) -> "Bench":
        bench = cls(guess=str(saved.get("guess", "")))
        if "tries" in saved:
            tally = experiment.tallied(*saved["tries"])
            trial = try_after(tally.trials - 1) if "on_the_table" in saved else None
            bench = bench._replace(tally=tally, trial=trial)
        if "truth" in saved:
            trials, rows = saved["truth"]
            values = tuple(tuple(it and Value(*it) for it in row) for row in rows)
            bench = bench._replace(truth=Results(experiment.axes, values, trials, true=True))
        return bench
