"""What a check, a call, a fold or a bet is worth. Arrays have a row for each seat still in."""

from typing import NamedTuple

import numpy as np

from kit.batch import Array
from kit.coach.deals import luck
from kit.coach.weighing import Forecast, Outcome
from kit.strategy.turn import Turn

ASSUMES = (
    "The coach assumes that the others mostly bet good hands and call when the price suits "
    "their cards, and that nobody bets or raises after this."
)


class Rivals(NamedTuple):
    """What the others are taken to think, in each deal."""

    hunches: Array
    """The share of the pot that each expects, knowing only its own cards."""
    loose: Array
    """The chance that each is the kind of player who stays in with anything."""
    weights: Array


def betting(turn: Turn, shares: Array, rivals: Rivals) -> Forecast:
    """The forecast for a bet, given everyone's share in each deal if nobody folds."""
    table, decision, me = turn.table, turn.decision, turn.table.live.index(turn.seat)
    players = [table.seats[seat] for seat in table.live]
    bets, chips, staked = np.array([(p.bet, p.chips, p.staked) for p in players]).T
    teams = np.array([np.nan if player.team is None else player.team for player in players])
    partners = teams == teams[:, None]
    sharers = partners.sum(1, keepdims=True).clip(1)
    hunches = rivals.hunches.copy()
    hunches[me] = np.average(shares[me], weights=rivals.weights)
    mood, whim = luck(2, *hunches.shape)

    def share_among(staying: Array) -> Array:
        """The seat's share, when a folded share goes to a partner, or else to the likeliest."""
        heirs = partners @ staying.astype(float) > 0
        orphaned = (shares * ~(staying | heirs)).sum(0)
        claims = (hunches + 1e-6) * staying
        inherited = (shares * ~staying)[partners[me]].sum(0)
        return np.asarray(shares[me] + inherited + orphaned * claims[me] / claims.sum(0))

    def outcome(choice: str) -> tuple[Array, Array]:
        if choice == "fold":
            return np.zeros(shares.shape[1]), np.zeros(shares.shape[1])
        called = bets[me] + decision.to_call
        if choice in ("check", "call"):
            return play_to(max(bets.max(), called))
        # Blind to later rounds, the coach would go all-in far too often. So a bet of more than
        # the pot is never taken to be better than a bet of the pot.
        level = decision.total(choice)
        pot_sized = max(called + table.pot + decision.to_call, decision.sizes[0])
        results = map(play_to, {level, min(level, pot_sized)})
        return min(results, key=lambda result: result[1] @ rivals.weights)

    def play_to(level: int) -> tuple[Array, Array]:
        """The seat's share and chips, when each of the others matches a level or folds."""
        costs = np.minimum(level - bets, chips)
        prices = costs[:, None] / max(table.pot + costs.sum(), 1)
        pots = np.maximum(costs[:, None] / max(table.pot, 1), 1)
        # The bigger the bet, the better a hand must be, and the rarer a call on a whim.
        needed = prices * (0.5 + 1.1 * len(players) * prices) * pots**0.1
        staying = hunches * (0.8 + 0.4 * mood) >= needed.clip(0, 0.75 / sharers)
        staying |= whim * pots < rivals.loose
        staying[me] = True

        # Each side pot is for those who have put in that much.
        reach, stakes = staked + costs, staked[:, None] + costs[:, None] * staying
        folded = np.array([seat.staked for seat in table.seats if seat.status != "in"])
        won, below = np.zeros(shares.shape[1]), 0.0
        for depth in np.unique(reach[reach <= reach[me]]):
            pot = table.pot - staked.sum() - (folded - depth).clip(0).sum() * (depth < reach.max())
            pot = pot + np.minimum(stakes, depth).sum(0)
            won += (pot - below) * share_among(staying & (reach >= depth)[:, None])
            below = pot
        return share_among(staying), won - costs[me]

    return Forecast(lambda c: Outcome(*outcome(c)), rivals.weights, ASSUMES)
