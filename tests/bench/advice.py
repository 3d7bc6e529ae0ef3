"""How long advice takes at a full table, reasons included, early and late in an evening."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from math import inf
from time import process_time

import kit
from tests.bench.duel import at_every_limit
from tests.bench.players import steady
from tests.bench.result import Result

LATE = 100
EVERY = 3
"""One choice in so many is timed. A full table still has some in each round."""


def measure() -> Iterator[Result]:
    recipes = at_every_limit(type(kit.recipe(name)) for name in kit.RECIPES)
    deals = dict.fromkeys(at_every_limit(kit.GAMES.values()), LATE)
    deals |= {game: 1 for game in recipes if "'none'" not in repr(game)}
    with ProcessPoolExecutor(2) as pool:
        times = dict(zip(deals, pool.map(slowest_by_hand, deals, deals.values()), strict=True))
    for hand in 1, LATE:
        game = max(times, key=lambda one: times[one].get(hand, 0))
        measured = f"{times[game][hand] * 1000:.0f} ms, in {game!r}"
        job = f"The slowest advice at a full table, in hand {hand}"
        yield Result(job, measured, "150 ms", times[game][hand] <= 0.15)


def slowest_by_hand(game, deals):
    """The stacks are deep, so that the table is still full at the end."""
    deep = {"stack": 1_000_000, "lives": 20}
    depth = {rule: value for rule, value in deep.items() if hasattr(game, rule)}
    game = type(game)(**game.changed_rules, **depth)
    play, slowest = game.start(game.table_sizes[-1], seed=0, deals=deals), {1: 0.0, deals: 0.0}
    choices = count()
    while play.decision:
        if (hand := play.table.hand_number) in slowest and not next(choices) % EVERY:
            slowest[hand] = max(slowest[hand], timed(play, slowest[hand]))
        play = play.choose(steady(play))
    return slowest


def timed(play, slowest):
    """A time that would be the slowest so far is the best of three."""
    times = []
    while len(times) < 3 and min(times, default=inf) > slowest:
        started = process_time()
        kit.advise(play.view(play.decision.seat))
        times.append(process_time() - started)
    return min(times)
