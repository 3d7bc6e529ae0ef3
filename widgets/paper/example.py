"""A rule card's worked example: a small table, and what comes of it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from kit.course.decisions import steady
from kit.course.drills.asking import position
from kit.course.examples import lessons_of
from kit.engine.decision import Decision
from kit.engine.game import Game
from kit.engine.play import Play
from kit.engine.steps import Spotlight, Step, StepKind
from kit.engine.verdict import Verdict

SAMPLE_DEALS = 20
SHORT = 300  # letters


class Worked(NamedTuple):
    """A table to print, and its verdict in words."""

    title: str
    step: Step
    explanation: str


def worked_example(game: Game) -> Worked | None:
    """The example that shows most of the rules in force, if the game has one that can be read."""
    verdict = _showdown(game)
    if verdict is None:
        return None
    if verdict.table.arrows:
        return _as_dealt(game)
    every_hand = Spotlight.joining(step.spotlight for step in verdict.steps)
    return Worked(
        "A showdown", replace(verdict.steps[-1], spotlight=every_hand), verdict.explanation
    )


def _as_dealt(game: Game) -> Worked | None:
    """Where cards change hands, the last picture can't show why, so draw the first."""
    sample = lessons_of(game).sample
    if sample is None:
        return None
    table = position(game, list(sample.hands), sample.board, list(sample.hands.values()), pot=0)
    verdict = game.settle(table)
    return Worked("A hand, as dealt", replace(verdict.steps[-1], table=table), verdict.explanation)


def _showdown(game: Game) -> Verdict | None:
    seen = []
    for verdict in _small_hands(game):
        if all(_merits(verdict)) and len(verdict.explanation) < SHORT:
            return verdict
        seen.append(verdict)
    return max(
        seen, key=lambda verdict: (_merits(verdict), -len(verdict.explanation)), default=None
    )


def _small_hands(game: Game) -> Iterator[Verdict]:
    """The ends of some hands in which nobody bets."""

    def choose(play: Play, decision: Decision) -> str:
        return decision.options[0] if decision.kind == "bet" else steady(play, decision)

    players = game.size_near(2 if game.hand_size > 1 else 4)
    for seed in range(SAMPLE_DEALS):
        play = game.start(players, seed).advance(choose, until=lambda play, _: play.verdicts)
        yield from play.verdicts[:1]


def _merits(verdict: Verdict) -> tuple[bool, ...]:
    """What makes an example worth printing, the most important first."""
    game, seats = verdict.game, verdict.table.seats
    winners = [reason.spotlight.seats for reason in verdict.reasons if reason.kind == StepKind.WIN]
    everyone_stayed = all(seat.status == "in" for seat in seats)
    choices_differ = len({seat.declared for seat in seats}) > 1 or not game.declarations
    both_halves = all(reason.kind != StepKind.UNCLAIMED for reason in verdict.reasons)
    halves_part = both_halves and len(set(winners)) == len(winners)
    wild_plays = bool(verdict.steps[-1].spotlight.became) or not getattr(game, "has_wilds", False)
    return everyone_stayed, choices_differ, halves_part, wild_plays
