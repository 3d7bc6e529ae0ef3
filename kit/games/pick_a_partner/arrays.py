"""Pick a Partner, many deals at once."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations

import numpy as np

from kit.batch import Array, rank_two_and_three
from kit.engine.table import Table
from kit.engine.view import View
from kit.games.pick_a_partner.rules import PickAPartner
from kit.odds.scorer import Deals, Declared, FastScorer, padded
from kit.odds.splitting import best, shared

_HAS_KEPT = 4  # the cards of a picker who has chosen: the shown one, and the team's three


def team_value(first: Array, second: Array, kept: Iterable[int] = ()) -> Array:
    """Two shown cards and the best three, which include any rows of the two hands that are kept."""
    cards, shown = np.vstack([first, second]), (0, len(first))
    hidden = [row for row in range(len(cards)) if row not in shown]
    threes = list(filter(set(kept).issubset, combinations(hidden, 3)))
    return np.asarray(rank_two_and_three(cards, [[shown]], threes)[0])


def pick_orders(shown: Array) -> Array:
    """For each deal, the rows of these shown cards in the order in which they pick."""
    return np.argsort(12 - shown // 4, axis=0, kind="stable")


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
        by_team = shared(best(np.vstack([self.value(deals, team[0]) for team in teams])))
        parts = {
            seat: share / sum(member in self.declared for member in team)
            for team, share in zip(teams, by_team, strict=True)
            for seat in team
        }
        for declared in cases:
            yield np.array([parts[seat] for seat in declared])

    def value(self, deals: Deals, seat: int) -> Array:
        """The value of a seat's team, given the cards that it is known to have kept."""
        seats, team = self.table.seats, self.game.team_of(self.table, seat)
        holder, other = sorted(team, key=lambda member: len(seats[member].cards) != _HAS_KEPT)
        held = seats[holder].cards
        kept = [row for row in range(1, len(held)) if held[row] and len(held) == _HAS_KEPT]
        return team_value(deals.hands[holder], deals.hands[other], kept)
