"""Slot Machine, many deals at once."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from kit.batch import Array, rank_two_and_three
from kit.games.slot_machine.rules import SlotMachine
from kit.odds.lines import Lines, LineScorer


def hand_values(
    hands: Sequence[Array], square: Array, lines: Lines, wild: int | None, low: bool = False
) -> Array:
    twos = [list(combinations(range(9 + 4 * n, 13 + 4 * n), 2)) for n in range(len(hands))]
    return rank_two_and_three(np.vstack([square, *hands]), twos, lines, wild, low)


class SlotMachineScorer(LineScorer[SlotMachine]):
    assumes = (
        "Each player's share of the pot, and what one payline alone would win, if nobody folds"
    )

    def values(self, hands: Sequence[Array], board: Array, lines: Lines, low: bool) -> Array:
        return hand_values(hands, board, lines, self.game.wild_rank, low)
