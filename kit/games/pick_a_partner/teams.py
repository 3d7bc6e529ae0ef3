"""The teams' hands as the steady player sizes them up, in many deals at once."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from kit.batch import Array
from kit.coach.deals import fixed_uniforms, flatten_weights, hand_scores, logistic, sample_deals
from kit.coach.hands import Hands, Showdown
from kit.engine.table import Table
from kit.games.pick_a_partner.arrays import PickAPartnerScorer, team_value
from kit.games.pick_a_partner.strategy import lead_over
from kit.odds.scorer import Deals
from kit.odds.splitting import best
from kit.strategy.turn import Turn

POOLS = 8192
SHOWS_ANY_CARD, KEEPS_A_WORSE_HAND = 0.1, 0.003
"""The weights of doing so, beside 1 for the natural choice."""


class TeamHands(Hands[PickAPartnerScorer]):
    rounds = 3

    @classmethod
    def sample_deals(cls, scorer: PickAPartnerScorer, turn: Turn, count: int) -> Deals:
        """Each team's cards are drawn by themselves, from the pools that fit what it has shown."""
        deals = sample_deals(scorer, POOLS)
        hands = [hand[:, :count] for hand in deals.hands]
        for number, team in enumerate(turn.table.teams):
            if set(team) & set(turn.rivals):
                weights = flatten_weights(_pool_weights(scorer, deals, team)).cumsum()
                picks = weights.searchsorted(fixed_uniforms(10, count)[9 - number] * weights[-1])
                for seat in team:
                    hands[seat] = deals.hands[seat][:, picks]
        return Deals(hands, deals.board[:, :count], np.ones(count))

    def round_of(self, table: Table) -> int:
        team = self.game.team_of(table, table.live[0])
        return sum(len(table.showing(table.cards(seat))) for seat in team) - 2

    @cached_property
    def _values(self) -> dict[int, Array]:
        teams = {self.game.team_of(self.turn.table, seat) for seat in self.live}
        values = {team: self.scorer.value(self.deals, team[0]) for team in teams}
        return {seat: value for team, value in values.items() for seat in team}

    def equity(self, seat: int, round: int, seats: Sequence[int], staying: Array) -> Array:
        table, made = self.turn.table, hand_scores(self._values[seat])
        equity = np.ones(len(made))
        for team in table.teams:
            left = staying[[row for row, member in enumerate(seats) if member in team]].sum(0)
            if seat in team:
                equity /= np.maximum(left, 1)
            else:
                showing = [
                    c for member in team for c in table.showing(table.cards(member)[: 1 + round])
                ]
                equity *= np.maximum(logistic(lead_over(made, showing), 1), left == 0)
        return equity

    def showdown(self, staying: Array) -> Showdown:
        values = np.array([self._values[seat] for seat in self.live])
        teams = np.array([self.turn.table.seats[seat].team for seat in self.live])
        sides = (teams == teams[:, None]).astype(float)

        def shares(staying: Array) -> Array:
            parts = best(values, staying) / np.maximum(sides @ staying, 1)
            return np.asarray(parts / parts.sum(0))

        return shares


def _pool_weights(scorer: PickAPartnerScorer, deals: Deals, team: tuple[int, ...]) -> Array:
    """How well each pool explains the cards that a team chose to show, and to keep."""
    first, second = (deals.hands[seat] for seat in team)
    pool = np.vstack([first[1:], second[1:]]) // 4
    # Nobody knows which partner a kept card came from, so deal the pool back to them in turn.
    size = pool.shape[1]
    pool = np.take_along_axis(pool, _shuffles(size), 0)
    weights = np.ones(size)
    for shown, rest in (first[0] // 4, pool[:4]), (second[0] // 4, pool[4:]):
        ranks = np.vstack([shown, rest])
        appeal = 13 * (ranks == ranks[:, None]).sum(0, dtype=np.uint8) + ranks
        weights *= SHOWS_ANY_CARD / 4 + (appeal[0] == appeal.max(0)) / (appeal == appeal[0]).sum(0)
    table = scorer.table
    if any(len(table.showing(table.cards(seat))) > 1 for seat in team):
        weights[scorer.value(deals, team[0]) != team_value(first, second)] *= KEEPS_A_WORSE_HAND
    return weights


@lru_cache(maxsize=1)
def _shuffles(size: int) -> Array:
    return fixed_uniforms(8, size).argsort(0)
