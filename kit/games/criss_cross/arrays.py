"""Criss Cross, many deals at once."""

from collections.abc import Hashable, Sequence

import numpy as np

from kit.batch import Array, rank
from kit.games.criss_cross.rules import ARMS, CENTRE, CrissCross
from kit.odds.lines import Lines, LineScorer


def hand_values(
    hands: Sequence[Array], cross: Array, arms: Lines, centre_wild: bool, low: bool = False
) -> Array:
    """Each hand's best value with any of these arms, a row each."""
    wild = cross[CENTRE] // 4 if centre_wild else None
    values = [[rank(np.vstack([own, cross[[*arm]]]), wild, low) for arm in arms] for own in hands]
    return np.asarray(np.max(values, axis=1))


class CrissCrossScorer(LineScorer[CrissCross]):
    assumes = "Each player's share of the pot, and what one arm alone would win, if nobody folds"

    def values(self, hands: Sequence[Array], board: Array, lines: Lines, low: bool) -> Array:
        return hand_values(hands, board, lines, self.game.centre_wild, low)

    def role(self, seat: int | None, place: int) -> Hashable:
        """The two ends of an arm can change places."""
        if seat is None:
            return tuple(name for name, arm in ARMS.items() if place in arm)
        return super().role(seat, place)
