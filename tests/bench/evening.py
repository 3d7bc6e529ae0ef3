"""A turn of seven-seat Bingo in hand 100 of an evening, beside one in hand 2.

Everyone checks, so that both hands have all seven in. Each figure is the mean over every turn of
that hand in several evenings. A click is all that the kernel does for one: the move, the
redrawing, and saving the screen to a file.
"""

import os
from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean
from tempfile import TemporaryDirectory
from time import process_time
from unittest.mock import patch

import kit
import widgets
from tests.bench.result import Result

SEEDS = range(4)
EARLY, LATE = 2, 100


def start_of(hand, seed):
    play = kit.Bingo(stack=10_000).start(7, seed, deals=100)
    while play.table.hand_number < hand:
        play = play.choose(play.decision.options[0])
    return play


def goes_on(play, start):
    return play.decision and play.table.hand_number == start.table.hand_number


def turns(start):
    """Play the hand out, with a view for every turn, and pause after each."""
    play = start
    yield
    while goes_on(play, start):
        play = play.choose(play.view(play.decision.seat).decision.options[0])
        yield


def clicks(start):
    """The same, on a device that friends pass round: a click to look, and one to choose."""
    table = widgets.PlayTable(start.game, against="friends")
    table.receive({"action": "hello", "value": {"tab": "bench", "width": "narrow"}})
    table.play = start
    yield
    while goes_on(table.play, start):
        table.handle("look")
        yield
        table.handle("choose", table.play.decision.options[0])
        assert not table.notice, table.notice
        yield


def mean_gap(job, starts):
    """The mean time from one of a job's pauses to the next."""
    runs = ([process_time() for _ in job(start)] for start in starts)
    return fmean(after - before for run in runs for before, after in pairwise(run))


def measure() -> Iterator[Result]:
    hands = [[start_of(hand, seed) for seed in SEEDS] for hand in (EARLY, LATE)]
    with TemporaryDirectory() as folder, patch.dict(os.environ, KITCHEN_TABLE_STATE=folder):
        for name, job in ("A turn in the engine", turns), ("A click", clicks):
            rounds = [[mean_gap(job, starts) for starts in hands] for _ in range(3)]
            early, late = map(min, zip(*rounds, strict=True))
            yield Result(
                f"{name}, hand {LATE} of seven-seat Bingo against hand {EARLY}",
                f"{late * 1e3:.2f} ms, {late / early:.1f}× ({early * 1e3:.2f} ms)",
                "1.5×",
                late <= 1.5 * early,
            )
