"""The coach at three tables: its edge over Steady, its stated chances, and its big folds."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

import kit
from tests.bench.duel import Match, Sample, grouped, measured_games, played
from tests.bench.players import COMPANIES, reckless, steady
from tests.bench.result import Result

BANDS, FEWEST_HANDS_IN_A_BAND = 5, 60
HANDS = {
    "iron-cross": 2_000,
    "pick-a-partner": 400,
    "screw-your-neighbor": 6_000,
    "three-card-guts": 2_000,
    "five-card-draw": 1_200,
    "follow-the-queen": 320,
    "anaconda": 160,
}
"""The smaller the edge beside the pots, the more hands it takes. Other games have 800."""


def measure() -> Iterator[Result]:
    matches = [
        Match(game, 4, company, HANDS.get(game.slug, 800))
        for game in measured_games()
        for company in COMPANIES.values()
    ]
    folds = []
    for title, results in grouped(played(matches), lambda match: match.game.title):
        duels = dict(zip(COMPANIES, (duel for _, duel in results), strict=True))
        edges = "; ".join(f"{name} {duel.edge}" for name, duel in duels.items())
        yield Result(title, edges, "ahead", all(duel.edge.is_ahead for duel in duels.values()))
        for name, duel in duels.items():
            yield coming_true(f"{title}, {name}", duel.said)
        yield coming_true(f"{title}, all three", [s for duel in duels.values() for s in duel.said])
        folds += [chips for duel in duels.values() for chips in duel.called_down]
    three = Match(kit.IronCross(), 3, (steady, reckless), HANDS["iron-cross"]).play().edge
    yield Result(
        "Iron Cross for three, with Steady and Reckless", str(three), "ahead", three.is_ahead
    )
    called_down = Sample(folds)
    job = f"Calling down the {len(folds)} big hands that it folded"
    yield Result(job, str(called_down), "no better than 0", called_down.mean <= 0)


def coming_true(job, said):
    """The percentage said, and the percentage got with its margin, in each band of enough hands."""
    bands = defaultdict(list)
    for one in sorted(said):
        bands[min(int(one.chance * BANDS), BANDS - 1)].append(one)
    full = [
        band for band in bands.values() if len({s.hand for s in band}) >= FEWEST_HANDS_IN_A_BAND
    ]
    gaps = [_gap(band) for band in full or [said]]
    measured = ", ".join(f"{chance:.0f} → {got:.0f} ± {error:.0f}" for chance, got, error in gaps)
    return Result(job, measured, "within 5", all(abs(chance - got) <= 5 for chance, got, _ in gaps))


def _gap(band):
    """One hand's choices come true or not together, so the margin goes by whole hands."""
    chance, got = fmean(one.chance for one in band), fmean(one.share for one in band)
    by_hand = defaultdict(float)
    for one in band:
        by_hand[one.hand] += one.share - one.chance - (got - chance)
    error = 1.96 * sum(gap**2 for gap in by_hand.values()) ** 0.5 / len(band)
    return 100 * chance, 100 * got, 100 * error
