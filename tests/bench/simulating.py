"""Whole hands a second, beside PokerKit, and how time and memory grow."""

import tracemalloc
from collections.abc import Iterator
from itertools import count

import pokerkit

import kit
from tests.bench.result import Result
from tests.bench.timing import race

OURS, THEIRS, LONG = 1_000, 100, 10_000
SEEDS = count()


def calling(view):
    return view.decision.options[0]


def ours(hands=OURS):
    return kit.simulate(kit.SlotMachine(), 4, hands, calling, next(SEEDS))


def theirs():
    for _ in range(THEIRS):
        omaha = pokerkit.PotLimitOmahaHoldem
        state = omaha.create_state(tuple(pokerkit.Automation), True, 0, (1, 2), 2, 100, 4)
        while state.status:
            state.check_or_call()


def peak(hands):
    tracemalloc.start()
    ours(hands)
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return most / 1e6


def measure() -> Iterator[Result]:
    short, peer = race(ours, theirs)
    times = (peer / THEIRS) / (short / OURS)
    yield Result(
        "Simulate four-handed Slot Machine, all calling",
        f"{OURS / short:.0f} hands/s, {times:.1f}× PokerKit's pot-limit Omaha "
        f"({THEIRS / peer:.0f})",
        "15×",
        times >= 15,
    )
    short, long = race(ours, lambda: ours(LONG), rounds=2)
    small, large = peak(OURS), peak(LONG)
    yield Result(
        "Ten times the hands (1,000 to 10,000)",
        f"{long / short:.1f}× the time; {large / small:.1f}× the memory ({large:.0f} MB)",
        "at most 11× each",
        max(long / short, large / small) <= 11,
    )
