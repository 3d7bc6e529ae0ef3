"""The coached bot against the other two at once, and the solver's regret."""

from collections.abc import Iterator
from time import process_time

import kit
from tests.bench.result import Result

# The nearer that Steady is to perfect play, the more hands it takes to tell the two apart.
HANDS = {
    "iron-cross": 1_200,
    "slot-machine": 450,
    "bingo": 450,
    "pick-a-partner": 360,
    "red-and-black": 900,
    "screw-your-neighbor": 24_000,
    "criss-cross": 450,
}


def measure() -> Iterator[Result]:
    for name, hands in HANDS.items():
        standings = kit.tournament(kit.GAMES[name](), hands=hands)
        rows = ", ".join(f"{r.name} {r.mean:+.3f} ± {r.error:.3f}" for r in standings.rows)
        job = f"{standings.game.title}, {hands:,} hands of four: chips a hand"
        yield Result(job, rows, "coached first, intervals apart", standings.winner == "coached")

    started = process_time()
    regret = max(kit.ScrewYourNeighbor().solve(players).regret for players in range(2, 9))
    measured = f"{regret:.6f}, in {process_time() - started:.1f} s for all"
    yield Result("The solver's regret, 2 to 8 players", measured, "0.001", regret <= 0.001)
