"""The coach, and then Steady, against release 1.0's coach. It needs the git history."""

from collections.abc import Iterator

import kit
from tests.bench.duel import Duel, Match, at_every_limit, by_seats, first_coach, grouped, played
from tests.bench.result import Result

# At the usual limit, which settles who is ahead. Each other limit gets a third of that.
HANDS = {
    kit.IronCross: 1_200,
    kit.SlotMachine: 960,
    kit.Bingo: 480,
    kit.PickAPartner: 640,
    kit.RedAndBlack: 400,
    kit.ScrewYourNeighbor: 4_000,
}
SOUND = 2.5
"""Half of the least that release 1.0's Steady lost."""


def tables(game):
    hands = HANDS[type(game)] // (3 if game.changed_rules else 1)
    return [Match(game, it, first_coach, hands) for it in sorted({game.table_sizes[0], 4})]


def measure() -> Iterator[Result]:
    matches = [match for game in at_every_limit(HANDS) for match in tables(game)]
    for table, results in grouped(played(matches), lambda match: match.table):
        measured, met = by_seats(results), not any(found.is_behind for _, found in results)
        if getattr(results[0][0].game, "limit", "") == "fixed":
            both = Duel.pooled(found for _, found in results)
            measured += f"; together {both}" * (len(results) > 1)
            yield Result(table, measured, "ahead", met and both.is_ahead)
        else:
            yield Result(table, measured, "not behind", met)

    games = at_every_limit([kit.SlotMachine, kit.Bingo, kit.RedAndBlack])
    steady = kit.BOTS["steady"]
    matches = [Match(it, 2, first_coach, 240, steady) for it in games if it.changed_rules]
    for match, found in played(matches):
        job, target = f"Steady heads-up: {match.table}", f"loses under {SOUND}"
        yield Result(job, str(found), target, found.mean > -SOUND)
