"""The coach among Steady players, and whether the chances that it gave there came true."""

from collections.abc import Iterator
from statistics import fmean

import kit
from tests.bench.duel import Duel, Match, at_every_limit, by_seats, grouped, played, steady
from tests.bench.result import Result

BANDS = 5
FEWEST_IN_A_BAND = 200


def tables(game):
    """The nearer Steady is to perfect play, or the bigger the pots, the more hands it takes."""
    usual = 240 if getattr(game, "limit", "") == "fixed" else 600
    hands = {"iron-cross": 1_200, "screw-your-neighbor": 12_000}.get(game.slug, usual)
    sizes = {game.table_sizes[0], 4, 6} | ({3} if game.slug == "iron-cross" else set())
    return [Match(game, players, steady, hands) for players in sorted(sizes)]


def measure() -> Iterator[Result]:
    matches = [match for game in at_every_limit(kit.GAMES.values()) for match in tables(game)]
    everything = []
    for table, results in grouped(played(matches), lambda match: match.table):
        everything += results
        yield Result(table, by_seats(results), "ahead", all(it.is_ahead for _, it in results))
    for title, results in grouped(everything, lambda match: match.game.title):
        said = Duel.pooled(found for _, found in results).said
        yield coming_true(f"{title}, every choice", said)
        yield coming_true(f"{title}, a hand's last choice", [it for it in said if it.ends_hand])


def coming_true(job, said):
    """The percentage said and the percentage got, in each band that has enough choices."""
    bands = [
        [it for it in said if min(int(it.chance * BANDS), BANDS - 1) == n] for n in range(BANDS)
    ]
    means = [
        (100 * fmean(it.chance for it in band), 100 * fmean(it.share for it in band))
        for band in [it for it in bands if len(it) >= FEWEST_IN_A_BAND] or [said]
    ]
    measured = ", ".join(f"{chance:.0f} → {share:.0f}" for chance, share in means)
    return Result(job, measured, "within 5", all(abs(said - got) <= 5 for said, got in means))
