"""Iron Cross: which line to take, and whether it is worth the risk of matching the pot."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from kit.batch import Array, rank
from kit.coach.deals import imagine, likely, luck
from kit.coach.poker import LOOSE
from kit.coach.weighing import Forecast, Outcome
from kit.games.iron_cross.arrays import IronCrossScorer, line_values, pairs_the_knowns, payout
from kit.games.iron_cross.rules import LAYOUT, LEFT, TOP, IronCross
from kit.games.iron_cross.strategy import stay_bar
from kit.hands import CATEGORIES
from kit.odds.scorer import Deals, padded
from kit.strategy.turn import Turn

DEALS = 8192
ASSUMES = (
    "The coach assumes that the others mostly take the line that fits their cards and fold "
    "without a decent pair, and that the next pot is as much yours as anyone's."
)
LINES = list(LAYOUT.lines)
_LEVELS = np.interp(np.arange(2**13), [0, *CATEGORIES.values()], range(len(CATEGORIES) + 1))


def forecast(scorer: IronCrossScorer, turn: Turn) -> Forecast:
    game, table = scorer.game, turn.table
    deals = imagine(IronCrossScorer(game, table._replace(board=padded(table.board, 9))), DEALS)
    values = {seat: line_values(deals.hands[seat], deals.board) for seat in table.live}
    weights, if_staying, if_folding = _rivals(game, turn, deals, values)
    board, payment = rank(deals.board), game.payment(table)

    @cache
    def settle(choice: str) -> tuple[Array, Array, Array]:
        """The seat's share, its chips, and the next pot."""
        stays = choice != "fold"
        hands = (if_staying if stays else if_folding).copy()
        hands[turn.seat] = values[turn.seat][LINES.index(choice)] if stays else 0
        shares, chips, next_pot = payout(game, hands, board, table.pot, table.final)
        return shares[turn.seat], chips[turn.seat], next_pot

    def outcome(choice: str) -> tuple[Array, Array]:
        share, chips, next_pot = settle(choice)
        return share, chips + (next_pot - settle("fold")[2]) / len(table.order)

    return Forecast(lambda c: Outcome(*outcome(c)), weights, ASSUMES)


def _rivals(
    game: IronCross, turn: Turn, deals: Deals, values: Mapping[int, Array]
) -> tuple[Array, Array, Array]:
    """The deals' weights, and the others' hands (0 if folded) as this seat stays in or folds."""
    table, weights = turn.table, np.ones(DEALS)
    hands = np.zeros((2, len(table.seats), DEALS), np.int16)
    whims = luck(len(table.seats), DEALS)
    for place, seat in enumerate(table.order):
        to_speak, said = len(table.order) - place - 1, table.seats[seat].declared
        if seat == turn.seat:
            hands[0, seat] = 1
        elif seat in table.live:
            line, made = _liking(deals.hands[seat], deals.board)
            staying = (hands > 0).sum(1)
            bars = np.array([stay_bar(game, table, n, to_speak) for n in range(place + 1)])
            keen = (1 - LOOSE) * likely(made - bars[staying], 0.12)
            if said:
                fits = np.where(line == LINES.index(said), 0.85, 0.05)
                weights *= keen[0] * fits + LOOSE / len(LINES)
                hands[:, seat] = values[seat][LINES.index(said)]
            else:
                stays = (whims[seat] < LOOSE + keen) | (staying + to_speak == 0)
                hands[:, seat] = np.choose(line, values[seat]) * stays
    return weights, hands[0], hands[1]


def _liking(hand: Array, cross: Array) -> tuple[Array, Array]:
    """The line that a hand suggests, and the level that the player sees in it: as Steady does."""
    row, column, knowns = (
        _LEVELS[rank(np.vstack([hand, cross[up]]))] for up in ([LEFT], [TOP], [TOP, LEFT])
    )
    arm = np.maximum(row, column)
    paired = np.any(pairs_the_knowns(hand, cross), axis=0)
    likes = [(knowns > 4) | (np.floor(knowns) > arm), paired | (arm > 4)]
    arms = np.where(row > column, LINES.index("row"), LINES.index("column"))
    line = np.select(likes, [LINES.index("knowns"), arms], LINES.index("unknowns"))
    return line, np.select(likes, [knowns - 0.5, arm], np.minimum(row, column) + 0.3)
