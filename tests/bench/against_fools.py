"""The coach against players who ignore their cards, at the smallest table and at four."""

from collections.abc import Iterator

import kit
from tests.bench import duel, players
from tests.bench.result import Result

HANDS = 80
FIELDS = {
    "always calls": players.always_calls,
    "always raises": players.always_raises,
    "always folds to a bet": players.always_folds,
}


def measure() -> Iterator[Result]:
    for habit, field in FIELDS.items():
        matches = [
            duel.Match(game, size, (field,), HANDS if hasattr(game, "limit") else 10 * HANDS)
            for game in duel.at_every_limit(kit.GAMES.values())
            for size in sorted({game.table_sizes[0], 4})
        ]
        results = [(match, found.edge) for match, found in duel.played(matches)]
        ahead = sum(found.is_ahead for _, found in results)
        behind = sum(found.is_behind for _, found in results)
        match, worst = min(results, key=lambda pair: pair[1].mean + pair[1].error)
        measured = (
            f"of {len(results)} tables, ahead at {ahead} and behind at {behind}; "
            f"the worst is {match.table}, {match.players} seats, {worst}"
        )
        yield Result(f"Against a table that {habit}", measured, "never behind Steady", not behind)
