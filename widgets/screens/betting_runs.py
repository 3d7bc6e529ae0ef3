"""Runs of betting in a play, and one sentence that sums each up."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from kit import Step, StepKind
from kit.engine.steps import Spotlight
from kit.words import capital, listed, spelled

BETTING = StepKind.CHECK, StepKind.CALL, StepKind.BET, StepKind.RAISE, StepKind.FOLD
MOST_NAMED = 3


def is_betting(step: Step) -> bool:
    """A fold counts only as the answer to a bet: in some games it is a declaration."""
    return step.kind in BETTING and step.actor is not None and "all_in" in step.facts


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


def _doing(steps: Sequence[Step], one: str, many: str) -> str:
    if len(steps) > MOST_NAMED:
        return f"{spelled(len(steps))} players {many}"
    names = listed(step.facts["who"] for step in steps)
    return names and f"{names} {many if steps[1:] else one}"
