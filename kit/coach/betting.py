"""Playing a hand out in every sampled deal at once: this round, and then the later ones.

A round has at most one bet by the seat, and one bet or raise by the others. The seat bets later
when that pays on the spot. It calls everything at first; and then, from the last round back, it
folds wherever hands that look like its own have lost by going on.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from kit.batch import Array
from kit.coach.groups import GROUPS, groups_by, mean_by
from kit.coach.hands import Hands, Showdown
from kit.coach.rivals import Rivals
from kit.coach.stakes import Stakes
from kit.coach.weighing import Outcome
from kit.engine.steps import StepKind
from kit.poker.betting import MOST_RAISES
from kit.strategy.betting import has_big_bets

OUR_BETS, THEIR_BETS = 0.7, 0.5
"""Later on, as a part of the pot, where the limit allows."""
CAUTION = 0.05
"""Of each chip that a bet adds, this is taken off its value: a close call goes the quiet way."""
WORTH_A_BET = 0.08
"""What a later bet must gain, as a part of the pot."""


class FoldPoint(NamedTuple):
    """A later moment at which the seat could fold."""

    is_asked: Array
    groups: Array
    staked: Array


class Playout:
    """Plays the rest of a hand in every sampled deal at once, to find each choice's outcome."""

    def __init__(self, hands: Hands[Any], rivals: Rivals) -> None:
        self.hands, self.rivals, self.weights = hands, rivals, hands.deals.weights
        self.decision, self.row = hands.turn.decision, hands.live.index(hands.turn.seat)
        self.me = np.arange(len(hands.live))[:, None] == self.row
        self.start = Stakes.on(hands.turn.table, hands.turn.seat, len(self.weights))
        self.played = cache(self._played)

    def outcome(self, choice: str) -> Outcome:
        """A bet of more than the pot rests on guesses, so it is never rated above a pot bet."""
        decision = self.decision
        if choice == "fold":
            return Outcome(*np.zeros((2, len(self.weights))))
        if choice in ("check", "call") or decision.kind != "bet":
            return self.played(0)
        total, pot_sized = decision.total(choice), max(decision.totals["pot"], decision.sizes[0])
        both = self.played(min(total, pot_sized)), self.played(total)
        worse = min(both, key=lambda outcome: outcome.chips @ self.weights)
        return worse._replace(chips=worse.chips - CAUTION * (total - decision.totals["call"]))

    def _played(self, total: int) -> Outcome:
        """After betting or raising to a total, or with 0 just staying in."""
        hands, stakes, row = self.hands, self.start, self.row
        owed = max(stakes.base + total, stakes.staked[row, 0] + self.decision.to_call)
        stakes = stakes._replace(level=np.maximum(stakes.level, owed)).matched_by(self.me)
        exits: list[FoldPoint] = []
        now = hands.round_of(stakes.table) if self.decision.kind == "bet" else hands.rounds - 2
        if self.decision.kind == "bet":
            equities = self.equities(stakes, now)
            stakes = self.answered(stakes, now, equities, self.may_raise(stakes, now), exits)
        unopposed, showdown = ~stakes.is_opposed(row), hands.showdown(self.start.staying)
        for round in range(now + 1, hands.rounds):
            if round == hands.rounds - 1:
                showdown = hands.showdown(stakes.staying)
            stakes = self.later(stakes._replace(base=stakes.level), round, showdown, exits)

        share, staked = showdown(stakes.staying)[row], stakes.staked[row]
        won = stakes.winnings(row, showdown)
        for is_asked, groups, so_far in reversed(exits):
            gain = mean_by(groups, won - staked + so_far, self.weights * is_asked)
            stays = ~is_asked | (gain >= 0)
            share, won, staked = share * stays, won * stays, np.where(stays, staked, so_far)
        return Outcome(share, won - staked + self.start.staked[row], unopposed, staked - owed)

    def may_raise(self, stakes: Stakes, round: int) -> Array:
        """Who is yet to speak in the present round, if the limit allows another raise."""
        seats, level = stakes.table.seats, stakes.level[0]
        waiting = [
            [seats[seat].did != StepKind.CHECK or not seats[seat].said] for seat in self.hands.live
        ]
        may = self.start.staked < level if level > stakes.base else np.array(waiting)
        capped = level - stakes.base > MOST_RAISES * self.hands.bet(round)
        return np.asarray(may & (has_big_bets(self.hands.game) or not capped))

    def later(
        self, stakes: Stakes, round: int, showdown: Showdown, exits: list[FoldPoint]
    ) -> Stakes:
        goes_on = (stakes.able.sum(0) > 1) & stakes.is_opposed(self.row)
        goes_on &= ~np.asarray(self.hands.is_over(round, stakes.staying))
        if not goes_on.any():
            return stakes
        equities, size = self.equities(stakes, round), self.size(stakes, round, OUR_BETS) * goes_on
        called = self.rivals.answering(stakes.raised_by(self.me, size), equities)
        if_bet, if_not = (
            showdown(case.staying)[self.row] * case.pot - case.staked[self.row]
            for case in (called, stakes)
        )
        gain = (if_bet - if_not) / (stakes.pot + 1)
        bets = mean_by(self.groups(equities, exits), gain, self.weights * goes_on) > WORTH_A_BET
        return self.answered(
            stakes.raised_by(self.me, size * bets), round, equities, goes_on, exits
        )

    def answered(
        self, stakes: Stakes, round: int, equities: Array, may_raise: Array, exits: list[FoldPoint]
    ) -> Stakes:
        """The others fold, call or raise, and then everybody answers that."""
        size = self.size(stakes, round, THEIR_BETS)
        raising = self.rivals.raising(stakes, equities, size) & may_raise
        stakes = self.rivals.answering(stakes, equities)
        raising &= stakes.able & stakes.is_opposed(self.row)
        if not raising.any():
            return stakes
        raised = self.rivals.answering(stakes.raised_by(raising, size), equities).matched_by(
            self.me
        )
        so_far, groups = stakes.staked[self.row], self.groups(equities, exits)
        was_raised = stakes.level > stakes.base
        exits.append(FoldPoint(raised.staked[self.row] > so_far, 2 * groups + was_raised, so_far))
        return raised

    def equities(self, stakes: Stakes, round: int) -> Array:
        live = self.hands.live
        return np.array([self.hands.equity(seat, round, live, stakes.staying) for seat in live])

    def groups(self, equities: Array, exits: list[FoldPoint]) -> Array:
        """What the seat will go by: its hand, and whether anybody has bet at it since now."""
        pressed = np.any([exit.is_asked for exit in exits], axis=0)
        return np.asarray(groups_by(equities[self.row]) + GROUPS * pressed)

    def size(self, stakes: Stakes, round: int, part: float) -> Array | float:
        least = self.hands.bet(round)
        if not has_big_bets(self.hands.game):
            return least
        return np.maximum(np.maximum(part * stakes.pot, stakes.level - stakes.base), least)
