"""Playing a hand out in every imagined deal at once: this round, and then the later ones.

A round has at most one bet by the seat and one bet or raise by the others. The seat bets later
when that pays on the spot. It calls everything at first, and then, from the last round back, folds
wherever hands that look like its own have lost by going on.
"""

from typing import Any, NamedTuple

import numpy as np

from kit.batch import Array
from kit.coach.groups import GROUPS, groups_by, mean_by
from kit.coach.hands import Hands, Showdown
from kit.coach.rivals import Rivals, lead_over
from kit.coach.weighing import Outcome
from kit.poker.betting import MOST_RAISES
from kit.strategy.betting import Spot, has_big_bets

P = dict(size=0.7, thin=0.02)


class Stakes(NamedTuple):
    """Arrays have a row for each seat that is in now, and a column for each deal."""

    staying: Array
    staked: Array
    level: Array
    """What a player must have put in this hand to stay."""


class Exit(NamedTuple):
    """A later moment at which the seat could fold."""

    is_asked: Array
    groups: Array
    staked: Array


class Playout:
    def __init__(self, hands: Hands[Any], rivals: Rivals) -> None:
        self.hands, self.rivals, self.game = hands, rivals, hands.game
        self.turn, self.table, self.weights = hands.turn, hands.turn.table, hands.deals.weights
        self.me = hands.live.index(self.turn.seat)
        players = [self.table.seats[seat] for seat in hands.live]
        self.staked = np.array([[it.staked] for it in players], float)
        self.reach = np.array([[it.staked + it.chips] for it in players], float)
        self.dead = self.table.pot - self.staked.sum()
        teams = np.array([-n - 1 if it.team is None else it.team for n, it in enumerate(players)])
        self.sides = (teams == teams[:, None]).astype(float)
        self.others = np.arange(len(players))[:, None] != self.me
        self.earlier = players[self.me].staked - players[self.me].bet
        """What everybody put in before this round."""

    def outcome(self, choice: str) -> Outcome:
        size, decision, hands = len(self.weights), self.turn.decision, self.hands
        if choice == "fold":
            return Outcome(np.zeros(size), np.zeros(size))
        level = self.staked[self.me, 0] + decision.to_call
        level = max(level, self.staked.max()) if decision.kind == "bet" else self.staked.max()
        staying = np.ones((len(self.staked), size), bool)
        stakes = Stakes(staying, self.staked.repeat(size, 1), np.full(size, level))
        exits: list[Exit] = []
        showdown, first = hands.showdown(staying), hands.rounds - 1
        unopposed: Array | float = 0.0
        paid = self.staked[self.me, 0]
        if decision.kind == "bet":
            first = hands.round_of(self.table) + 1
            stakes, paid = self.this_round(stakes, choice, first - 1, exits)
            unopposed = ~self.is_opposed(stakes.staying)
        for round in range(first, hands.rounds):
            if round == hands.rounds - 1:
                showdown = hands.showdown(stakes.staying)
            stakes = self.later_round(stakes, round, showdown, exits)

        share, staked = showdown(stakes.staying)[self.me], stakes.staked[self.me]
        won = self.winnings(stakes, showdown, share)
        for exit in reversed(exits):
            gain = won - staked + exit.staked
            folds = exit.is_asked & (mean_by(exit.groups, gain, self.weights * exit.is_asked) < 0)
            share, won, staked = share * ~folds, won * ~folds, np.where(folds, exit.staked, staked)
        return Outcome(share, won - staked + self.staked[self.me, 0], unopposed, staked - paid)

    def this_round(
        self, stakes: Stakes, choice: str, round: int, exits: list[Exit]
    ) -> tuple[Stakes, float]:
        """The stakes at the end of it, and the seat's own once it has made its choice."""
        seats, bets = self.table.seats, choice not in ("check", "call")
        level = self.earlier + self.turn.decision.total(choice) if bets else stakes.level[0]
        stakes = self.paying(stakes._replace(level=np.full_like(stakes.level, level)), ~self.others)
        to_act = np.array(
            [
                [seats[it].did in ("", "blind") or not seats[it].said or seats[it].did == "declare"]
                for it in self.hands.live
            ]
        )
        to_act |= self.staked < level
        if not has_big_bets(self.game) and level - self.earlier > MOST_RAISES * self.hands.bet(
            round
        ):
            to_act[:] = False
        hunches = self.hunches(round, stakes.staying)
        after = self.answered(stakes, hunches, round, to_act, self.earlier, exits)
        return after, stakes.staked[self.me, 0]

    def later_round(
        self, stakes: Stakes, round: int, showdown: Showdown, exits: list[Exit]
    ) -> Stakes:
        able = stakes.staying & (self.reach > stakes.level)
        goes_on = (able.sum(0) > 1) & self.is_opposed(stakes.staying)
        goes_on &= ~np.asarray(self.hands.is_over(round, stakes.staying))
        if not goes_on.any():
            return stakes
        hunches, pot = self.hunches(round, stakes.staying), self.pot(stakes)
        size = self.size(round, pot, P["size"]) * (goes_on & able[self.me])
        bet = self.paying(
            stakes._replace(
                level=np.minimum(stakes.level + size, np.maximum(self.reach[self.me], stakes.level))
            ),
            ~self.others,
        )
        called = self.calling(bet, hunches, stakes.level)
        gain = showdown(called.staying)[self.me] * self.pot(called) - (bet.level - stakes.level)
        gain -= showdown(stakes.staying)[self.me] * pot
        groups = self.groups(hunches, exits)
        bets = mean_by(groups, gain / (pot + 1), self.weights * (size > 0)) > P["thin"]
        chosen = self.paying(
            stakes._replace(level=np.where(bets, bet.level, stakes.level)), ~self.others
        )
        return self.answered(chosen, hunches, round, goes_on, stakes.level, exits)

    def answered(
        self,
        stakes: Stakes,
        hunches: Array,
        round: int,
        may_lift: Array,
        base: Any,
        exits: list[Exit],
    ) -> Stakes:
        """The others fold, call or lift the level, and then everybody answers that."""
        spot, leanings = self.spot(stakes, base), self.rivals.leanings
        size = self.size(round, self.pot(stakes), 0.5, stakes.level - base)
        lead = lead_over(hunches, spot.betting_bar(self.game, size), spot)
        lifts = self.rivals.would(lead, np.where(spot.cost > 0, leanings["raise"], leanings["bet"]))
        stakes = self.calling(stakes, hunches, base, spot)
        lifts &= may_lift & self.others & stakes.staying & (self.reach > stakes.level)
        lifts &= self.is_opposed(stakes.staying)
        if not lifts.any():
            return stakes
        level = np.maximum(
            np.minimum(stakes.level + size, (self.reach * lifts).max(0)), stakes.level
        )
        staked = stakes.staked[self.me]
        is_asked = np.minimum(level, self.reach[self.me]) > staked
        exits.append(
            Exit(is_asked, self.groups(hunches, exits) * 2 + (stakes.level > base), staked)
        )
        stakes = self.calling(self.paying(stakes._replace(level=level), lifts), hunches, base)
        return self.paying(stakes, ~self.others)

    def calling(
        self, stakes: Stakes, hunches: Array, base: Any, spot: Spot | None = None
    ) -> Stakes:
        """Each of the others matches the level or folds."""
        spot = spot or self.spot(stakes, base)
        lead = lead_over(hunches, spot.calling_bar(self.game), spot)
        stays = self.rivals.would(lead, self.rivals.leanings["stay"]) | (spot.cost == 0)
        staying = stakes.staying & (stays | ~self.others)
        return self.paying(stakes._replace(staying=staying), staying & self.others)

    def paying(self, stakes: Stakes, who: Array) -> Stakes:
        staked = np.maximum(stakes.staked, np.minimum(stakes.level, self.reach) * who)
        return stakes._replace(staked=staked)

    def spot(self, stakes: Stakes, base: Any) -> Spot:
        cost = np.maximum(np.minimum(stakes.level, self.reach) - stakes.staked, 0) * stakes.staying
        players = np.maximum(stakes.staying.sum(0), 2)
        partners = np.maximum(self.sides @ stakes.staying, 1) if self.game.has_teams else 1
        yet_to_call, was_raised = (cost > 0).sum(0) - 1, (cost > 0) & (stakes.staked > base)
        return Spot(
            players,
            partners,
            self.pot(stakes),
            cost,
            np.maximum(yet_to_call, 0),
            was_raised,
            stakes.staked,
        )

    def hunches(self, round: int, staying: Array) -> Array:
        live = self.hands.live
        return np.array([self.hands.hunch(seat, round, live, staying) for seat in live])

    def groups(self, hunches: Array, exits: list[Exit]) -> Array:
        """What the seat will go by: its hand, and whether anybody has bet at it since now."""
        pressed = np.any([exit.is_asked for exit in exits], axis=0)
        return np.asarray(groups_by(hunches[self.me]) + GROUPS * pressed)

    def size(self, round: int, pot: Array, part: float, at_least: Any = 0) -> Any:
        least = self.hands.bet(round)
        return (
            np.maximum(np.maximum(part * pot, least), at_least)
            if has_big_bets(self.game)
            else least
        )

    def pot(self, stakes: Stakes) -> Array:
        return np.asarray(self.dead + stakes.staked.sum(0))

    def is_opposed(self, staying: Array) -> Array:
        return np.asarray(staying[self.sides[self.me] == 0].any(0))

    def winnings(self, stakes: Stakes, showdown: Showdown, share: Array) -> Array:
        """The seat's part of the main pot and of each side pot that it is in."""
        folded = np.array([seat.staked for seat in self.table.seats if seat.status != "in"])
        mine = self.reach[self.me, 0]
        depths = [*np.unique(self.reach[self.reach < min(mine, stakes.level.max())]), mine]
        won, below = np.zeros(len(share)), 0.0
        for depth in depths:
            too_deep = (folded - depth).clip(0).sum() * (depth < self.reach.max())
            pot = self.dead - too_deep + np.minimum(stakes.staked, depth).sum(0)
            if depth != depths[0]:
                share = showdown(stakes.staying & (self.reach >= min(depth, stakes.level.max())))[
                    self.me
                ]
            won += (pot - below) * share
            below = pot
        return won
