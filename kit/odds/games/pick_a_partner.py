"""Pick a Partner, many deals at once."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations

import numpy as np

from kit.batch import rank_two_and_three
from kit.batch.tables import Array
from kit.engine.steps import View
from kit.engine.table import Table
from kit.games.pick_a_partner import PickAPartner
from kit.odds.scorer import Deals, Declared, FastScorer, padded
from kit.odds.splitting import best, shared

_HAS_KEPT = 4  # the cards of a picker who has chosen: the shown one, and the team's three


class PickAPartnerScorer(FastScorer[PickAPartner]):
    assumes = "Each player's share of the pot if nobody folds and every team keeps its best cards"

    @classmethod
    def seen(cls, game: PickAPartner, view: View) -> Table | None:
        """Cards in the middle are a team's pool, and no secret from whoever sees them."""
        return super().seen(game, view) and view.table

    @classmethod
    def dealt_out(cls, game: PickAPartner, table: Table) -> Table:
        """Each team with the cards that it chooses from, or chose from, as far as is known."""
        for team in table.teams:
            holder, other = sorted(team, key=lambda seat: -len(table.seats[seat].cards))
            held, shown = table.seats[holder].cards, table.seats[other].cards
            if len(held) == 1:  # the pool lies in the middle
                table = table.with_seat(holder, cards=held + table.board)
            elif len(held) == _HAS_KEPT and None in held:  # five more were there to choose from
                table = table.with_seat(other, cards=padded(shown, 1 + 5))
        return table._replace(board=())

    def matters(self, seat: int) -> bool:
        return any(member in self.declared for member in self.game.team_of(self.table, seat))

    def role(self, seat: int | None, place: int) -> Hashable:
        return seat is not None and self.table.seats[seat].team, place == 0

    def shares(self, deals: Deals, cases: Sequence[Declared]) -> Iterator[Array]:
        teams = [team for team in self.table.teams if self.matters(team[0])]
        by_team = shared(best(np.vstack([self._value(deals, team) for team in teams])))
        parts = {
            seat: share / sum(member in self.declared for member in team)
            for team, share in zip(teams, by_team, strict=True)
            for seat in team
        }
        for declared in cases:
            yield np.array([parts[seat] for seat in declared])

    def _value(self, deals: Deals, team: tuple[int, ...]) -> Array:
        slots = [
            (card, len(cards) == _HAS_KEPT)
            for cards in (self.table.seats[seat].cards for seat in team)
            for card in cards
        ]
        shown = (0, len(deals.hands[team[0]]))
        hidden = [row for row in range(len(slots)) if row not in shown]
        must_play = {row for row in hidden if all(slots[row])}
        threes = [three for three in combinations(hidden, 3) if must_play.issubset(three)]
        return rank_two_and_three(np.vstack([deals.hands[s] for s in team]), [[shown]], threes)
