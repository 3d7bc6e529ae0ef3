"""What the hands that a player has shown down say about their bets."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import groupby, islice

from kit.engine.betting import BETS, BETTING_TURNS
from kit.engine.cards import known
from kit.engine.game import Game
from kit.engine.play import LazySteps, View
from kit.engine.table import Step, StepKind, Table
from kit.odds.scorer import FastScorer, scorer_for

REMEMBERED, DEALS = 600, 128
"""How many steps back the coach looks, and the deals with which it sizes up a hand."""
BLUFF, VALUE = "shown bluff", "shown value"
WEAK = 0.7
"""In fair shares of the pot, against hands that were dealt at random."""


def shown_record(view: View, seat: int) -> Counter[str]:
    """How often a player has bet in the last round, and then shown a weak hand, or a good one."""
    return _records(view.game, _ById(view.earlier)).get(seat, Counter())


class _ById:
    """Two evenings' steps may be equal, but finding that out would mean reading them all."""

    def __init__(self, steps: LazySteps) -> None:
        self.steps = steps

    def __hash__(self) -> int:
        return id(self.steps)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ById) and other.steps is self.steps


@lru_cache(maxsize=4)
def _records(game: Game, earlier: _ById) -> Mapping[int, Counter[str]]:
    records: dict[int, Counter[str]] = defaultdict(Counter)
    for before, end, bettors in _showdowns(islice(earlier.steps.latest_first(), REMEMBERED)):
        for seat in filter(bettors.__contains__, end.live):
            team = next((team for team in end.teams if seat in team), (seat,))
            own = known(card for member in team for card in end.seats[member].cards)
            table = end.knowing({*before.face_up, *known(end.board), *own})
            if (share := _plain_share(game, table, seat)) is not None:
                records[seat][BLUFF if share * len(end.live) < WEAK else VALUE] += 1
    return records


def _showdowns(latest_first: Iterator[Step]) -> Iterator[tuple[Table, Table, set[int | None]]]:
    """The table in each last round and at its showdown, and who bet or raised in that round."""
    end = None
    for is_betting, run in groupby(latest_first, lambda step: step.kind in BETTING_TURNS):
        steps = list(run)
        if is_betting and end:
            yield steps[0].table, end, {step.actor for step in steps if step.kind in BETS}
        claims = [step.table for step in steps if step.kind == StepKind.CLAIM]
        end = claims[-1] if claims else None


@lru_cache(maxsize=256)
def _plain_share(game: Game, table: Table, seat: int) -> float | None:
    scorer = scorer_for(game, table)
    if not isinstance(scorer, FastScorer):
        return None
    (shares,) = scorer.shares(next(scorer.random_deals(DEALS, 0)), [scorer.declared])
    return float(shares[table.live.index(seat)].mean())
