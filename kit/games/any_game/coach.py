"""The coach of a game that it has never met: a few deals, each scored by the game's own rules."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from kit.batch import Array
from kit.coach.betting import Playout
from kit.coach.characters import Assumption, read_of, record_so_far, with_alternatives
from kit.coach.deals import fixed_uniforms, sample_deals
from kit.coach.hands import Hands, Showdown
from kit.coach.rivals import Rivals, habits
from kit.coach.weighing import Forecast, Outcome
from kit.engine.table import Table
from kit.errors import KitError
from kit.odds.scorer import Deals, Scorer
from kit.strategy.turn import Turn

DEALS = 80
ASSUMES = (
    "The coach is new to this game: it takes the others' cards to be random, and this round of "
    "betting to be the last."
)


class UnknownHands(Hands[Scorer[Any]]):
    """Nothing says how these hands look to their holders, so each rates its own at random."""

    def __init__(self, scorer: Scorer[Any], turn: Turn, deals: Deals, shares: Array) -> None:
        super().__init__(scorer, turn, deals)
        self.shares = shares

    def bet(self, round: int) -> int:
        return int(getattr(self.game, "bet", 1))

    def equity(self, seat: int, round: int, seats: Sequence[int], staying: Array) -> Array:
        equities = fixed_uniforms(20, DEALS)[-1 - seat, : self.shares.shape[1]] * (
            seat != self.turn.seat
        )
        return np.asarray(equities * 2 / len(self.live))

    def showdown(self, staying: Array) -> Showdown:
        """A hand isn't scored again after a fold: its share goes equally to those who stay."""
        return lambda stay: stay * (self.shares + (self.shares * ~stay).sum(0) / stay.sum(0))


def forecast(scorer: Scorer[Any], turn: Turn) -> Forecast:
    """How each option fares."""
    scorer = Scorer(scorer.game, scorer.table)  # a fast one would not deal to those who have folded
    game, live, deals = scorer.game, turn.table.live, sample_deals(scorer, DEALS)
    tables = _tables(scorer, deals)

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

    def betting(guess: Assumption) -> Forecast:
        hands = UnknownHands(scorer, turn, deals, at_best()[0, live])
        known = habits(hands).values()
        chances = {
            seat: guess.characters(record_so_far(turn.view, seat), known) * deals.weights
            for seat in live
        }
        rivals = Rivals(hands, np.array(list(chances.values())), guess)
        reads = {seat: read_of(chances[seat], deals.weights, deals.weights) for seat in turn.rivals}
        return Forecast(Playout(hands, rivals).outcome, deals.weights, ASSUMES, reads)

    def outcome(choice: str) -> Outcome:
        found = results(choice) if choice in game.declarations else at_best()
        return Outcome(*found[:, turn.seat] * (choice != "fold"))

    if turn.decision.kind == "bet":
        return with_alternatives(betting)
    return Forecast(outcome, deals.weights, ASSUMES)


def table_is_set(turn: Turn) -> bool:
    return not turn.view.game.has_teams or len(turn.table.teams) * 2 == len(turn.table.order)


def _tables(scorer: Scorer[Any], deals: Deals) -> list[Table]:
    """Finished tables, at which anyone yet to declare has done so at random."""
    words, tables = scorer.game.declarations or ("",), scorer.tables(deals)
    for deal, picks in enumerate(fixed_uniforms(len(tables), len(deals.hands)) * len(words)):
        for seat, pick in enumerate(picks):
            declared = scorer.table.seats[seat].declared or words[int(pick)]
            tables[deal] = tables[deal].with_seat(seat, declared=declared)
    return tables
