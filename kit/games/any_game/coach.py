"""The coach of a game that it has never met: a few deals, each scored by the game's own rules."""

from functools import cache
from typing import Any

import numpy as np

from kit.batch import Array
from kit.coach.betting import Rivals, betting
from kit.coach.deals import imagine, luck
from kit.coach.weighing import Forecast, Outcome
from kit.engine.table import Table
from kit.errors import KitError
from kit.odds.scorer import Scorer
from kit.strategy.turn import Turn

DEALS = 80
ASSUMES = "The coach is new to this game: it takes the others' cards and choices to be random."


def forecast(scorer: Scorer[Any], turn: Turn) -> Forecast:
    """How each option fares."""
    game, live, tables = scorer.game, turn.table.live, _tables(scorer)

    @cache
    def results(declared: str) -> Array:
        """The shares and then the chips, by seat and deal. A table with no score gives none."""
        found = np.zeros((2, len(turn.table.seats), len(tables)))
        for deal, table in enumerate(tables if table_is_set(turn) else ()):
            try:
                verdict = game.settle(table.with_seat(turn.seat, declared=declared))
            except KitError:
                break
            found[:, :, deal] = verdict.shares, np.subtract(verdict.wins, verdict.pays)
        return found

    said = turn.table.seats[turn.seat].declared

    def at_best() -> Array:
        words = [said] if said else game.declarations or [""]
        return max(map(results, words), key=lambda found: found[0, turn.seat].sum())

    weights = np.ones(len(tables))
    if turn.decision.kind == "bet":
        hunches = 2 * luck(len(live), len(tables)) / len(live)
        rivals = Rivals(hunches, np.zeros_like(hunches), weights)
        return betting(turn, at_best()[0, live], rivals)._replace(assumes=ASSUMES)

    def outcome(choice: str) -> tuple[Array, Array]:
        found = results(choice) if choice in game.declarations else at_best()
        shares, chips = found[:, turn.seat] * (choice != "fold")
        return shares, chips

    return Forecast(lambda c: Outcome(*outcome(c)), weights, ASSUMES)


def table_is_set(turn: Turn) -> bool:
    return not turn.view.game.has_teams or len(turn.table.teams) * 2 == len(turn.table.order)


def _tables(scorer: Scorer[Any]) -> list[Table]:
    """Finished tables, at which anyone yet to declare has done so at random."""
    deals, words = imagine(scorer, DEALS), scorer.game.declarations or ("",)
    tables = scorer.tables(deals)
    for deal, picks in enumerate(luck(len(tables), len(deals.hands)) * len(words)):
        for seat, pick in enumerate(picks):
            declared = scorer.table.seats[seat].declared or words[int(pick)]
            tables[deal] = tables[deal].with_seat(seat, declared=declared)
    return tables
