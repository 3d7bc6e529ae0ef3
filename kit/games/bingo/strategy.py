"""Bingo by rule of thumb."""

from functools import partial

from kit.games.bingo.rules import Bingo
from kit.strategy.declaring import choose_half, share_of_halves
from kit.strategy.turn import Turn

PAR = 19
"""The middle total at a showdown, counting an ace as 6. From here up, a hand leans high."""
STYLES = {
    "Reckless": "never folds, and bets or goes pig on a whim",
    "Steady": "counts everyone's cards, and bets when its total looks highest or lowest",
}


def guess(game: Bingo, turn: Turn, rival: int, half: str) -> tuple[float, float]:
    total, to_come = 7 * len(turn.table.seats[rival].cards), turn.table.board.count(None)
    return total if half == "high" else -total, 3 + to_come


choose, guess_share = partial(choose_half, guess), partial(share_of_halves, guess)
